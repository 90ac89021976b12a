"""Whether a git command that discards would find something to take."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from agnostic_ai.guards.command import is_within
from agnostic_ai.guards.files.precious import holds_precious
from agnostic_ai.guards.files.worktree import ASSUMED_UNCHANGED, ask, differing_files, hidden_changes, tracked_changes
from agnostic_ai.guards.rules.destruction import is_rebuilt
from agnostic_ai.guards.rules.git_changes import Changes, stash_name
from agnostic_ai.guards.rules.git_commands import GitCall
from agnostic_ai.guards.rules.git_wipes import wiped_places

_REMOVED = "Would remove "  # A dry run of `git clean` also lists the repositories that it would skip.


def loses_work(
    call: GitCall, earlier: Sequence[GitCall], has_lost_ignoring: bool, is_copied: Callable[[str], bool]
) -> bool:
    """`has_lost_ignoring` says that an earlier command took away the rules for what git ignores."""
    if call.options.has("ours theirs"):  # A stash stays if bringing it back gives conflicts.
        return all(step.verb != "stash" for step in earlier) and _loses_changes_beside_conflicts(call)
    if call.outer.has("git-dir work-tree") or call.verb == "submodule":
        return True
    if call.verb == "worktree":
        return ask(os.path.join(call.folder, call.options.operands[-1]), "status", "--porcelain") != []
    if call.abandons_merge():
        from agnostic_ai.guards.rules.git_merges import abort_loses_work

        return abort_loses_work(call.folder, call.verb)
    changes = Changes(call, earlier, is_copied)
    if call.verb == "stash":
        return _drops_stash(call, changes)
    if call.verb == "clean":
        if any(step.discards() for step in earlier) and wiped_places(call, changes.patches):
            return True
        return _cleans_untracked(call, changes) or _cleans_ignored(call, changes, has_lost_ignoring)
    if _loses_changes(call, changes) or _overwrites_untracked(call, changes):
        return True
    return _loses_hidden_changes(call, changes)


def _loses_hidden_changes(call: GitCall, changes: Changes) -> bool:
    """Git overwrites a file that is assumed unchanged, and no stash saves it. A skipped file is left alone."""
    hidden = hidden_changes(call.folder, call.restored_paths, ASSUMED_UNCHANGED)
    return not all(changes.is_copied(changes.path(name)) for name in hidden)


def _loses_changes(call: GitCall, changes: Changes) -> bool:
    files = set(changes.unstaged)
    if _replaces_index(call):
        files |= changes.staged
    if call.verb == "checkout" and call.restored_paths and _source_revision(call) == "HEAD":
        files -= changes.new  # This leaves alone the files that the revision lacks.
    taken = changes.taken(files, call.restored_paths)
    if not taken:
        return False
    from agnostic_ai.guards.rules.git_merges import left_by_merge

    return not taken <= left_by_merge(call.folder)


def _loses_changes_beside_conflicts(call: GitCall) -> bool:
    """`git checkout --ours` is meant for conflicts, but it restores each other file that it names."""
    states = tracked_changes(call.folder, call.restored_paths)
    return any(state[1] in "MT" or state.startswith(" A") for state in states or [])


def _drops_stash(call: GitCall, changes: Changes) -> bool:
    if call.options.first_operand == "drop" and stash_name(call) in changes.applied:
        return False
    return bool(changes.stashes) or ask(call.folder, "stash", "list") != []


def _replaces_index(call: GitCall) -> bool:
    """`git checkout REVISION PATH` replaces what is staged too. `git restore` does so only when asked."""
    if not call.restored_paths:
        return call.verb != "checkout-index"
    if call.reversed_diff:
        return call.options.has("index") and "HEAD" in call.reversed_diff.options.operands
    if call.verb == "checkout":
        return bool(_source_revision(call))
    return call.options.has("S staged")


def _source_revision(call: GitCall) -> str:
    """The revision from which the command takes files, if it names one."""
    options = call.options
    if call.verb == "restore":
        return options.last("s source")
    if call.verb in ("show", "cat-file"):
        return options.first_operand.partition(":")[0]
    if call.verb in ("checkout-index", "apply") or call.restored_paths == options.operands:
        return ""
    return options.first_operand


def _overwrites_untracked(call: GitCall, changes: Changes) -> bool:
    """Whether the revision has another text for a file that is untracked or ignored here."""
    revision = _source_revision(call)
    if revision in ("", "HEAD") or revision.startswith("-"):
        return False
    if changes.taken(changes.untracked - changes.first_untracked, call.restored_paths):
        return True  # An earlier command unstaged these, and git cannot say yet whether they would go.
    if changes.first_untracked and not changes.untracked:  # An earlier command saved them all.
        return False
    # Git calls a file deleted if the revision has it and the index does not.
    listing = ("diff", "--cached", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=D", revision)
    lines = ask(call.folder, *listing, "--", *call.restored_paths)
    blobs = {}
    for line in lines or []:
        fields, _, name = line.partition("\t")
        if not changes.is_copied(changes.path(name)):
            blobs[name] = fields.split()[2]
    return bool(differing_files(call.folder, blobs))


def _cleans_untracked(call: GitCall, changes: Changes) -> bool:
    if call.options.has("X"):
        return False
    files = changes.taken(changes.untracked, call.options.operands or ["."])
    if files - changes.first_untracked:  # Git cannot say yet whether these would go.
        return True
    return bool(files) and _cleaned(call) != []


def _cleans_ignored(call: GitCall, changes: Changes, has_lost_ignoring: bool) -> bool:
    """Ignored files are taken for build output, unless they are precious."""
    if changes.has_stashed_ignored or not (call.options.has("x X") or has_lost_ignoring):
        return False
    removed = _cleaned(call, "-X" if call.options.has("X") else "-x")
    if removed is None:
        return True
    if _takes_more_than_named(call, removed):
        return True
    from agnostic_ai.guards.files.lone_files import LoneFiles
    from agnostic_ai.guards.rules.inner_repositories import lost_with_repositories

    lone_files = LoneFiles(call.folder)
    ignored = set(removed)
    if not call.options.has("X"):
        ignored -= set(_cleaned(call) or [])
    if any(holds_precious(path) or any(lone_files.at(path, is_named=True)) for path in ignored):
        return True
    if not _removes_repositories(call):
        return False
    return any(lost_with_repositories(path, call.repository) for path in ignored if not is_rebuilt(path, call.folder))


def _removes_repositories(call: GitCall) -> bool:
    """`git clean` leaves a worktree or another repository alone unless it is forced twice."""
    return len(call.options.values("f force")) > 1


def _takes_more_than_named(call: GitCall, removed: list[str]) -> bool:
    """For a path inside an ignored folder, `git clean -X` removes that whole folder."""
    named = list(map(call.path, call.options.operands))
    above = (folder for folder in removed for path in named if is_within(path, folder) and path != folder)
    return not all(is_rebuilt(folder, call.folder) for folder in above)


def _cleaned(call: GitCall, *more: str) -> list[str] | None:
    """The paths that `git clean` would remove, if it had these flags for ignored files in place of its own."""
    flags = [*more, *(f"--exclude={pattern}" for pattern in call.options.values("e exclude"))]
    if call.options.has("d"):
        flags.append("-d")
    if _removes_repositories(call):
        flags.append("-ff")
    lines = ask(call.folder, "clean", "-n", *flags, "--", *call.options.operands)
    return lines and [call.path(line.removeprefix(_REMOVED)) for line in lines if line.startswith(_REMOVED)]
