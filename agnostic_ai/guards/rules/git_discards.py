"""Whether a git command that discards would find something to take, as things stand."""

from __future__ import annotations

import os
from pathlib import Path

from agnostic_ai.base.git import Git
from agnostic_ai.guards.files.precious import holds_precious
from agnostic_ai.guards.files.worktree import ask, has_changes, is_changed, tracked_changes
from agnostic_ai.guards.rules.git_commands import GitCall

MAX_COMPARED = 200  # This many untracked files are compared with a revision's.


def loses_changes(call: GitCall) -> bool:
    """Whether changes to tracked files would go. A plain stash would have saved these."""
    if call.verb in ("clean", "worktree"):
        return False
    if call.abandons_merge():
        from agnostic_ai.guards.rules.git_merges import abort_loses_work

        return abort_loses_work(call.folder, call.verb)
    if paths := call.restored_paths:
        return has_changes(call.folder, paths, with_staged=_replaces_index(call))
    return has_changes(call.folder, [":/"], with_staged=call.verb != "checkout-index")


def loses_changes_beside_conflicts(call: GitCall) -> bool:
    """`git checkout --ours` is meant for conflicts, but it restores each other file that it names."""
    states = tracked_changes(call.folder, call.restored_paths)
    return any(state[1] in "MT" or state.startswith(" A") for state in states or [])


def loses_unstaged(call: GitCall, unstaging: GitCall) -> bool:
    """Whether work would go that is safe in the index now, but that an earlier command takes out of it."""
    if call.verb != "clean" and not call.restored_paths:
        return False
    unstaged = tracked_changes(unstaging.folder, unstaging.named_paths()) or []
    taken = tracked_changes(call.folder, call.restored_paths or call.options.operands) or []
    states = {line[:2] for line in set(unstaged) & set(taken)}
    if call.verb != "clean":
        return any(state.startswith("M") for state in states)
    if unstaging.verb == "rm":  # Each file that it names becomes untracked.
        return any(map(is_changed, states))
    return any("A" in state for state in states)


def loses_other_tree(call: GitCall) -> bool:
    """Whether work in another tree would go."""
    if call.outer.has("git-dir work-tree") or call.verb == "submodule":
        return True
    if call.verb == "worktree":
        return ask(os.path.join(call.folder, call.options.operands[-1]), "status", "--porcelain") != []
    return False


def loses_untracked(call: GitCall) -> bool:
    if call.verb == "clean":
        return _cleans_work(call)
    if call.verb == "worktree" or call.abandons_merge():
        return False
    return _overwrites_untracked(call)


def _replaces_index(call: GitCall) -> bool:
    """`git checkout REVISION PATH` replaces what is staged too. `git restore` does so only when asked."""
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


def drops_commits(call: GitCall) -> bool:
    """Whether a hard reset leaves commits that no remote, tag or other branch has."""
    target = call.options.first_operand
    if call.verb != "reset" or not target or not call.options.has("hard"):
        return False
    others = ("--remotes", "--tags", f"--exclude={call.current_branch() or '*'}", "--branches")
    return ask(call.folder, "rev-list", "-1", "HEAD", "--not", target, *others) != []


def _overwrites_untracked(call: GitCall) -> bool:
    """Whether the revision has another text for a file that is untracked or ignored here."""
    revision = _source_revision(call)
    if revision in ("", "HEAD") or revision.startswith("-"):
        return False
    # Git calls a file deleted if the revision has it and the index does not.
    listing = ("diff", "--cached", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=D", revision)
    lines = ask(call.folder, *listing, "--", *call.restored_paths)
    if not lines:
        return False
    top = str(Git(Path(call.folder).resolve()).top)
    digests = {}
    for line in lines:
        fields, _, name = line.partition("\t")
        if os.path.isfile(os.path.join(top, name)):
            digests[name] = fields.split()[2]
    names = list(digests)[:MAX_COMPARED]
    return bool(names) and ask(top, "hash-object", "--", *names) != [digests[name] for name in names]


def _cleans_work(call: GitCall) -> bool:
    """Ignored files are taken for build output, unless they are precious."""
    flags = [f"-{flag}" for flag in "dxX" if call.options.has(flag)]
    flags += [f"--exclude={pattern}" for pattern in call.options.values("e exclude")]
    paths = ["--", *call.options.operands]
    listed = ask(call.folder, "clean", "-n", *flags, *paths)
    if listed is None:
        return True
    plain = [flag for flag in flags if flag != "-x"]
    if listed and "-X" not in flags and ask(call.folder, "clean", "-n", *plain, *paths) != []:
        return True
    from agnostic_ai.guards.files.lone_files import LoneFiles

    lone_files = LoneFiles(call.folder)
    removed = (call.path(line.split(" ", 2)[-1]) for line in listed)
    return any(holds_precious(path) or any(lone_files.at(path, is_named=True)) for path in removed)
