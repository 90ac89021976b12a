"""How a file or a slot differs from what sync wants."""

from __future__ import annotations

import json
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.address import ABSENT, ANY_LIST, describe
from agnostic_ai.formats.conflicts import find_hunks
from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.outputs import BLOCK, FILE, is_entry
from agnostic_ai.native.syntax import parse_native
from agnostic_ai.sync.planning.plan import Change
from agnostic_ai.sync.planning.verdicts import Verdict


def unified(name: str, old: Any, new: Any, sides: tuple[str, str] = ("on disk", "from the source")) -> str:
    from difflib import unified_diff

    before, after = _lines(old, name), _lines(new, name)
    if before is None or after is None:
        return f"binary file {name} differs"
    return "\n".join(unified_diff(before, after, f"{name} ({sides[0]})", f"{name} ({sides[1]})", n=2, lineterm=""))


def slot_diff(verdict: Verdict, label: str) -> str:
    if is_entry(verdict.slot):
        label += f": {entry_name(verdict.slot)}"
    return unified(label, verdict.current, verdict.wanted)


def removed_lines(verdict: Verdict, label: str) -> list[str]:
    kept = set(_lines(verdict.wanted, label) or ())
    lines = _lines(verdict.current, label) or ()
    return [line for line in lines if line.strip() and line not in kept and GENERATED not in line]


def removed_other_side(change: Change, label: str) -> list[str]:
    """The lines that only the other side of a block's merge conflict had. The verdict shows our side alone."""
    if change.before is None or change.verdicts[0].slot != BLOCK:
        return []
    kept = set(_lines(change.after, label) or ())
    hunks = find_hunks(read_text(change.before.data, label))
    return [line for hunk in hunks for line in hunk.theirs.splitlines() if line.strip() and line not in kept]


def changed_keys(verdict: Verdict) -> list[str]:
    """For JSON and TOML, the dotted keys that differ."""
    old, new = verdict.current, verdict.wanted
    if is_entry(verdict.slot):
        return _differing_keys(old, new, [entry_name(verdict.slot)])
    if verdict.slot != FILE or not verdict.path.endswith((".json", ".toml")) or ABSENT in (old, new):
        return []
    try:
        old, new = (parse_native(read_text(data, verdict.path), verdict.path) for data in (old, new))
    except InputError:
        return []
    return _differing_keys(old, new, [])


def _differing_keys(old: Any, new: Any, base: list[str]) -> list[str]:
    if not isinstance(old, dict) or not isinstance(new, dict):
        return base
    from deepdiff import DeepDiff

    tree = DeepDiff(old, json.loads(json.dumps(new, default=str)), view="tree", threshold_to_diff_deeper=0)
    paths = (level.path(output_format="list") for levels in tree.values() for level in levels)
    return sorted({".".join([*base, *(step for step in path if isinstance(step, str))]) for path in paths}) or base


def entry_name(slot: str) -> str:
    return describe([step for step in json.loads(slot) if step != ANY_LIST])


def _lines(value: Any, name: str) -> list[str] | None:
    if value is ABSENT or value is None:
        return []
    if isinstance(value, bytes):
        try:
            return read_text(value, name).splitlines()
        except InputError:
            return None
    if isinstance(value, str):
        return value.splitlines()
    return json.dumps(value, indent=2, ensure_ascii=False, default=str).splitlines()
