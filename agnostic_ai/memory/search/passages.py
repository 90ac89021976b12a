"""Cuts a file into passages, the units that search ranks and shows."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.markdown.blocks import MARKDOWN
from agnostic_ai.memory import conversations
from agnostic_ai.memory.entries.store import parse_entries
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.store import parse_fact
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.search.documents import SearchedFile
from agnostic_ai.memory.wording import is_date

MAX_PASSAGE = 1200  # A MiniLM reads about this many characters.
MAX_NEIGHBOUR = 600
ENTRIES_STRETCH = 2**20
_MONTHS = "January February March April May June July August September October November December"


class Passage(NamedTuple):
    line: int
    text: str
    unit: int = 0  # A file's passages with the same unit give one hit: a fact, a page, a turn or an entry.
    heading: str = ""  # A title, description, tags or date is searched, but not shown.
    nearby: str = ""  # The neighbouring turns count too, since an answer rarely repeats its question.
    details: dict[str, Any] = {}  # These become further fields of the hit.


def cut(document: SearchedFile, text: str) -> Iterable[Passage]:
    match document.layer.shape:
        case "entries":
            return _entries(document, text)
        case "fact":
            if os.path.basename(document.path) == index.INDEX:
                return _index_lines(text)
            return _fact(document, text)
        case "conversation":
            if conversation := conversations.parse(text):
                return chain(_turns(conversation, text), _steps(conversation))
            return _page(document, text)
        case "page":
            return _page(document, text)


def cut_appended(document: SearchedFile, known: str, added: str) -> list[Passage] | None:
    """The passages of lines added to an entries file. None if they may change what the known lines mean."""
    if document.layer.shape != "entries" or not known.endswith("\n") or not added.startswith("- "):
        return None
    if _replaced_ids(added):
        return None
    passages, replaced = list(_entries(document, added, known.count("\n"))), _replaced_ids(known)
    if any(passage.details["id"] in replaced for passage in passages):
        return None
    return passages


def _entries(document: SearchedFile, text: str, lines_before: int = 0) -> Iterator[Passage]:
    """A file in which no line replaces another is parsed a stretch at a time, to save memory."""
    start = 0
    stretch = len(text) if _replaced_ids(text) else ENTRIES_STRETCH
    while start < len(text):
        end = text.find("\n- ", start + stretch) + 1 or len(text)
        for entry in parse_entries(text[start:end], Path(document.path)):
            if not entry.superseded_by:
                line, details = lines_before + entry.line, {"id": entry.id, "date": entry.date}
                yield Passage(line, entry.text, line, " ".join(entry.tags), details=details)
        start, lines_before = end, lines_before + text.count("\n", start, end)


def _replaced_ids(text: str) -> set[str]:
    marks = [mark for mark in ("supersedes:", "retires:") if mark in text]
    return {name for mark in marks for name in re.findall(rf"{mark}(\S*)", text)}


def _fact(document: SearchedFile, text: str) -> Iterator[Passage]:
    fact = parse_fact(text, Path(document.path), document.scope)
    details = {"name": fact.name}
    if is_date(fact.expires):
        details["expires"] = fact.expires
    # A name is made from the fact's first words and outlives edits, so it counts only when there is no description.
    heading = fact.description or fact.name
    pieces = _pieces(fact.body, fact.body_line) if fact.body else _pieces(fact.description, 1)
    for line, piece in pieces:
        yield Passage(line, piece, heading=heading, details=details)


def _index_lines(text: str) -> Iterator[Passage]:
    """What was written straight into the index. A pointer is left out: its file has the present text."""
    for number, line in enumerate(text.split("\n"), 1):
        is_markup = line.startswith(("#", "<!--")) or re.fullmatch(index.CONFLICT_MARK, line)
        if line.strip() and not is_markup and not index.parse_pointer(line):
            yield Passage(number, line.strip().removeprefix("- "), number)


def _turns(conversation: conversations.Conversation, text: str) -> Iterator[Passage]:
    lines, turns = text.split("\n"), conversation.turns
    for place, turn in enumerate(turns):
        before = after = ""
        if place > 0:
            before = turns[place - 1].text[-MAX_NEIGHBOUR:]
        if place + 1 < len(turns):
            after = turns[place + 1].text[:MAX_NEIGHBOUR]
        date = (turn.time or conversation.date)[:10]
        details = {"session": conversation.session, "turn": turn.number, "target": conversation.target}
        details |= {"speaker": turn.role, "date": date}
        first = turn.line + 1
        if lines[turn.line : turn.line + 1] == [""]:  # A blank line follows the turn's heading.
            first += 1
        for line, piece in _pieces(turn.text, first):
            yield Passage(line, piece, turn.number, _date_words(date), f"{before}\n{after}", details)


def _steps(conversation: conversations.Conversation) -> Iterator[Passage]:
    """A step of work is a hit of its own, so its unit is one that no turn has."""
    for step in conversation.steps:
        details = {"session": conversation.session, "turn": step.number, "target": conversation.target}
        details |= {"speaker": "assistant", "step": step.role, "date": (step.time or conversation.date)[:10]}
        if step.role == "answer":
            details["speaker"] = "user"
        for line, piece in _pieces(step.text, step.line + 2):
            yield Passage(line, piece, -step.line, details=details)


def _page(document: SearchedFile, text: str) -> list[Passage]:
    """A passage a paragraph, each under the page's title and its own heading."""
    try:
        fields, body, first = split_header(text, document.path)
    except InputError:
        fields, body, first = {}, text, 1
    title = section = ""
    if document.layer.is_titled_by_name:
        title = Path(document.path).stem
    labels = " ".join(str(fields.get(key) or "") for key in ("title", "description", "aliases", "tags", "branch"))
    date = str(fields.get("date") or "")[:10]
    details = {}
    if is_date(date):
        details["date"] = date
    passages = []
    for line, paragraph in _paragraphs(body, first):
        for level, words in re.findall(r"(?m)^(#{1,6}) (.*)", re.split(r"(?m)^[^#\n]", paragraph, maxsplit=1)[0]):
            if level == "#":
                title, section = f"{title} {words}"[:200], ""
            else:
                section = words[:200]
        heading = f"{title} {section} {labels} {_date_words(date)}"
        passages += [Passage(at, piece, heading=heading, details=details) for at, piece in _pieces(paragraph, line)]
    return passages or [Passage(1, Path(document.path).stem, heading=labels)]


