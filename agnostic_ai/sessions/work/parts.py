"""The parts of a work state. Each writes itself into the room that it is given, and says what did not fit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from agnostic_ai.base.spelling import count
from agnostic_ai.sessions import steps
from agnostic_ai.sessions.excerpts import cleaned, excerpt, line_excerpt, outcome, size_of, telling_part
from agnostic_ai.sessions.requests import forbids, own_words
from agnostic_ai.sessions.steps import Command, Task
from agnostic_ai.sessions.work.state import Request, Work

SHORTEST_REQUEST = 400
SHORT_ANSWER = 60
CHATTER_WORDS = 3  # A request with fewer words of its own is the first to be left out.
CONTEXT_BYTES = 400
COMMAND_BYTES = 200
TASK_BYTES = 240


class Written(NamedTuple):
    text: str = ""
    left_out: str = ""


def prose(text: str, name: str, room: int) -> Written:
    shown = excerpt(text, room)
    if len(text) > 2 * room or shown != cleaned(text):
        return Written(shown, f"part of {name}")
    return Written(shown)


def leading_request(work: Work, room: int) -> Written:
    """A short request that answers the agent's question makes sense only beside that question."""
    lead = work.lead
    if lead is None:
        return Written()
    is_answer = len(lead.text) < SHORT_ANSWER and "?" in lead.prompted_by[-CONTEXT_BYTES:]
    if is_answer and lead.prompted_by != work.reply:
        return prose(_in_context(lead), "the request", room)
    return prose(lead.text, "the request", room)


def later_requests(work: Work, room: int) -> Written:
    """What the user said after the leading request. A bare "yes" is shown with the words that it agreed to."""
    later = work.requests[_place_of_lead(work) + 1 :]
    entries = []
    for request in dict.fromkeys(later):
        if request.is_answer or not request.prompted_by or request.prompted_by == work.reply:
            entries.append(_entry(request))
        else:
            entries.append(_in_context(request))
    return _listed(entries, list(reversed(range(len(entries)))), room, "later message")


def earlier_requests(work: Work, room: int) -> Written:
    """The first request often sets the terms for all the others, so it is kept before the newer ones."""
    earlier = work.requests[: max(0, _place_of_lead(work))]
    entries = list(dict.fromkeys(filter(None, map(_earlier_entry, earlier))))
    places = list(range(len(entries)))
    order = sorted(places[:1] + places[:0:-1], key=lambda place: _is_chatter(entries[place]))
    return _listed(entries, order, room, "earlier request")


def _earlier_entry(request: Request) -> str:
    """Empty for a request that only agrees. A bare refusal is shown with the words that it refused."""
    if request.is_answer or own_words(request.text):
        return _entry(request)
    if not forbids(request.text):
        return ""
    if request.prompted_by:
        return _in_context(request)
    return request.text


def _is_chatter(entry: str) -> bool:
    return own_words(entry) < CHATTER_WORDS and not forbids(entry)


def task_list(tasks: Sequence[Task], room: int) -> Written:
    rank = {steps.IN_PROGRESS: 0, steps.BLOCKED: 1, steps.PENDING: 1, steps.DONE: 2}
    order = sorted(range(len(tasks)), key=lambda place: rank.get(tasks[place].state, 3))
    lines = [f"- [{task.state}] {line_excerpt(task.text, TASK_BYTES)}" for task in tasks]
    return fitting(lines, order, room, "task")


def last_commands(work: Work, most: int, room: int) -> Written:
    """A command that was run several times is shown once, with its last outcome."""
    failure = work.failure
    latest: dict[str, Command] = {}
    for command in reversed(work.commands):
        if len(latest) < most:
            latest.setdefault(command.text, command)
    lines = []
    for command in reversed(latest.values()):
        if failure and command.text == failure.text:
            lines.append(f"- {outcome(command)}: the command under Last failure")
        else:
            lines.append(f"- {outcome(command)}: `{_inert(line_excerpt(command.text, COMMAND_BYTES))}`")
    written = fitting(lines, list(reversed(range(len(lines)))), room, "command")
    if written.left_out or len({command.text for command in work.commands}) > most:
        return written._replace(left_out="earlier commands")
    return written


def last_failure(work: Work, room: int) -> Written:
    failure = work.failure
    if failure is None or failure.result is None:
        return Written()
    heading = f"`{_inert(line_excerpt(failure.text, min(2 * COMMAND_BYTES, room // 3)))}`: {outcome(failure)}."
    if has_passed_since(work):
        heading += " It passed when it was run again."
    output = failure.result.output
    # The marks in front of the lines take about this share of the room.
    lines = telling_part(output, (room - size_of(heading)) * 7 // 8).split("\n")
    quoted = [f"> {_inert(line)}" for line in lines]
    written = fitting(quoted, list(reversed(range(len(quoted)))), room - size_of(heading) - 1, "line")
    is_cut = written.left_out or len(lines) < output.strip().count("\n") or len(output) > room
    return Written(f"{heading}\n{written.text}", "the rest of the failure's output" if is_cut else "")


def has_passed_since(work: Work) -> bool:
    failure = work.failure
    if failure is None:
        return False
    last = next(command for command in reversed(work.commands) if command.text == failure.text)
    return last is not failure and outcome(last) == "exit 0"


def fitting(lines: Sequence[str], order: Sequence[int], room: int, noun: str) -> Written:
    """As many lines as fit, taken in the given order and shown in their own."""
    kept = []
    for place in order:
        room -= size_of(lines[place]) + 1
        if room < 0:
            break
        kept.append(place)
    text = "\n".join(lines[place] for place in sorted(kept))
    if len(kept) < len(lines):
        return Written(text, count(len(lines) - len(kept), noun))
    return Written(text)


def _listed(entries: list[str], order: list[int], room: int, noun: str) -> Written:
    """Short entries stay whole, and the long ones share the rest of the room."""
    kept, needed = [], 0
    for place in order:
        needed += min(size_of(entries[place][: 2 * SHORTEST_REQUEST]), SHORTEST_REQUEST) + len("- \n")
        if needed > room:
            break
        kept.append(place)
    shown: dict[int, str] = {}
    shortened = 0
    for done, place in enumerate(sorted(kept, key=lambda place: size_of(entries[place]))):
        share = room // (len(kept) - done) - len("- \n")
        written = prose(entries[place], noun, share)
        shortened += bool(written.left_out)
        shown[place] = f"- {written.text}"
        room -= size_of(shown[place]) + 1
    notes = []
    if len(kept) < len(entries):
        notes.append(count(len(entries) - len(kept), noun))
    if shortened:
        notes.append(f"part of {count(shortened, noun)}")
    return Written("\n".join(shown[place] for place in sorted(shown)), "; ".join(notes))


def _in_context(request: Request) -> str:
    said = cleaned(request.prompted_by)
    ending = " ".join(said[-CONTEXT_BYTES:].split())
    if len(said) > CONTEXT_BYTES:
        ending = "… " + ending.partition(" ")[2]
    return f'{request.text} (after the agent said: "{ending}")'


def _entry(request: Request) -> str:
    if request.is_answer:
        asked = _inert(line_excerpt(request.prompted_by, CONTEXT_BYTES))
        return f'Asked "{asked}", the user answered: {request.text}'
    return request.text


def _place_of_lead(work: Work) -> int:
    lead = work.lead
    return next((place for place, request in enumerate(work.requests) if request is lead), -1)


def _inert(text: str) -> str:
    """In a prompt, `@path` makes several harnesses attach that file. What a tool printed must not do that."""
    return re.sub(r"(?<!\S)@(?=[\w.~/])", r"\\@", text)
