"""An archived conversation: one Markdown file, a heading a turn. Light enough for hooks to import."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.text import unix_lines
from agnostic_ai.memory.header import split_header

FORMAT = 1
FOLDER = "archive"  # The folder is among the personal layers.
BOOKMARK = "<!-- read "  # A line that starts so closes each append, and says how far the transcript was read.

SPEAKERS = ("user", "assistant")
EDIT = "edit"
STEP_KINDS = ("command", "failure", EDIT, "plan", "answer", "stop")

# A turn's heading is `## 7 user`. A step of work that follows that turn is `## 7+ command`.
_NAMES = rf"(?: ({'|'.join(SPEAKERS)})|\+ ({'|'.join(STEP_KINDS)}))"
_HEADING = re.compile(rf"## (\d{{1,9}}){_NAMES}(?: (\d\S*))?\s*")
# Text that starts like one of our own lines gains a backslash, which Markdown does not show.
_RESERVED = rf"\\*(?:## \d+{_NAMES}|{BOOKMARK})"


class Turn(NamedTuple):
    """A message, or the record of a step of work."""

    number: int  # Messages count from 1. A step has the number of the message before it.
    role: str  # The role is one of SPEAKERS or STEP_KINDS.
    text: str
    time: str = ""  # Times are in UTC and ISO 8601.
    line: int = 0  # The parser sets this to the line of the heading.

    @property
    def is_step(self) -> bool:
        return self.role not in SPEAKERS


class Conversation(NamedTuple):
    session: str  # This is the harness's own id.
    target: str
    date: str  # This is when it began.
    turns: tuple[Turn, ...] = ()
    steps: tuple[Turn, ...] = ()

    @property
    def records(self) -> list[Turn]:
        """The turns, each followed by its steps."""
        return sorted([*self.turns, *self.steps], key=lambda record: record.number)

    @property
    def last_active(self) -> str:
        return max([self.date, *(record.time for record in (*self.turns, *self.steps))])

    def holding(self, records: Sequence[Turn]) -> "Conversation":
        turns = tuple(record for record in records if not record.is_step)
        return self._replace(turns=turns, steps=tuple(record for record in records if record.is_step))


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
    return f"---\n{head}---\n{render_turns(conversation.records)}"


def render_turns(turns: Iterable[Turn]) -> str:
    return "".join(f"\n{_heading(turn)}\n\n{_escape(turn.text)}\n" for turn in turns)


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
    records = [
        Turn(int(match[1]), match[2] or match[3], _unescape(lines[index + 1 : stop]), match[4] or "", index + 1)
        for (index, match), stop in zip(headings, stops, strict=False)
    ]
    return Conversation(fields["session"], fields.get("target", ""), fields.get("date", "")).holding(records)


def _heading(turn: Turn) -> str:
    number = f"{turn.number}+" if turn.is_step else turn.number
    return f"## {number} {turn.role} {turn.time}".rstrip()


def _escape(text: str) -> str:
    return re.sub(rf"(?m)^(?={_RESERVED})", r"\\", unix_lines(text).replace("\0", "").strip("\n"))


def _unescape(lines: list[str]) -> str:
    text = "\n".join(line for line in lines if not line.startswith(BOOKMARK)).strip("\n")
    return re.sub(rf"(?m)^\\(?={_RESERVED})", "", text) if "\\" in text else text
