"""Where the uncommitted work would lie after some git commands: in the index, in the files, or in a new stash.

Git is asked about things as they stand, which is before any command of the tool call has run.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.files.worktree import ask, is_changed
from agnostic_ai.guards.rules.git_commands import WHOLE_TREE, GitCall

_UNSEEN = "\0unseen"  # An older stash or an undone commit brought this work, which may be in any file.
_UNNAMED = "\0unnamed"  # Where git gives no answer, this stands for the files that no command names.
_STASH_LOOKS = ("list", "show", "create", "store")


class _Stash(NamedTuple):
    tracked: set[str]
    untracked: set[str]


class Changes:
    """The work that `call` would find, after the `earlier` commands in its repository."""

    def __init__(
        self, call: GitCall, earlier: Sequence[GitCall], is_copied: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.call = call
        self.is_copied = is_copied  # It says whether another program has made a copy of the file at a path.
        self.staged: set[str] = set()
        self.unstaged: set[str] = set()
        self.untracked: set[str] = set()
        self.new: set[str] = set()  # The last commit lacks these files.
        self.stashes: list[_Stash] = []  # The earlier commands made these, and the last is on top.
        self.applied: set[str] = set()  # The stashes with these names were brought back. The top one has no name.
        self.patches: list[str] = []  # The earlier commands saved work in the files at these paths.
        self.has_stashed_ignored = False
        self.has_committed = False
        steps = [*earlier, call]
        self.lists_untracked = any(step.verb in ("add", "stage", "clean", "stash") for step in steps)
        self.is_known = self._read_status()
        if not self.is_known:
            self._assume_the_worst(steps)
        self.first_untracked = set(self.untracked)
        self.first_work = self.work
        for step in earlier:
            self._follow(step)

    @property
    def work(self) -> set[str]:
        return self.staged | self.unstaged | self.untracked

    def path(self, file: str) -> str:
        """Git names its files from the top. Where it gives no answer, they are the words of the commands."""
        if not self.is_known:
            return self.call.path(file)
        return os.path.normpath(os.path.join(self.call.repository, file.strip('"')))

    def taken(self, files: set[str], paths: Sequence[str]) -> set[str]:
        """Those of the files that the call would reach by these paths, and of which there is no copy."""
        files = {file for file in files if file in (_UNSEEN, _UNNAMED) or not self.is_copied(self.path(file))}
        if not files:
            return files
        named = self._named(self.call, paths)
        if named is None:
            return files
        return files & {*named, _UNSEEN}

    def _status(self, call: GitCall, paths: Sequence[str]) -> list[str] | None:
        mode = "-uall" if self.lists_untracked else "-uno"
        return ask(call.folder, "status", "--porcelain", "--no-renames", mode, "--", *paths)

    def _read_status(self) -> bool:
        lines = self._status(self.call, [])
        for line in lines or []:
            state, file = line[:2], line[3:]
            if state == "??" or "A" in state:
                self.new.add(file)
            if state == "??":
                self.untracked.add(file)
                continue
            if is_changed(state[0]):
                self.staged.add(file)
            if is_changed(state[1]):
                self.unstaged.add(file)
        return lines is not None

    def _assume_the_worst(self, steps: Sequence[GitCall]) -> None:
        """Each word of a command is taken for a file with every kind of work in it."""
        words = {word for step in steps for word in (*step.options.operands, *step.restored_paths)}
        for files in (self.staged, self.unstaged, self.untracked):
            files.update(words, [_UNNAMED])

    def _named(self, call: GitCall, paths: Sequence[str]) -> set[str] | None:
        """The files with work that the paths name, or None if that cannot be told. No path at all names each file."""
        everything = self.work
        if not paths:
            return everything
        is_whole_tree = not WHOLE_TREE.isdisjoint(paths)
        if not self.is_known:
            return everything if is_whole_tree else set(paths)
        lines = self._status(call, paths)
        if lines is None:
            return None
        files = {line[3:] for line in lines}
        if is_whole_tree:
            files.add(_UNSEEN)
        return files

    def _follow(self, step: GitCall) -> None:
        options = step.options
        if options.has_exactly("dry-run p patch"):
            return
        if step.verb in ("add", "stage"):
            self._add(step)
        elif step.verb == "commit" and self.call.command.needs_success_of(step.command):  # A hook may refuse it.
            self._commit(step)
        elif step.verb == "stash":
            self._stash(step)
        elif step.verb == "diff" and _saves_patch(step):
            self._save_patch(step)
        elif step.verb == "apply":  # The work is back in the files.
            self.patches.clear()
        elif step.verb == "reset" and not options.has("hard merge keep"):
            self._reset(step)
        elif step.verb == "restore" and options.has("S staged") and not options.has("W worktree"):
            self._unstage(step, options.operands)
        elif step.verb == "rm" and options.has("cached"):
            self._untrack(step)

    def _saved(self, step: GitCall, paths: Sequence[str]) -> set[str]:
        """A path that cannot be told is taken to save nothing."""
        return self._named(step, paths) or set()

    def _exposed(self, step: GitCall, paths: Sequence[str]) -> set[str]:
        """A path that cannot be told is taken to put all work at risk."""
        named = self._named(step, paths)
        return self.staged | self.unstaged if named is None else named

    def _add(self, step: GitCall) -> None:
        options = step.options
        if options.has("n N intent-to-add") or not (options.operands or options.has("A all u update")):
            return
        added = self._saved(step, options.operands)
        self.staged |= self.unstaged & added
        self.unstaged -= added
        if not options.has("u update"):
            self.staged |= self.untracked & added
            self.untracked -= added

    def _commit(self, step: GitCall) -> None:
        committed = self._saved(step, step.options.operands)
        self.staged -= committed
        if step.options.operands or step.options.has_exactly("a all"):
            self.unstaged -= committed
        self.has_committed = True

    def _stash(self, step: GitCall) -> None:
        action, name = step.options.first_operand, stash_name(step)
        if action in ("pop", "apply", "branch"):
            self._bring_back(name)
        elif action not in ("drop", "clear", *_STASH_LOOKS):
            self._push(step)
        if action == "apply" and self.call.command.needs_success_of(step.command):
            self.applied.add(name)
        if action in ("pop", "drop", "branch"):
            self.applied.clear()
            if not name:
                del self.stashes[-1:]

    def _push(self, step: GitCall) -> None:
        options, paths = step.options, _stashed_paths(step)
        saved = self._saved(step, paths)
        stash = _Stash(self.staged & saved, set())
        self.staged -= saved
        if not options.has("S staged"):
            stash.tracked.update(self.unstaged & saved)
            self.unstaged -= saved
        if options.has("u include-untracked a all"):
            stash.untracked.update(self.untracked & saved)
            self.untracked -= saved
            self.patches.clear()
        self.has_stashed_ignored = options.has("a all") and not paths
        if stash.tracked or stash.untracked or self.has_stashed_ignored:  # Git makes no empty stash.
            self.stashes.append(stash)
            self.applied.clear()

    def _bring_back(self, name: str) -> None:
        self.has_stashed_ignored = False
        if name or not self.stashes:
            self.unstaged.add(_UNSEEN)
            self.untracked.add(_UNSEEN)
            return
        stash = self.stashes[-1]
        self.staged |= stash.tracked & self.new
        self.unstaged |= stash.tracked - self.new
        self.untracked |= stash.untracked

    def _save_patch(self, step: GitCall) -> None:
        """A patch has no staged changes unless it is made against `HEAD`."""
        saved = self._saved(step, step.named_paths())
        if saved:
            self.patches += _patch_files(step)
        self.unstaged -= saved
        if "HEAD" in step.options.operands:
            self.staged -= saved

    def _reset(self, step: GitCall) -> None:
        revision, paths = step.reset_operands()
        undone = ("rev-list", "-1", "HEAD", "--not", revision, "--remotes", "--")
        if revision != "HEAD" and (self.has_committed or ask(step.folder, *undone) != []):
            self.staged.add(_UNSEEN)
        if not step.options.has("soft"):
            self._unstage(step, paths)

    def _unstage(self, step: GitCall, paths: Sequence[str]) -> None:
        files = self.staged & self._exposed(step, paths)
        self.staged -= files
        self.untracked |= files & self.new
        self.unstaged -= files & self.new
        self.unstaged |= files - self.new

    def _untrack(self, step: GitCall) -> None:
        """The removal is a staged change, so a hard reset still overwrites the file."""
        files = (self.staged | self.unstaged) & self._exposed(step, step.options.operands)
        self.staged |= files - self.new
        self.unstaged -= files
        self.untracked |= files


def stash_name(call: GitCall) -> str:
    """The stash that a command such as `git stash drop` names. It is empty for the top one."""
    name = "".join(call.options.operands[1:2])
    if call.options.first_operand == "branch":
        name = "".join(call.options.operands[2:3])
    return "" if name in ("0", "stash@{0}") else name


def _stashed_paths(stash: GitCall) -> list[str]:
    """The paths to which a stash is limited. The operands of `save` are a message."""
    words = stash.options.operands
    if words[:1] == ["save"]:
        return []
    if words[:1] == ["push"]:
        return words[1:]
    return words


def _saves_patch(diff: GitCall) -> bool:
    """Whether the command is like `git diff HEAD > work.patch`."""
    is_plain = set(diff.outer.operands[1:]) <= {"HEAD", "--binary", "--", *diff.named_paths()}
    return is_plain and bool(_patch_files(diff))


def _patch_files(diff: GitCall) -> list[str]:
    words = [word for sign, word in diff.command.redirects if sign == ">" and not word.startswith("/dev/")]
    return [diff.command.path(word) for word in words]


def saved_in_git(command: Command, earlier: Sequence[GitCall]) -> set[str]:
    """The files whose work a stash, a commit or a patch has by the time that the command runs."""
    saved: set[str] = set()
    for folder in {step.repository for step in earlier if step.verb in ("stash", "commit", "diff")}:
        look = Command(["git", "status"], folder)
        look.awaited = command.awaited
        changes = Changes(GitCall(look), [step for step in earlier if step.repository == folder])
        if changes.is_known and _UNSEEN not in changes.staged | changes.unstaged:
            saved.update(map(changes.path, changes.first_work - changes.work))
    return saved
