"""What git commands throw away, and which files they show."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from agnostic_ai.base.git import Git, GitError
from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.effects import DELETE_TREE, READ, Effect

_GLOBAL_FLAGS = "C c git-dir work-tree namespace config-env"
_VALUED = {
    "push": "o push-option repo receive-pack exec",
    "checkout": "b B orphan",
    "switch": "c C create force-create orphan",
    "restore": "s source",
    "clean": "e exclude",
    "stash": "m message",
    "grep": "e f A B C",
    "log": "S G grep",
}


class GitCall:
    def __init__(self, command: Command) -> None:
        outer = CommandOptions(command.arguments, _GLOBAL_FLAGS, stop_at_operand=True)
        self.folder = command.path(os.path.join("", *outer.values("C")))
        self.verb = "".join(outer.operands[:1])
        self.options = CommandOptions(outer.operands[1:], _VALUED.get(self.verb, ""))

    def effects(self) -> Iterator[Effect]:
        options, words = self.options, self.options.operands
        shows = self.verb in ("show", "diff", "blame", "cat-file", "grep") or (self.verb == "log" and options.has("p"))
        if shows and not options.has("stat name-only name-status quiet"):
            words = words[self.verb == "grep" and not options.has("e f") :]
            files = (word.rpartition(":")[2] for word in words if not word.startswith((":!", ":^", ":(")))
            yield from ((READ, os.path.join(self.folder, file)) for file in files)
        elif self.verb == "rm" and options.has("f force") and not options.has("cached n dry-run"):
            yield from ((DELETE_TREE, os.path.join(self.folder, word)) for word in words)

    def discards_work(self) -> bool:
        verb, options, first = self.verb, self.options, "".join(self.options.operands[:1])
        if verb == "reset":
            return options.has("hard")
        if verb == "clean":
            return options.has("f force") and not options.has("n dry-run i interactive")
        if verb in ("read-tree", "checkout-index"):
            return options.has("f force") or (options.has("reset") and options.has("u"))
        if verb == "stash":
            return first in ("drop", "clear")
        if verb in ("worktree", "submodule"):
            return first in ("remove", "deinit") and options.has("f force")
        if verb == "switch":
            return any(flag in ("f", "force", "discard-changes") for flag, _ in options.flags)
        if options.has("p patch ours theirs"):
            return False
        if verb == "restore":
            return bool(options.operands) and (options.has("W worktree") or not options.has("S staged"))
        return verb == "checkout" and (options.has("f force") or self._checks_out_files())

    def _checks_out_files(self) -> bool:
        words = self.options.operands
        if self.options.after_dashes or len(words) != 1 or self.options.has("b B orphan"):
            return bool(self.options.after_dashes) or len(words) > 1
        is_path = "*" in words[0] or words[0] == ":/" or os.path.lexists(os.path.join(self.folder, words[0]))
        return is_path and not self._is_ref(words[0])

    def _is_ref(self, name: str) -> bool:
        try:
            return bool(Git(Path(self.folder)).run("for-each-ref", f"refs/*/{name}", f"refs/*/*/{name}"))
        except GitError:  # The guard must still give a verdict, and a path is the reading that can lose work.
            return False

    def new_branch(self) -> str:
        """The branch that it switches to, if any."""
        if self.verb not in ("checkout", "switch") or self.options.after_dashes:
            return ""
        return "".join((self.options.values(_VALUED[self.verb]) or self.options.operands)[:1])

    def overwritten_branch(self, main_branches: Sequence[str], switched_to: str) -> str:
        """The main branch that a push would rewrite or delete, if any."""
        options = self.options
        if self.verb != "push" or options.has("n dry-run"):
            return ""
        is_forced = any(flag in ("f", "force", "force-with-lease") for flag, _ in options.flags)
        if options.has("mirror") or (is_forced and options.has("all branches")):
            return "every branch"
        for refspec in options.operands[1:] or ([] if options.has("tags") else ["HEAD"]):
            if is_forced or options.has("d delete") or refspec.startswith(("+", ":")):
                branch = refspec.lstrip("+").rpartition(":")[2].removeprefix("refs/").removeprefix("heads/")
                if branch in ("HEAD", "@") or not branch.isprintable():
                    branch = switched_to or self._current_branch() or main_branches[0]
                if any(fnmatchcase(branch, main) or fnmatchcase(main, branch) for main in main_branches):
                    return branch
        return ""

    def _current_branch(self) -> str:
        folder = Git(Path(self.folder)).git_dir
        try:
            return (folder / "HEAD").read_text("utf-8").strip().removeprefix("ref: refs/heads/") if folder else ""
        except OSError:
            return ""
