"""What the earlier git commands of one tool call do to the work that a later one would discard."""

from __future__ import annotations

from agnostic_ai.guards.files.worktree import ask, has_changes
from agnostic_ai.guards.rules.git_commands import GitCall

_STASH_RESTORES = ("pop", "apply", "branch")
_STASH_LOOKS = ("list", "show", "drop", "clear", "create", "store")


class GitSteps:
    """Git is asked about things as they stand, which is before any command of the call has run."""

    def __init__(self) -> None:
        self.verbs: set[str] = set()
        self.branch = ""  # An earlier command switched to this branch.
        self.stash: GitCall | None = None  # This command made a stash that has not been brought back.
        self.has_restored = False  # A stash was brought back, so the changes are not known.
        self.patch: GitCall | None = None  # This command wrote changes to a file.
        self.has_added = False  # Untracked files may have been staged, and are not committed yet.
        self.unstagings: list[GitCall] = []  # These commands left staged work in the files alone.
        self.has_backup = False  # A new branch or tag holds the present commit.

    def note(self, call: GitCall) -> None:
        self.verbs.add(call.verb)
        self.branch = call.new_branch() or self.branch
        action = call.options.first_operand
        if call.verb == "stash" and action in _STASH_RESTORES:
            self.stash, self.has_restored = None, True
        elif call.verb == "stash" and action not in _STASH_LOOKS:
            self.stash, self.has_restored = call, False
        elif call.verb == "add":
            self.has_added = True
        elif call.verb == "commit":
            self.has_added, self.has_backup = False, False
        elif call.verb == "diff" and _saves_patch(call):
            self.patch = call
        elif call.verb in ("branch", "tag") and len(call.options.operands) == 1 and not call.options.flags:
            self.has_backup = True
        elif _unstages(call):
            self.unstagings.append(call)

    def would_lose_work(self, call: GitCall) -> bool:
        """Whether there would be something for a discarding command to take."""
        from agnostic_ai.guards.rules.git_discards import (
            loses_changes,
            loses_changes_beside_conflicts,
            loses_other_tree,
            loses_unstaged,
            loses_untracked,
        )

        if call.options.has("ours theirs"):  # A stash stays if bringing it back gives conflicts.
            return "stash" not in self.verbs and loses_changes_beside_conflicts(call)
        if self.has_restored:
            return True
        if call.verb == "stash":
            return ask(call.folder, "stash", "list") != [] or self._stash_has_work()
        if loses_other_tree(call):
            return True
        if not self._has_stashed_untracked(with_ignored=call.options.has("x X")) and loses_untracked(call):
            return True
        if self._has_stashed(call) or self._patch_has_all(call):
            return False
        if any(loses_unstaged(call, unstaging) for unstaging in self.unstagings):
            return True
        if self.has_added and call.verb == "reset":
            return ask(call.folder, "status", "--porcelain") != []
        return loses_changes(call)

    def would_drop_commits(self, call: GitCall) -> bool:
        from agnostic_ai.guards.rules.git_discards import drops_commits

        return not self.has_backup and drops_commits(call)

    def _has_stashed(self, call: GitCall) -> bool:
        """Whether the whole tree was stashed, or each path that the command restores."""
        if self.stash is None:
            return False
        return _covers(_stashed_paths(self.stash), call)

    def _has_stashed_untracked(self, with_ignored: bool) -> bool:
        if self.stash is None or _stashed_paths(self.stash):
            return False
        if with_ignored:
            return self.stash.options.has("a all")
        return self.stash.options.has("a all u include-untracked")

    def _patch_has_all(self, call: GitCall) -> bool:
        """A patch has no staged changes unless it is made against `HEAD`."""
        if self.patch is None or self.has_added or not _covers(self.patch.named_paths(), call):
            return False
        if "HEAD" in self.patch.options.operands:
            return True
        return ask(self.patch.folder, "diff", "--cached", "--name-only", "--", *self.patch.named_paths()) == []

    def _stash_has_work(self) -> bool:
        if self.stash is None:
            return False
        paths = _stashed_paths(self.stash)
        if self.stash.options.has("u include-untracked a all"):
            return ask(self.stash.folder, "status", "--porcelain", "--", *paths) != []
        return has_changes(self.stash.folder, paths)


def _covers(saved: list[str], call: GitCall) -> bool:
    """Whether these paths are all that the command restores. With no paths, the whole tree was saved."""
    restored = call.restored_paths
    return not saved or (bool(restored) and set(restored) <= set(saved))


def _stashed_paths(stash: GitCall) -> list[str]:
    """The paths to which a stash is limited. The operands of `save` are a message."""
    words = stash.options.operands
    if words[:1] == ["save"]:
        return []
    if words[:1] == ["push"]:
        return words[1:]
    return words


def _unstages(call: GitCall) -> bool:
    options = call.options
    if call.verb == "reset":
        return not options.has("hard soft merge keep")
    if call.verb == "restore":
        return options.has("S staged") and not options.has("W worktree")
    return call.verb == "rm" and options.has("cached")


def _saves_patch(diff: GitCall) -> bool:
    """Whether the command is like `git diff HEAD > work.patch`."""
    is_plain = set(diff.outer.operands[1:]) <= {"HEAD", "--binary", "--", *diff.named_paths()}
    return is_plain and any(sign == ">" and not word.startswith("/dev/") for sign, word in diff.command.redirects)
