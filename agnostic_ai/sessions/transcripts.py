"""How a harness's conversations are read. A target names, as `Wire.transcripts`, a module that has a `READER`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from agnostic_ai.base.partial_imports import import_alone

_SHIPPED = "agnostic_ai.targets."

Position = dict[str, Any]  # a reader's own note of how far it has read; stored as JSON

# What harnesses, and our own hooks, wrap around text that nobody typed.
INJECTED = ("system-reminder", "system_reminder", "hook_context", "agnostic-ai-request")


class Transcript(NamedTuple):
    path: Path
    session: str
    cwd: str = ""


class Message(NamedTuple):
    role: str  # user or assistant
    text: str
    time: object = None  # as the harness wrote it
    id: str = ""  # set where the harness may write one message several times


class Batch(NamedTuple):
    messages: list[Message]
    position: Position
    from_start: bool  # there was no position, or the transcript has been rewritten since
    has_more: bool = False


class Reader(Protocol):
    def find(self) -> Iterable[Transcript]:
        """Every conversation that the harness keeps for this user."""

    def is_kept_for(self, transcript: Transcript, root: Path) -> bool:
        """For a transcript that names no working folder: whether the harness has filed it under this one."""

    def within(self, path: Path) -> list[Transcript]:
        """The conversations in a file; none if it is not this harness's."""

    def locate(self, session: str, path: str) -> Transcript | None:
        """A session's transcript, from what a hook's payload says."""

    def settle(self, transcript: Transcript) -> None:
        """Wait briefly, if the harness announces a reply before it has saved it."""

    def read(self, transcript: Transcript, position: Position) -> Batch:
        """The complete messages after the position, at a cost that does not depend on what came before."""

    def has_compacted(self, transcript: Transcript, offset: int) -> bool:
        """Whether a compaction that was announced when the transcript had this size took place."""

    def last_prompts(self, transcript: Transcript, count: int) -> list[str]:
        """Oldest first, at a bounded cost."""


def reader_of(dialect: Mapping[str, Any]) -> Reader | None:
    name = dialect.get("transcripts")
    if not name:
        return None
    if name.startswith(_SHIPPED):
        # The package above a shipped reader declares the whole target, which a hook has no time to import.
        package, _, last = name.rpartition(".")
        module = import_alone(package, last)
    else:
        module = import_module(name)
    reader: Reader = module.READER
    return reader


def texts_of(content: Any) -> list[str]:
    """The prose in a string or a list of blocks, without thoughts, tool calls and their results."""
    if not isinstance(content, list):
        return [content] if isinstance(content, str) else []
    blocks = [{"text": block} if isinstance(block, str) else block for block in content]
    prose = (b for b in blocks if isinstance(b, dict) and str(b.get("type", "text")).endswith("text"))
    return [block["text"] for block in prose if isinstance(block.get("text"), str) and not block.get("thought")]


def message(role: Any, content: Any, time: object, injected: tuple[str, ...] = (), id: str = "") -> Message | None:
    """None unless the user or the model says something. `injected` names further tags that the harness adds."""
    if role not in ("user", "assistant"):
        return None
    texts = [typed_text(text, injected) if role == "user" else text.strip() for text in texts_of(content)]
    return Message(role, "\n\n".join(filter(None, texts)), time, id) if any(texts) else None


def typed_text(text: str, injected: tuple[str, ...] = ()) -> str:
    """A prompt without the context that was added to it."""
    for tag in (*INJECTED, *injected) if "</" in text else ():
        close = f"</{tag}>"
        if close in text:
            *closed, rest = text.split(close)
            opens = (re.search(rf"<{re.escape(tag)}[\s>]", piece) for piece in closed)
            kept = (piece[: at.start()] if at else piece + close for piece, at in zip(closed, opens, strict=True))
            text = "".join(kept) + rest
    return text.strip()
