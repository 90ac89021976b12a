"""A list of changed files, for the commands that undo."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from agnostic_ai.cli._console import paint
from agnostic_ai.sync.planning.plan import Change
from agnostic_ai.sync.state.disk import Disk


def changes_json(disk: Disk, changes: Sequence[Change], backups: Mapping[str, str]) -> list[dict[str, Any]]:
    return [
        {"path": disk.label(change.path), "action": change.action, "bytes": len(change.after or b"")}
        | ({"backup": backups[change.path]} if change.path in backups else {})
        for change in changes
    ]


def print_changes(
    disk: Disk, changes: Sequence[Change], backups: Mapping[str, str], verbs: Mapping[str, str], is_dry: bool
) -> None:
    """`verbs` has the word for each action."""
    for change in sorted(changes, key=lambda change: change.path):
        verb = verbs[change.action]
        if is_dry:
            word = f"would {verb}"
        else:
            word = verb.removesuffix("e") + "ed"
        backup = ""
        if change.path in backups:
            backup = f" (backup: {backups[change.path]})"
        print(f"{paint(word, 'red' if change.after is None else 'green')} {disk.label(change.path)}{backup}")
