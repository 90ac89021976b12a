"""What somebody did by hand in a merge, a rebase or the like, as opposed to what git did."""

from __future__ import annotations

from agnostic_ai.guards.files.worktree import ask

_FROM_CLEAN_INDEX = ("MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD")  # `git revert -n` takes staged work in.
_UNDER_WAY = (*_FROM_CLEAN_INDEX, "REVERT_HEAD")


def abort_loses_work(folder: str, verb: str) -> bool:
    """Conflicts that nobody has touched come back when the merge is run again, so they are no work."""
    under_way = ask(folder, "rev-list", "-1", "--ignore-missing", *_UNDER_WAY)
    staged = ask(folder, "diff", "--name-only", "--cached")
    if under_way is None or staged is None:
        return True
    if not under_way:
        # `git reset --merge` drops staged changes even when there is no merge.
        return verb == "reset" and bool(staged)
    if ask(folder, "ls-files", "--resolve-undo", ":/") != []:
        return True
    # AUTO_MERGE is the tree as the merge left it, with the conflict markers. An old git does not write it.
    edited = ask(folder, "diff", "--name-only", "AUTO_MERGE", "--") or []
    if verb == "rebase":
        return bool(edited)
    # The other commands keep unstaged changes to files that the merge did not touch.
    return not set(edited).isdisjoint(staged)


def left_by_merge(folder: str) -> set[str]:
    """The changed files that are just as a merge with open conflicts left them. Running it again brings them back."""
    if not ask(folder, "ls-files", "--unmerged", ":/"):
        return set()
    edited = ask(folder, "diff", "--name-only", "--no-renames", "AUTO_MERGE", "--")
    if edited is None or not ask(folder, "rev-list", "-1", "--ignore-missing", *_FROM_CLEAN_INDEX):
        return set()
    # A conflict that was resolved by keeping the merge's file is a decision all the same.
    undone = ask(folder, "ls-files", "--full-name", "--resolve-undo", ":/") or []
    resolved = [line.partition("\t")[2] for line in undone]
    merged = ask(folder, "diff", "--name-only", "--no-renames", "--cached") or []
    return set(merged).difference(edited, resolved)