def _paragraphs(text: str, first: int) -> Iterator[tuple[int, str]]:
    """Headings stay with the paragraph below them, and a code block is whole. The contents list is left out."""
    lines: list[str] = []
    start, is_generated, is_code, has_text = first, False, False, False
    for number, line in enumerate(text.split("\n"), first):
        if line == MARKDOWN.start and not is_code:
            is_generated = True
        if is_generated:
            is_generated, line = line != MARKDOWN.end, ""
        if line.lstrip().startswith(("```", "~~~")):
            is_code = not is_code
        is_text = is_code or bool(line.strip() and not re.match(r"#{1,6} ", line))
        if has_text and not is_text:
            yield start, "\n".join(lines)
            lines, has_text = [], False
        if not lines:
            start = number
        if lines or line.strip():
            has_text = is_text
            lines.append(line)
    if lines:
        yield start, "\n".join(lines).rstrip()


def _pieces(text: str, line: int) -> Iterator[tuple[int, str]]:
    """Long text is cut at the end of a paragraph, line or word."""
    start = 0
    while start < len(text):
        end = start + MAX_PASSAGE
        if end < len(text):
            breaks = (text.rfind(mark, start + MAX_PASSAGE // 3, end) for mark in ("\n\n", "\n", " "))
            end = next((place for place in breaks if place > 0), end)
        piece = text[start:end]
        if piece.strip():
            yield line + piece.count("\n", 0, len(piece) - len(piece.lstrip())), piece.strip()
        start, line = end, line + piece.count("\n")


def _date_words(date: str) -> str:
    """Both ways in which people write a date."""
    if not is_date(date):
        return ""
    return f"{date} {int(date[8:])} {_MONTHS.split()[int(date[5:7]) - 1]}"
