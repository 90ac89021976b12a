"""An archived conversation: one Markdown file, a heading a turn. Light enough for hooks to import."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.text import unix_lines
from agnostic_ai.memory.header import split_header

FORMAT = 1
FOLDER = "archive"  # among the personal layers
BOOKMARK = "<!-- read "  # starts the line that closes each append and says how far the transcript was read

_HEADING = re.compile(r"## (\d{1,9}) (user|assistant)(?: (\d\S*))?\s*")
# Text that starts like one of our own lines gains a backslash, which Markdown does not show.
_RESERVED = rf"\\*(?:## \d+ (?:user|assistant)|{BOOKMARK})"


class Turn(NamedTuple):
    number: int  # of the message in its conversation, from 1
    role: str  # user or assistant
    text: str
    time: str = ""  # UTC, ISO 8601
    line: int = 0  # of its heading; set by the parser


class Conversation(NamedTuple):
    session: str  # the harness's own id
    target: str
    date: str  # when it began: UTC, ISO 8601
    turns: tuple[Turn, ...] = ()

    @property
    def last_active(self) -> str:
        return max([self.date, *(turn.time for turn in self.turns)])


def file_name(target: str, session: str) -> str:
    return f"{safe_name(target)}-{safe_name(session)}.md"


def safe_name(text: str) -> str:
    """Fit for a file name on every system, and different for different texts."""
    if re.fullmatch(r"[a-z0-9_-]{1,80}", text):
        return text
    import zlib

    return f"{re.sub(r'[^A-Za-z0-9_-]+', '-', text)[:60]}-{zlib.crc32(text.encode(errors='replace')):08x}"


def render(conversation: Conversation) -> str:
    fields = {"format": FORMAT} | {key: getattr(conversation, key) for key in ("session", "target", "date")}
    head = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    return f"---\n{head}---\n{render_turns(conversation.turns)}"


def render_turns(turns: Iterable[Turn]) -> str:
    return "".join(f"\n## {f'{t.number} {t.role} {t.time}'.rstrip()}\n\n{_escape(t.text)}\n" for t in turns)


def parse(text: str) -> Conversation | None:
    """None if the text is no conversation in a format that this version reads."""
    text = unix_lines(text.lstrip("\ufeff"))
    try:
        fields = {key: str(value) for key, value in split_header(text, FOLDER)[0].items()}
    except InputError:
        return None
    lines = text.split("\n")
    if fields.get("format") != str(FORMAT) or not fields.get("session"):
        return None
    found = ((index, _HEADING.fullmatch(line)) for index, line in enumerate(lines) if line.startswith("## "))
    headings = [(index, match) for index, match in found if match]
    stops = [index for index, _ in headings[1:]] + [len(lines)]
    turns = tuple(
        Turn(int(match[1]), match[2], _unescape(lines[index + 1 : stop]), match[3] or "", index + 1)
        for (index, match), stop in zip(headings, stops, strict=False)
    )
    return Conversation(fields["session"], fields.get("target", ""), fields.get("date", ""), turns)


def _escape(text: str) -> str:
    return re.sub(rf"(?m)^(?={_RESERVED})", r"\\", unix_lines(text).replace("\0", "").strip("\n"))


def _unescape(lines: list[str]) -> str:
    text = "\n".join(line for line in lines if not line.startswith(BOOKMARK)).strip("\n")
    return re.sub(rf"(?m)^\\(?={_RESERVED})", "", text) if "\\" in text else text
