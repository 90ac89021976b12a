"""The usual kind of transcript: a file a session, which gains a JSON record a line."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from agnostic_ai.memory.wording import slug
from agnostic_ai.sessions.transcripts import Batch, Message, Position, Transcript

Record = dict[str, Any]

BATCH_BYTES = 4 * 2**20
TAIL_BYTES = 2 * 2**20
HEAD_LINES = 200
REMEMBERED_IDS = 8


class JsonLines:
    """A `Reader`, once a harness has said where its files are and what their records mean."""

    def files(self, session: str = "*") -> Iterable[Path]:
        """The files that may hold the session."""
        raise NotImplementedError

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        """The session's id and working folder, if this record gives them."""
        raise NotImplementedError

    def message(self, record: Record) -> Message | None:
        raise NotImplementedError

    def session_named_by(self, path: Path) -> str:
        """For an excerpt, which has no opening record."""
        uuid = re.search(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$", path.stem)
        return uuid[0] if uuid else path.stem

    def is_kept_for(self, transcript: Transcript, root: Path) -> bool:
        """The usual way is a folder named after the path, with `-` for its punctuation."""
        return slug(str(root)) in (slug(folder.name) for folder in transcript.path.parents[:2])

    def has_compacted(self, transcript: Transcript, offset: int) -> bool:
        return True

    def is_replay(self, record: Record, follows_replay: bool) -> bool:
        """Whether a compaction has written this turn again. The record just before a replay is its summary."""
        return False

    def settle(self, transcript: Transcript) -> None:
        pass

    def find(self) -> Iterator[Transcript]:
        for path in sorted(self.files()):
            with suppress(OSError):  # the harness may be clearing old ones away
                yield from self.within(path)

    def within(self, path: Path) -> list[Transcript]:
        with open(path, "rb") as file:
            for record in filter(None, map(_record, islice(file, HEAD_LINES))):
                with suppress(AttributeError, KeyError, TypeError):
                    if (origin := self.origin(record, path)) and origin[0]:
                        return [Transcript(path, str(origin[0]), str(origin[1] or ""))]
            file.seek(0)
            return [Transcript(path, self.session_named_by(path))] if any(map(self._said, map(_record, file))) else []

    def locate(self, session: str, path: str) -> Transcript | None:
        is_plain = session.replace("-", "").replace("_", "").isalnum()
        paths = [Path(path).expanduser()] if path else self.files(session) if is_plain else ()
        for found in filter(os.path.isfile, paths):
            if session and path:
                return Transcript(found, session)
            if fitting := [t for t in self.within(found) if session in ("", t.session)]:
                return fitting[0]
        return None

    def read(self, transcript: Transcript, position: Position) -> Batch:
        with open(transcript.path, "rb") as file:
            start = position.get("offset", 0)
            if not isinstance(start, int) or start <= 0 or _checksum(file, start) != position.get("check"):
                start = 0
            recent: list[int] = list(position.get("recent", ())) if start else []
            file.seek(offset := start)
            messages: list[Message] = []
            said, has_more, in_replay = None, False, bool(start and position.get("replay"))
            for line in file:
                if (record := _record(line)) is None and not line.endswith(b"\n"):
                    break  # the harness is still writing it
                offset += len(line)
                in_replay = self.is_replay(record, in_replay) if record else in_replay
                if in_replay and messages and messages[-1] is said:
                    messages.pop()
                if (said := None if in_replay else self._said(record)) and _is_new(said, recent):
                    messages.append(said)
                if has_more := offset - start >= BATCH_BYTES:
                    break
            position = {"offset": offset, "check": _checksum(file, offset)} | ({"recent": recent} if recent else {})
        return Batch(messages, position | ({"replay": True} if in_replay else {}), not start, has_more)

    def last_prompts(self, transcript: Transcript, count: int) -> list[str]:
        said = map(self._said, (_record(line) for line in _last_lines(transcript.path) if b"user" in line))
        return list(islice((m.text for m in said if m and m.role == "user"), count))[::-1]

    def last_records(self, transcript: Transcript) -> Iterator[Record]:
        """Newest first."""
        return filter(None, map(_record, _last_lines(transcript.path)))

    def _said(self, record: Record | None) -> Message | None:
        try:
            return self.message(record) if record else None
        except (AttributeError, KeyError, TypeError):  # a record of a shape that this version does not know
            return None


def _record(line: bytes) -> Record | None:
    try:
        record = json.loads(line.decode("utf-8", "replace").lstrip("\ufeff"))
    except (RecursionError, ValueError):
        return None
    return record if isinstance(record, dict) else None


def _checksum(file: BinaryIO, offset: int) -> int:
    """Of the bytes just before the offset, to notice that a file was replaced or rewound."""
    file.seek(max(0, offset - 1024))
    return zlib.crc32(file.read(min(offset, 1024)))


def _is_new(said: Message, recent: list[int]) -> bool:
    if not said.id:
        return True
    key = zlib.crc32(f"{said.id} {said.text}".encode(errors="replace"))
    if key in recent:
        return False
    recent[:] = [*recent, key][-REMEMBERED_IDS:]
    return True


def _last_lines(path: Path) -> Iterator[bytes]:
    with open(path, "rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL_BYTES))
        return reversed(file.read(TAIL_BYTES).split(b"\n"))
