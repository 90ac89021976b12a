"""Pairs the children of a container before and after a change, so that an edit touches only what differs."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import Any

from agnostic_ai.formats.address import canonical


def align(old: Any, new: Any) -> dict[int, int]:
    """Old position to new position, in order, for the children that stay. Both are lists, or both are mappings."""
    is_list = isinstance(new, list)
    before, after = ([canonical(child) for child in side] for side in (old, new))
    pairs: dict[int, int] = {}
    for operation, i, i_end, j, j_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if operation == "equal" or (operation == "replace" and is_list):
            pairs.update(zip(range(i, i_end), range(j, j_end), strict=False))
    return pairs


def same(old: Any, new: Any) -> bool:
    """Equal data in equal order."""
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) == list(new) and all(same(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(same, old, new))
    return canonical(old) == canonical(new)


def same_container(old: Any, new: Any) -> bool:
    return (isinstance(old, dict) and isinstance(new, dict)) or (isinstance(old, list) and isinstance(new, list))
