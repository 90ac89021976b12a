"""Copies new turns and steps from a harness's transcript to the conversation's file.

Each append ends with a bookmark, so the file itself says how far the transcript was read. No second file can fall out
of step with it, and an append that a kill cut short shows as text after the last bookmark.
"""

import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked, naming, write_atomic
from agnostic_ai.memory import conversations
from agnostic_ai.memory.conversations import BOOKMARK, FOLDER, Conversation, Turn
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions.clock import stamp
from agnostic_ai.sessions.transcripts import Batch, Position, Reader, Transcript, as_work_reader, every_step

_MARK = f"\n{BOOKMARK}".encode()


class Bookmark(NamedTuple):
    turns: int = 0
    position: Position = {}
    end: int = 0  # This is the size of the file without a torn append.
    waiting: Any = None  # These calls had no result yet. See `records.saved_calls`.


class Progress(NamedTuple):
    path: Path
    added: int  # This counts turns, and `steps` the records of work.
    turns: int
    steps: int = 0

    @property
    def has_grown(self) -> bool:
        return bool(self.added or self.steps)


def path_of(stores: Stores, target: str, session: str) -> Path:
    return stores.personal / FOLDER / conversations.file_name(target, session)


def archive(stores: Stores, target: str, reader: Reader, transcript: Transcript, has_ended: bool = False) -> Progress:
    """Once a session has ended, a call that has no result is recorded without one."""
    path = path_of(stores, target, transcript.session)
    head, added, steps = Conversation(transcript.session, target, ""), 0, 0
    while True:
        # The lock is taken for each batch, so other sessions get their turn, and a hook that times out keeps its work.
        with locked(stores.personal_folder(FOLDER)):
            if path.is_symlink():
                raise bad_input("this is a link", "replace it with a file", stores.workspace.label(path))
            mark = last_bookmark(path)
            batch = reader.read(transcript, mark.position)
            if batch.from_start:
                mark = mark._replace(waiting=None)
                batch = _own_part(stores, target, reader, transcript, batch, in_one_piece=bool(mark.end))
            records, waiting = _records(stores, transcript, batch, mark, has_ended and not batch.has_more)
            is_rewritten = batch.from_start and bool(mark.end)
            if is_rewritten:
                records, mark = _beyond_archived(stores, path, mark, records)
            new_turns = sum(not record.is_step for record in records)
            if records or batch.has_more or (is_rewritten and batch.position != mark.position):
                if path.exists() and path.stat().st_size > mark.end:  # What looks half written may be a note.
                    stores.keep_copy("personal", path, mark.end)
                _append(path, head, records, Bookmark(mark.turns + new_turns, batch.position, mark.end, waiting))
        added, steps = added + new_turns, steps + len(records) - new_turns
        if not batch.has_more:
            return Progress(path, added, mark.turns + new_turns, steps)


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
        if not line.rstrip().endswith(b"-->"):
            continue
        try:
            fields = json.loads(line.rstrip().removesuffix(b"-->"))
            turns, waiting = int(fields.pop("turns")), fields.pop("waiting", None)
        except (AttributeError, KeyError, TypeError, ValueError):
            continue
        # Anything else after the bookmark is a person's note, and stays.
        beginnings = (f"\n## {turns + 1} ".encode(), f"\n## {turns}+ ".encode(), _MARK)
        if any(rest.startswith(ours) or ours.startswith(rest) for ours in beginnings):
            return Bookmark(turns, fields, size - len(rest), waiting)
        return Bookmark(turns, fields, size, waiting)
    return None


def _own_part(
    stores: Stores, target: str, reader: Reader, transcript: Transcript, first: Batch, in_one_piece: bool
) -> Batch:
    """The first batch of a transcript. A fork is read whole, and loses the history that it copied."""
    parent = None
    if work_reader := as_work_reader(reader):
        names = set(os.listdir(stores.personal / FOLDER))
        parent = work_reader.copied_from(transcript, lambda session: conversations.file_name(target, session) in names)
    if parent is None and not in_one_piece:
        return first
    steps, batch = list(first.all_steps), first
    while batch.has_more:
        batch = reader.read(transcript, batch.position)
        steps += batch.all_steps
    copied = 0
    if parent:
        for own, theirs in zip(steps, every_step(reader, parent), strict=False):
            if type(own) is not type(theirs) or own._replace(time=None) != theirs._replace(time=None):
                break
            copied += 1
    return Batch([], batch.position, from_start=True, steps=steps[copied:])


def _records(
    stores: Stores, transcript: Transcript, batch: Batch, mark: Bookmark, is_last: bool
) -> tuple[list[Turn], list[Any]]:
    """The batch's records, and the calls whose results are still to come."""
    if not (batch.all_steps or mark.waiting):
        return [], []
    from agnostic_ai.sessions.archiving.records import records_of, restored_calls, saved_calls, saved_processes
    from agnostic_ai.sessions.reading.joining import Joiner

    joiner, root = Joiner(restored_calls(mark.waiting)), stores.workspace.root
    steps = list(joiner.join(batch.all_steps))
    if is_last:
        steps += joiner.unanswered()
        waiting = []
    else:
        waiting = saved_calls(joiner.waiting.values()) + saved_processes(joiner.still_running())
    return records_of(steps, mark.turns, Path(transcript.cwd or root), root), waiting


def _beyond_archived(stores: Stores, path: Path, mark: Bookmark, records: list[Turn]) -> tuple[list[Turn], Bookmark]:
    """A transcript was rewritten or a bookmark removed, so the records are compared with the file's, one by one."""
    old = _parsed(path.read_bytes()[: mark.end])
    if old is None:
        remedy = "move it away, or upgrade agnostic-ai"
        raise bad_input("this is no conversation in a known format", remedy, stores.workspace.label(path))
    # The records go through the format and back, so that both sides have had the same clean-up.
    again = _parsed(_encoded(conversations.render(old.holding(records))))
    assert again
    known, fresh = Counter((record.role, record.time, record.text) for record in old.records), []
    number = last = max([mark.turns, *(turn.number for turn in old.turns)])
    for record in again.records:
        known[record.role, record.time, record.text] -= 1
        if known[record.role, record.time, record.text] < 0:
            if not record.is_step:
                number += 1
            fresh.append(record._replace(number=number))
    return fresh, mark._replace(turns=last)


def _append(path: Path, head: Conversation, records: list[Turn], mark: Bookmark) -> None:
    """Write the records and then the new bookmark, from where that says the file ends."""
    fields = {"turns": mark.turns, **mark.position}
    if mark.waiting:
        fields["waiting"] = mark.waiting
    inside = json.dumps(fields, separators=(",", ":")).replace(">", "\\u003e")  # A `-->` would end the comment.
    text = f"{conversations.render_turns(records)}\n{BOOKMARK}{inside} -->\n"
    if not mark.end:
        date = next((record.time for record in records if record.time), "") or stamp()
        write_atomic(path, _encoded(conversations.render(head._replace(date=date)) + text), 0o600)
        return
    with naming(path), open(path, "ab") as file:
        if os.fstat(file.fileno()).st_size > mark.end:
            file.truncate(mark.end)
        file.write(_encoded(text))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # JSON can hold half a surrogate pair.
