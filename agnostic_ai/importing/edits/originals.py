"""Makes a hand edit in the original that `clean` gives back too, since the edit is the user's and not sync's."""

from __future__ import annotations

from typing import Any

from agnostic_ai.formats.meaning import MARKDOWN, extension
from agnostic_ai.formats.text import decode, read_text
from agnostic_ai.importing.edits.line_edits import with_edit
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import FILE, is_entry
from agnostic_ai.sync.state.ledger import Key


def edit_original(job: Job, key: Key, base: Any, current: Any) -> None:
    """The user changed the slot from `base` to `current`."""
    original = job.originals.get(key)
    if original is None:
        return
    path, slot = key
    if is_entry(slot) or original.value == base or (slot == FILE and extension(path) not in MARKDOWN):
        value = current
    elif slot == FILE:
        value = _edited_file(original.value, base, current, job.tree.label(path))
    else:
        value = with_edit(original.value, base, current)
    job.originals[key] = original._replace(value=value)


def move_original(job: Job, old: Key, new: Key, value: Any) -> None:
    """The user's edit gave the entry another slot."""
    if original := job.originals.pop(old, None):
        job.originals[new] = original._replace(value=value)


def _edited_file(original: bytes, base: bytes, current: bytes, label: str) -> bytes:
    saved = decode(original, label)
    text = with_edit(*(read_text(data, label) for data in (original, base, current)))
    return saved.encode(text.replace("\n", saved.newline))
