"""Copies new turns from a harness's transcript to the conversation's file.

Each append ends with a bookmark, so the file itself says how far the transcript was read. No second file can fall out
of step with it, and an append that a kill cut short shows as text after the last bookmark.
"""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.memory import conversations
from agnostic_ai.memory.conversations import BOOKMARK, FOLDER, Conversation, Turn
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions.clock import stamp, stamp_of
from agnostic_ai.sessions.transcripts import Batch, Message, Position, Reader, Transcript

_MARK = f"\n{BOOKMARK}".encode()


class Bookmark(NamedTuple):
    turns: int = 0
    position: Position = {}
    end: int = 0  # the size of the file without a torn append


class Progress(NamedTuple):
    path: Path
    added: int
    turns: int


def archive(stores: Stores, target: str, reader: Reader, transcript: Transcript) -> Progress:
    path = stores.personal / FOLDER / conversations.file_name(target, transcript.session)
    head, added = Conversation(transcript.session, target, ""), 0
    while True:
        # A lock a batch: other sessions get their turn, and a hook that times out keeps what it has done.
        with locked(stores.personal_folder(FOLDER)):
            if path.is_symlink():
                raise bad_input("this is a link", "replace it with a file", stores.workspace.label(path))
            mark = last_bookmark(path)
            batch = reader.read(transcript, mark.position)
            if batch.from_start and mark.end:
                batch, mark = _beyond_archived(stores, path, mark, reader, transcript, batch)
            turns = _turns(batch.messages, mark.turns)
            if turns or batch.has_more or (mark.end and batch.from_start and batch.position != mark.position):
                if path.exists() and path.stat().st_size > mark.end:  # What looks half written may be a note.
                    stores.keep_copy("personal", path, mark.end)
                _append(path, head, mark, turns, batch.position)
        added += len(turns)
        if not batch.has_more:
            return Progress(path, added, mark.turns + len(turns))


def last_bookmark(path: Path) -> Bookmark:
    """Reads only the end of the file."""
    try:
        size = path.stat().st_size
    except FileNotFoundError:
        return Bookmark()
    with open(path, "rb") as file:
        span = 512
        while span < size * 8:
            file.seek(max(0, size - span))
            if found := _bookmark_in(file.read(span), size):
                return found
            span *= 8
    return Bookmark(end=size)


def archived(stores: Stores) -> Iterator[tuple[Path, Conversation]]:
    for path in sorted((stores.personal / FOLDER).glob("[!.]*.md")):
        if path.is_file() and stores.allows("personal", path) and (found := _parsed(path.read_bytes())):
            yield path, found


def _parsed(data: bytes) -> Conversation | None:
    return conversations.parse(data.decode(errors="replace"))


def _bookmark_in(tail: bytes, size: int) -> Bookmark | None:
    start = len(tail)
    while (start := tail.rfind(_MARK, 0, start)) >= 0:
        line, _, rest = tail[start + len(_MARK) :].partition(b"\n")
        try:
            fields = json.loads(line.rstrip().removesuffix(b"-->")) if line.rstrip().endswith(b"-->") else {}
            turns = int(fields.pop("turns"))
        except (AttributeError, KeyError, TypeError, ValueError):
            continue
        # Anything else after the bookmark is a person's note, and stays.
        beginnings = (f"\n## {turns + 1} ".encode(), _MARK)
        is_torn = any(rest.startswith(ours) or ours.startswith(rest) for ours in beginnings)
        return Bookmark(turns, fields, size - len(rest) * is_torn)
    return None


def _beyond_archived(
    stores: Stores, path: Path, mark: Bookmark, reader: Reader, transcript: Transcript, batch: Batch
) -> tuple[Batch, Bookmark]:
    """The slow way, for a transcript that was rewritten or a bookmark that was removed: compare turn by turn."""
    old = _parsed(path.read_bytes()[: mark.end])
    if old is None:
        remedy = "move it away, or upgrade agnostic-ai"
        raise bad_input("this is no conversation in a known format", remedy, stores.workspace.label(path))
    messages = list(batch.messages)
    while batch.has_more:
        batch = reader.read(transcript, batch.position)
        messages += batch.messages
    # Through the format and back, so that both sides have had the same clean-up.
    again = _parsed(_encoded(conversations.render(old._replace(turns=_turns(messages, 0)))))
    assert again
    known, fresh = Counter((turn.role, turn.time, turn.text) for turn in old.turns), []
    for turn in again.turns:
        known[turn.role, turn.time, turn.text] -= 1
        if known[turn.role, turn.time, turn.text] < 0:
            fresh.append(Message(turn.role, turn.text, turn.time))
    last = max([mark.turns, *(turn.number for turn in old.turns)])
    return Batch(fresh, batch.position, from_start=True), mark._replace(turns=last)


def _turns(messages: list[Message], before: int) -> tuple[Turn, ...]:
    if not messages:
        return ()
    from agnostic_ai.base.secrets import redact

    return tuple(Turn(n, m.role, redact(m.text), stamp_of(m.time)) for n, m in enumerate(messages, before + 1))


def _append(path: Path, head: Conversation, mark: Bookmark, turns: tuple[Turn, ...], position: Position) -> None:
    bookmark = f"\n{BOOKMARK}{json.dumps({'turns': mark.turns + len(turns), **position}, separators=(',', ':'))} -->\n"
    if not mark.end:
        date = next((turn.time for turn in turns if turn.time), "") or stamp()
        write_atomic(path, _encoded(conversations.render(head._replace(date=date, turns=turns)) + bookmark), 0o600)
        return
    with open(path, "ab") as file:
        if os.fstat(file.fileno()).st_size > mark.end:
            file.truncate(mark.end)
        file.write(_encoded(conversations.render_turns(turns) + bookmark))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # JSON can hold half a surrogate pair
