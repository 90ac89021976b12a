"""What a harness has saved in its own memory, where sync could not point that at ours, as under `--global`."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.secrets import redact
from agnostic_ai.memory.facts.store import read_facts
from agnostic_ai.memory.sources import load_source
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.wording import one_line, visible

LINE_LENGTH = 600


def unmoved_memory(stores: Stores, name: str, room: int, size: Callable[[str], int]) -> str:
    """The texts stand in full where they fit, since another harness may not be let open the files."""
    lines = list(dict.fromkeys(_lines(stores, name)))
    title = f"{registry.get_target(name).title} has saved these notes on this project:"
    closing = f"[More are left out. `agnostic-ai memory import {name}` offers them all as facts.]"
    room -= size(title) + size(closing) + 2
    kept = []
    for line in lines:
        if size(line) < room:
            kept.append(line)
            room -= size(line) + 1
    if not kept:
        return ""
    if len(kept) < len(lines):
        kept.append(closing)
    return "\n".join([title, *kept])


def _lines(stores: Stores, name: str) -> Iterator[str]:
    notes = list(_notes(stores, name))
    if not notes:
        return
    stored = {fact.body.strip() for fact in read_facts(stores)}
    for note in notes:
        if note.text.strip() not in stored:
            yield "- " + one_line(redact(visible(note.text)), LINE_LENGTH)


def _notes(stores: Stores, name: str) -> Iterator[Proposal]:
    source, around = load_source(name, stores.workspace)
    ours = {folder.resolve() for folder in stores.scopes.values()}
    for place in dict.fromkeys(source.places(around)):
        if not place.exists() or place.resolve() in ours:
            continue
        try:
            yield from source.read(around, place)
        except (InputError, OSError):
            continue  # `memory import` names the file that cannot be read.
