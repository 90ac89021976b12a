"""Finds the text that an edit started from, when only its digest is known, as after an upgrade."""

from __future__ import annotations

from difflib import SequenceMatcher
from itertools import product
from typing import Any, AnyStr

from agnostic_ai.formats.address import ABSENT
from agnostic_ai.sync.state.documents import digest

MOST_DIFFERENCES = 10  # Each one doubles the work.


def rebuilt_base(current: Any, wanted: Any, known_digest: str) -> Any:
    """Each difference is either the user's or sync's, and the digest tells which. ABSENT if no choice fits it."""
    if isinstance(current, bytes) and isinstance(wanted, bytes):
        return _search(current, wanted, known_digest)
    if isinstance(current, str) and isinstance(wanted, str):
        return _search(current, wanted, known_digest)
    return ABSENT


def _search(current: AnyStr, wanted: AnyStr, known_digest: str) -> Any:
    newline = b"\n" if isinstance(current, bytes) else "\n"
    mine, theirs = current.split(newline), wanted.split(newline)
    choices = []
    for action, start, end, other_start, other_end in SequenceMatcher(None, mine, theirs, autojunk=False).get_opcodes():
        choices.append([mine[start:end]])
        if action != "equal":
            choices[-1].append(theirs[other_start:other_end])
    if sum(len(choice) > 1 for choice in choices) > MOST_DIFFERENCES:
        return ABSENT
    for stretches in product(*choices):
        candidate = newline.join(line for stretch in stretches for line in stretch)
        if digest(candidate) == known_digest:
            return candidate
    return ABSENT
