"""Which of the copies that a call has made its later git commands would delete or overwrite."""

from __future__ import annotations

from pathlib import PurePath

from agnostic_ai.guards.files.worktree import ask
from agnostic_ai.guards.rules.git_commands import ALL_WORK, WHOLE_TREE, GitCall


def discarded_paths(call: GitCall) -> list[str]:
    """The files and folders in which the command drops work."""
    words = call.restored_paths
    if call.verb == "clean" and call.discards():
        words = call.options.operands or ["."]
    elif not words and call.verb != "stash" and call.discards() == ALL_WORK:
        words = [":/"]
    return [call.repository if word in WHOLE_TREE - {"."} else call.path(word) for word in words]


def wiped_places(call: GitCall, places: list[str]) -> list[str]:
    """`git clean` takes the places that git does not know. The other commands overwrite those that it tracks."""
    paths = discarded_paths(call)
    reached = [place for place in places if any(map(PurePath(place).is_relative_to, paths))]
    if not reached:
        return []
    tracked = [PurePath(call.path(file)) for file in ask(call.folder, "ls-files", "--", *reached) or []]
    known = [place for place in reached if any(file.is_relative_to(place) for file in tracked)]
    if call.verb != "clean":
        return known
    ignored = ask(call.folder, "check-ignore", "--", *reached) or []
    if call.options.has("X"):
        return [place for place in reached if place in ignored]
    if not call.options.has("x"):
        known += ignored
    return [place for place in reached if place not in known]
