"""Finds a later session in another worktree, as when a harness made one for itself and the user's shell stayed."""

from __future__ import annotations

from itertools import islice
from pathlib import Path

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import is_worktree
from agnostic_ai.sessions.work.choosing import latest_work
from agnostic_ai.sessions.work.finding import Finder
from agnostic_ai.sessions.work.state import Work

MOST_LISTED = 200  # The search gives up after this many sessions of any folder.


def later_work(finder: Finder, taken: Work | None, target: str = "") -> tuple[Path, Work] | None:
    """The worktree, and its latest work. Beside work that was taken here, only later and unfinished work counts."""
    others = [Finder(top, finder.readers, MOST_LISTED) for top in _other_tops(finder)]
    if not others:
        return None
    since = taken.session.active if taken else 0.0
    everywhere = Finder(Path(finder.root.anchor), finder.readers)
    for session in islice(everywhere.listed(), MOST_LISTED):
        if session.changed <= since:
            break
        if target not in ("", session.target):
            continue
        for holder in [other for other in others if other.is_ours(session)]:
            others.remove(holder)
            work = latest_work(holder, target=target)
            if work and work.session.active > since and (taken is None or work.is_unfinished):
                return holder.root, work
    return None


def _other_tops(finder: Finder) -> list[Path]:
    if not finder.git.has_linked_worktrees:  # This spares most projects a process.
        return []
    try:
        tops = [top.resolve() for top in finder.git.worktrees()]
    except InputError as error:
        finder.problems.append(f"other worktrees were passed over: {error.problems[0].message}")
        return []
    return [top for top in tops if top != finder.top and is_worktree(top)]
