"""How a harness's conversations are read. A target names, as `Wire.transcripts`, a module that has a `READER`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from agnostic_ai.base.partial_imports import import_alone
from agnostic_ai.sessions.prompts import users_words
from agnostic_ai.sessions.steps import Message as Message
from agnostic_ai.sessions.steps import Reading, Step

_SHIPPED = "agnostic_ai.targets."

Position = dict[str, Any]  # A position is a reader's own note of how far it has read. It is stored as JSON.


class Transcript(NamedTuple):
    path: Path
    session: str
    cwd: str = ""


class Batch(NamedTuple):
    messages: list[Message]
    position: Position
    from_start: bool  # There was no position, or the transcript has been rewritten since.
    has_more: bool = False
    steps: Sequence[Step] = ()  # These include the messages. A reader that knows only messages leaves them out.

    @property
    def all_steps(self) -> Sequence[Step]:
        return self.steps or self.messages


class Reader(Protocol):
    def find(self) -> Iterable[Transcript]:
        """Every conversation that the harness keeps for this user."""

    def is_kept_for(self, transcript: Transcript, root: Path) -> bool:
        """Whether the harness has filed it under this folder. That places one that names no folder, or has moved."""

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


class WorkReader(Reader, Protocol):
    """A reader that can also find and read the latest work quickly. Every `JsonLines` is one."""

    def recent(self, root: Path) -> Iterator[tuple[float, Transcript]]:
        """Conversations with the time of their last change, newest first. Those of other folders may be left out."""

    def last_active(self, transcript: Transcript) -> object:
        """The time of the last step. Closing a session can change its file long after that."""

    def work(self, transcript: Transcript, in_full: bool) -> Reading:
        """The session's steps. Unless they are wanted in full, a long session may be skimmed."""

    def copied_from(self, transcript: Transcript, is_archived: Callable[[str], bool]) -> Transcript | None:
        """The session whose history this one, a fork, begins with."""

    def unreadable(self) -> list[Path]:
        """Transcripts in a form that cannot be read, such as compressed ones."""


class ReaderDefaults:
    """The answers of a reader whose harness has nothing special to say."""

    def is_kept_for(self, transcript: Transcript, root: Path) -> bool:
        return False

    def settle(self, transcript: Transcript) -> None:
        pass

    def has_compacted(self, transcript: Transcript, offset: int) -> bool:
        return True

    def last_active(self, transcript: Transcript) -> object:
        """None leaves it at the time that `recent` gives."""
        return None

    def copied_from(self, transcript: Transcript, is_archived: Callable[[str], bool]) -> Transcript | None:
        return None

    def unreadable(self) -> list[Path]:
        return []


def as_work_reader(reader: Reader) -> WorkReader | None:
    if hasattr(reader, "work"):
        return cast(WorkReader, reader)
    return None


def every_step(reader: Reader, transcript: Transcript) -> Iterator[Step]:
    batch = reader.read(transcript, {})
    yield from batch.all_steps
    while batch.has_more:
        batch = reader.read(transcript, batch.position)
        yield from batch.all_steps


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
        content = [content]
    texts = []
    for block in content:
        if isinstance(block, str):
            texts.append(block)
        elif isinstance(block, dict) and _is_prose(block):
            texts.append(block["text"])
    return texts


def text_of(content: Any) -> str:
    return "\n".join(texts_of(content))


def blocks_of(content: Any) -> list[dict[str, Any]]:
    if not isinstance(content, list):
        return []
    return [block for block in content if isinstance(block, dict)]


def message(role: Any, content: Any, time: object, injected: tuple[str, ...] = (), id: str = "") -> Message | None:
    """None unless the user or the model says something. `injected` names further tags that the harness adds."""
    if role == "user":
        texts = [users_words(text, injected) for text in texts_of(content)]
    elif role == "assistant":
        texts = [text.strip() for text in texts_of(content)]
    else:
        return None
    if not any(texts):
        return None
    return Message(role, "\n\n".join(filter(None, texts)), time, id)


def _is_prose(block: dict[str, Any]) -> bool:
    is_text = str(block.get("type", "text")).endswith("text") and isinstance(block.get("text"), str)
    return is_text and not block.get("thought")
