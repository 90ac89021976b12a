"""What `handoff resume` knows about a branch, and how it says that in a screenful."""

from __future__ import annotations

from typing import NamedTuple

from agnostic_ai.base.git import Git
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line
from agnostic_ai.sessions import board, checkout, handoffs, project_log, snapshot
from agnostic_ai.sessions.checkout import Since, Status
from agnostic_ai.sessions.handoffs import FINISHED, Handoff
from agnostic_ai.sessions.sections import in_one_line

MAX_LINES = 30
COMMITS = 3


class Resumption(NamedTuple):
    branch: str
    here: str  # This is the branch that is checked out.
    handoff: Handoff | None
    log_entry: Handoff | None
    pivot: Handoff | None
    snapshot: str  # The snapshot is empty unless it is newer than the handoff.
    status: Status
    since: Since | None
    elsewhere: list[str]  # These other branches have unfinished work.


def gather(stores: Stores, branch: str | None) -> Resumption:
    git = Git(stores.workspace.root)
    here, status = checkout.current_branch(git), checkout.status(git)
    branch = branch or here
    newest = handoffs.newest(stores, here)
    handoff, entry = newest.get(branch), next(project_log.entries(stores, branch), None)
    pivot = next((found for found in project_log.entries(stores, branch, "pivot") if found.pivot), None)
    automatic = snapshot.latest(stores, branch)
    if automatic and handoff and (stores.personal / snapshot.SNAPSHOT).stat().st_mtime < handoff.path.stat().st_mtime:
        automatic = ""
    start, since = handoff or entry, None  # A fresh clone has only the log.
    if start and git.top:
        head = status.head
        if branch != here:
            head = checkout.head_of(git, branch) or status.head
        since = checkout.since(git, start.head, head, COMMITS)
    elsewhere = [name for name, other in newest.items() if name != branch and other.status != FINISHED]
    return Resumption(branch, here, handoff, entry, pivot, automatic, status, since, elsewhere)


def describe(stores: Stores, state: Resumption, in_full: bool) -> list[str]:
    handoff, label = state.handoff, stores.workspace.label
    closing = [*_log(stores, state), *_git(state)]
    if state.elsewhere and (not handoff or handoff.status == FINISHED):
        closing.append(f"Unfinished on other branches: {in_one_line(state.elsewhere, 200)}. Use `--branch NAME`.")
    if handoff is None:
        lines = [f"No handoff for {state.branch}.", *closing]
        if state.log_entry:
            lines += _details(state.log_entry.sections, 10)
        if state.snapshot:
            lines += ["", *state.snapshot.split("\n")]
        return lines
    if state.snapshot:
        closing.append(f"A newer snapshot has the last prompts: {label(stores.personal / snapshot.SNAPSHOT)}")
    if handoff.status == FINISHED and not in_full:
        return [f"The work on {state.branch} is marked done. Its last handoff: {label(handoff.path)}", *closing]
    opening = [*board.section(handoff), "", f"Handoff: {label(handoff.path)}"]
    if in_full:
        return [*opening, "", handoff.body, "", *closing]
    rows = board.rows(handoff)
    rest = {name: items for name, items in handoff.sections.items() if rows.get(name) != "; ".join(items)}
    return [*opening, *_details(rest, MAX_LINES - len(opening) - len(closing) - 1), "", *closing]


def _details(sections: dict[str, list[str]], room: int) -> list[str]:
    """A line a section; then, shortest first, as many as there is room for get a line an item."""
    names = list(sections)[: room - 1]
    blocks = {name: [f"{name}: {in_one_line(sections[name], board.WIDTH)}"] for name in names}
    room -= len(names) + 1
    for name in sorted(names, key=lambda name: len(sections[name])):
        if 1 < len(sections[name]) <= room:
            blocks[name] = [f"{name}:", *(f"- {one_line(item, board.WIDTH)}" for item in sections[name])]
            room -= len(sections[name])
    lines = [line for block in blocks.values() for line in block]
    is_cut = len(names) < len(sections) or any(line.endswith(("…", " more)")) for line in lines)
    if is_cut:
        lines.append("This is shortened: `--full` prints it all.")
    return lines


def _log(stores: Stores, state: Resumption) -> list[str]:
    entry, pivot, lines = state.log_entry, state.pivot, []
    if entry:
        lines.append(f"Log: {entry.date}, {project_log.headline(entry)} ({stores.workspace.label(entry.path)})")
    if pivot and not (state.handoff and state.handoff.pivot):
        lines.append(f"Last pivot: {pivot.date}, {one_line(pivot.pivot, board.WIDTH)}")
    return lines


def _git(state: Resumption) -> list[str]:
    if state.since is None:
        return []
    commits = [f"  {one_line(commit, 120)}" for commit in state.since.commits]
    lines = [f"Git since then: {state.since}{':' if commits else '.'}", *commits]
    if state.branch != state.here:
        return [*lines, f"This worktree is on {state.here}, not on {state.branch}."]
    return [*lines, f"Now at {state.status.head[:7] or 'no commit'}; {checkout.uncommitted(state.status.changes)}."]
