"""The resume board: a section for each branch with unfinished work.

It is a view of each branch's newest handoff, so no kill or clash can leave the two at odds.
"""

from __future__ import annotations

import os
from pathlib import Path

from agnostic_ai.base.git import Git
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions.checkout import branch_names
from agnostic_ai.sessions.handoffs import FINISHED, Handoff, newest
from agnostic_ai.sessions.sections import DECISIONS, GOAL, IN_PROGRESS, NEXT, in_one_line

BOARD = "BOARD.md"
ROWS = {GOAL: "goal", IN_PROGRESS: "in flight", NEXT: "next", DECISIONS: "blocked"}
WIDTH = 400


def unfinished(stores: Stores, here: str) -> list[Handoff]:
    return split_board(stores, here)[0]


def split_board(stores: Stores, here: str) -> tuple[list[Handoff], list[Handoff]]:
    """The open handoffs: first those on the board, then those that are folded away since their branch is deleted."""
    handoffs = [handoff for handoff in newest(stores, here).values() if handoff.status != FINISHED]
    git = Git(stores.workspace.root)
    others = [handoff for handoff in handoffs if handoff.branch != here and _was_branch_of(git, handoff)]
    if stores.workspace.is_global or not others:
        return handoffs, []
    names = branch_names(git)
    folded = [handoff for handoff in others if handoff.branch not in names]
    return [handoff for handoff in handoffs if handoff not in folded], folded


def _was_branch_of(git: Git, handoff: Handoff) -> bool:
    """A handoff from another machine or clone may be for a branch that this repository never had."""
    if git.top is None or not handoff.head or not handoff.worktree or handoff.branch.startswith("(detached"):
        return False
    return not os.path.isdir(handoff.worktree) or Git(Path(handoff.worktree)).common_dir == git.common_dir


def resume_command(handoff: Handoff, from_elsewhere: bool = False) -> str:
    from shlex import quote

    command = f"agnostic-ai handoff resume --branch {quote(handoff.branch)}"
    if from_elsewhere and os.path.isdir(handoff.worktree):
        return f"cd {quote(handoff.worktree)} && {command}"
    return command


def rows(handoff: Handoff) -> dict[str, str]:
    """By section. A handoff that has none of the board's sections shows its first one."""
    sections = handoff.sections
    names = [name for name in ROWS if name in sections] or list(sections)[:1]
    return {name: in_one_line(sections[name], WIDTH) for name in names}


def section(handoff: Handoff, command: str = "") -> list[str]:
    commit = f" at {handoff.head[:7]}" if handoff.head else ""
    lines = [f"## {handoff.branch}", f"- updated: {handoff.date} by {handoff.tool or 'an unknown tool'}{commit}"]
    if handoff.pivot:
        lines.append(f"- pivot: {in_one_line([handoff.pivot], WIDTH)}")
    lines += [f"- {ROWS.get(name, name.lower())}: {text}" for name, text in rows(handoff).items()]
    if command:
        lines.append(f"- resume: `{command}`")
    return lines
