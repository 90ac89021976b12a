"""The usual kind of transcript: a file a session, which gains a JSON record a line."""

from __future__ import annotations

import glob
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from time import sleep
from typing import TypeVar

from agnostic_ai.memory.wording import slug
from agnostic_ai.sessions.reading.record_files import (
    TAIL_BYTES,
    checksum,
    last_lines,
    newest_first,
    not_filed_elsewhere,
    parse_record,
    whole_lines,
)
from agnostic_ai.sessions.reading.record_files import Record as Record
from agnostic_ai.sessions.steps import UNKNOWN_SHAPE, Message, Reading, Result, Step, Tasks, is_request
from agnostic_ai.sessions.transcripts import Batch, Position, ReaderDefaults, Transcript

BATCH_BYTES = 4 * 2**20
PAUSE_SECONDS, PAUSES = 0.02, 25
HEAD_LINES = 200
REMEMBERED_IDS = 8

AnyStep = TypeVar("AnyStep", bound=Step)


class JsonLines(ReaderDefaults):
    """A `Reader`, once a harness has said where its files are and what their records mean.

    A subclass gives `files` (or `patterns`), `origin` and `message`. `work_steps` adds what the agent did.
    """

    # These patterns match near the start of the lines that are worth parsing in the older part of a long transcript.
    request_sign = rb'"user'
    work_sign = rb""

    def patterns(self, session: str) -> list[str]:
        """Glob patterns of the files that may hold the session, which is `*` for all."""
        return []

    def files(self, session: str = "*") -> Iterable[Path]:
        """The files that may hold the session."""
        return [Path(name) for pattern in self.patterns(session) for name in glob.glob(pattern)]

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        """The session's id and working folder, if this record gives them."""
        raise NotImplementedError

    def message(self, record: Record) -> Message | None:
        raise NotImplementedError

    def work_steps(self, record: Record) -> Iterable[Step]:
        """The record's steps other than its message: calls, results, a summary or a stop."""
        return ()

    def is_subagent(self, record: Record) -> bool:
        """Whether the record that gives the origin shows a subagent's session, which no user took part in."""
        return False

    def parent(self, record: Record) -> str:
        """The session that this one was forked from, if the record that gives the origin names one."""
        return ""

    def present_tasks(self, transcript: Transcript) -> Tasks | None:
        """The task list, where the harness keeps it outside the transcript."""
        return None

    def session_named_by(self, path: Path) -> str:
        """The id of an excerpt, which has no opening record."""
        if uuid := re.search(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$", path.stem):
            return uuid[0]
        return path.stem

    def is_kept_for(self, transcript: Transcript, root: Path) -> bool:
        """The usual way is a folder named after the path, with `-` for its punctuation."""
        return slug(str(root)) in (slug(folder.name) for folder in transcript.path.parents[:3])

    def is_replay(self, record: Record, follows_replay: bool) -> bool:
        """Whether a compaction has written this turn again. The record just before a replay is its summary."""
        return False

    def find(self) -> Iterator[Transcript]:
        for path in sorted(self.files()):
            with suppress(OSError):  # The harness may be clearing old files away.
                yield from self.within(path)

    def recent(self, root: Path) -> Iterator[tuple[float, Transcript]]:
        patterns = self.patterns("*")
        names = [name for pattern in patterns for name in glob.glob(pattern)] if patterns else map(str, self.files())
        for changed, name in newest_first(not_filed_elsewhere(names, root)):
            with suppress(OSError):
                for transcript in self.within(Path(name)) or self._if_damaged(Path(name)):
                    yield changed, transcript

    def opening(self, path: Path) -> tuple[Record, Transcript] | None:
        """The record that gives the origin, and what it says."""
        with open(path, "rb") as file:
            for record in filter(None, map(parse_record, islice(file, HEAD_LINES))):
                with suppress(*UNKNOWN_SHAPE):
                    if (origin := self.origin(record, path)) and origin[0]:
                        return record, Transcript(path, str(origin[0]), str(origin[1] or ""))
        return None

    def within(self, path: Path) -> list[Transcript]:
        if opening := self.opening(path):
            record, transcript = opening
            return [] if self.is_subagent(record) else [transcript]
        with open(path, "rb") as file:
            if any(map(self._said, map(parse_record, file))):
                return [Transcript(path, self.session_named_by(path))]
        return []

    def locate(self, session: str, path: str) -> Transcript | None:
        paths: Iterable[Path] = ()
        if path:
            paths = [Path(os.path.expanduser(path))]
        elif re.fullmatch(r"[\w-]+", session):
            paths = self.files(session)
        for found in filter(os.path.isfile, paths):
            if session and path:
                opening = self.opening(found)
                return None if opening and self.is_subagent(opening[0]) else Transcript(found, session)
            for transcript in self.within(found):
                if session in ("", transcript.session):
                    return transcript
        return None

    def copied_from(self, transcript: Transcript, is_archived: Callable[[str], bool]) -> Transcript | None:
        with suppress(*UNKNOWN_SHAPE):
            if (opening := self.opening(transcript.path)) and (parent := self.parent(opening[0])):
                return self.locate(parent, "")
        return None

    def read(self, transcript: Transcript, position: Position) -> Batch:
        with open(transcript.path, "rb") as file:
            start = position.get("offset", 0)
            if not isinstance(start, int) or start <= 0 or checksum(file, start) != position.get("check"):
                start, position = 0, {}
            lines, offset = whole_lines(file, start, BATCH_BYTES)
            reached = {"offset": offset, "check": checksum(file, offset)}
        recent: list[int] = list(position.get("recent", ()))
        steps, in_replay = self._new_steps(lines, recent, bool(position.get("replay")))
        notes = {key: value for key, value in (("recent", recent), ("replay", in_replay)) if value}
        messages = [step for step in steps if isinstance(step, Message)]
        return Batch(messages, reached | notes, not start, offset - start >= BATCH_BYTES, steps)

    def work(self, transcript: Transcript, in_full: bool) -> Reading:
        from agnostic_ai.sessions.reading.line_reader import LineReader
        from agnostic_ai.sessions.reading.skimming import skim

        reader = LineReader(self._steps_of)
        with open(transcript.path, "rb") as file:
            if in_full:
                steps, is_skimmed = [step for line in file for step in reader.read(line)], False
            else:
                steps, is_skimmed = skim(file, reader, self.request_sign, self.work_sign)
        return Reading(list(_asked_once(steps)), self.present_tasks(transcript), is_skimmed, reader.damaged)

    def settle(self, transcript: Transcript) -> None:
        for _ in range(PAUSES):
            if self.has_saved_reply(transcript):
                return
            sleep(PAUSE_SECONDS)

    def has_saved_reply(self, transcript: Transcript) -> bool:
        """Whether the file has the reply that the stop event announces. Most harnesses save it first."""
        return True

    def last_active(self, transcript: Transcript) -> object:
        steps = (step for record in self.last_records(transcript) for step in self._steps_of(record))
        return next((step.time for step in islice(steps, 5) if step.time), None)

    def last_prompts(self, transcript: Transcript, count: int) -> list[str]:
        records = (parse_record(line) for line in last_lines(transcript.path) if b"user" in line)
        prompts = _asked_once(said for said in map(self._said, records) if said and said.role == "user")
        return [said.text for said in islice(prompts, count)][::-1]

    def last_records(self, transcript: Transcript) -> Iterator[Record]:
        """Newest first."""
        return filter(None, map(parse_record, last_lines(transcript.path)))

    def _new_steps(self, lines: list[bytes], recent: list[int], in_replay: bool) -> tuple[list[Step], bool]:
        """The steps that were not written before, and whether the lines end inside a replay."""
        steps: list[Step] = []
        said = None
        for record in filter(None, map(parse_record, lines)):
            in_replay = self.is_replay(record, in_replay)
            if in_replay:
                if steps and steps[-1] is said:
                    steps.pop()
                continue
            said = self._said(record)
            if said and _is_new(said, recent):
                steps += _in_order(said, self._work_of(record))
            else:
                steps += self._work_of(record)
        return steps, in_replay

    def _if_damaged(self, path: Path) -> list[Transcript]:
        """A file that is not even JSON is listed, so that the user can be told why it was passed over."""
        with open(path, "rb") as file:
            line = file.readline(TAIL_BYTES)
        if line.strip() and parse_record(line) is None:
            return [Transcript(path, self.session_named_by(path))]
        return []

    def _steps_of(self, record: Record | None) -> list[Step]:
        if not record:
            return []
        if said := self._said(record):
            return _in_order(said, self._work_of(record))
        return self._work_of(record)

    def _said(self, record: Record | None) -> Message | None:
        try:
            return self.message(record) if record else None
        except UNKNOWN_SHAPE:
            return None

    def _work_of(self, record: Record) -> list[Step]:
        steps: list[Step] = []
        with suppress(*UNKNOWN_SHAPE):
            steps.extend(self.work_steps(record))
        return steps


def _in_order(said: Message, work: list[Step]) -> list[Step]:
    """One record's steps. Its results come first, since a request ends the wait for them."""
    if said.role != "user":
        return [said, *work]
    results = [step for step in work if isinstance(step, Result)]
    others = [step for step in work if not isinstance(step, Result)]
    return [*results, said, *others]


def _asked_once(steps: Iterable[AnyStep]) -> Iterator[AnyStep]:
    """A request that the harness writes again, with the same id and text, keeps its first place."""
    texts: dict[str, str] = {}
    for step in steps:
        if is_request(step) and step.id:
            if texts.get(step.id) == step.text:
                continue
            texts[step.id] = step.text
        yield step


def _is_new(said: Message, recent: list[int]) -> bool:
    if not said.id:
        return True
    key = zlib.crc32(f"{said.id} {said.text}".encode(errors="replace"))
    if key in recent:
        return False
    recent[:] = [*recent, key][-REMEMBERED_IDS:]
    return True
