"""Tells git what the disk cannot: which outputs are executable, and which have changed the case of their names."""

from __future__ import annotations

from collections.abc import Iterable

from agnostic_ai.sync.planning.plan import Change, Plan
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.letter_case import rename_in_git


def update_index(disk: Disk, plan: Plan) -> list[str]:
    """Call this once the plan is applied. Returns the files that git now has as executable."""
    forget_deleted(disk, plan.changes)
    rename_in_git(disk, plan.old_names)
    disk.index.record_modes(plan.index_modes)
    return sorted(path for path, is_executable in plan.index_modes.items() if is_executable)


def forget_deleted(disk: Disk, changes: Iterable[Change]) -> None:
    disk.index.unstage_new_scripts(change.path for change in changes if change.after is None)
