"""What git commands throw away, and which files they show."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from agnostic_ai.base.git import Git, GitError
from agnostic_ai.guards.command import UNKNOWN, Command, CommandOptions, is_known
from agnostic_ai.guards.effects import DELETE_TREE, READ, REPLACE, Effect, effects_of
from agnostic_ai.guards.files.worktree import ask
from agnostic_ai.guards.rules.exposure import hides_values

_GLOBAL_FLAGS = "C c git-dir work-tree namespace config-env"
_VALUED = {
    "push": "o push-option repo receive-pack exec",
    "checkout": "b B orphan",
    "switch": "c C create force-create orphan",
    "restore": "s source",
    "clean": "e exclude",
    "fetch": "j depth filter jobs",
    "worktree": "b B reason",
    "stash": "m message",
    "clone": "b c o branch config origin depth filter reference",
    "tag": "m F message file",
    "merge": "m F s X message file strategy strategy-option",
    "commit": "m F C c t message file author date",
    "grep": "e f A B C",
    "log": "S G grep",
    "archive": "o output format prefix remote",
}
_RUN_HOOKS = ("commit", "push", "merge", "rebase", "am")
_MERGING = ("merge", "rebase", "cherry-pick", "revert")
_AT_ONCE = ("now", "all", "0")
_HOOK_SWITCHES = {"HUSKY": "0", "LEFTHOOK": "0", "HUSKY_SKIP_HOOKS": "1", "OVERCOMMIT_DISABLE": "1"}
# A command discards either all work in the tree, or work that it names.
ALL_WORK, NAMED_WORK = "all", "named"
WHOLE_TREE = frozenset((".", ":/", "*"))  # These paths name every file.


class GitCall:
    def __init__(self, command: Command) -> None:
        self.command = command
        self.outer = CommandOptions(command.arguments, _GLOBAL_FLAGS, stop_at_operand=True)
        self.folder = command.path(os.path.join("", *self.outer.values("C")))
        if command.is_remote:  # A folder of the same name on this machine says nothing about that one.
            self.folder = UNKNOWN
        self.verb = self.outer.first_operand
        self.options = CommandOptions(self.outer.operands[1:], _VALUED.get(self.verb, ""))

    def path(self, word: str) -> str:
        return os.path.normpath(os.path.join(self.folder, word))

    def is_on_disk(self, word: str) -> bool:
        return os.path.lexists(os.path.join(self.folder, word))

    def effects(self) -> Iterator[Effect]:
        options, words = self.options, self.options.operands
        shows = self.verb in ("show", "diff", "blame", "cat-file", "grep") or (self.verb == "log" and options.has("p"))
        if shows and not options.has("stat name-only name-status quiet"):
            if self.verb == "grep" and not options.has("e f"):
                words = words[1:]
            if self.verb == "grep" and options.has("no-index") and not options.has("exclude-standard"):
                yield from self._plain_search()
            files = (word.rpartition(":")[2] for word in words if not word.startswith((":!", ":^", ":(")))
            yield from ((READ, os.path.join(self.folder, file)) for file in files)
        elif self.verb == "rm" and options.has("f force") and not options.has("cached n dry-run"):
            yield from ((DELETE_TREE, self._removed(word)) for word in words)
        elif self.verb == "mv" and options.has("f force") and len(words) == 2 and not options.has("n dry-run"):
            destination = os.path.join(self.folder, words[1])
            if os.path.isfile(destination):
                yield REPLACE, destination

    def _removed(self, word: str) -> str:
        """A word that another command gives stays as it is, so that the files in its list are judged."""
        if word == UNKNOWN:
            return word
        return os.path.join(self.folder, word)

    def _plain_search(self) -> Iterator[Effect]:
        """With `--no-index`, git searches ignored files too, as `grep -r` does."""
        search = Command(["grep", "-r", *self.outer.operands[1:]], self.folder)
        if not hides_values(search):
            yield from effects_of(search)

    def discards(self) -> str:
        """ALL_WORK or NAMED_WORK if the command is one that drops uncommitted work, and else empty."""
        verb, options = self.verb, self.options
        if self._discards_everything():
            return ALL_WORK
        if self.abandons_merge():
            return NAMED_WORK
        if verb == "stash":
            return NAMED_WORK if options.first_operand == "drop" else ""
        if verb in ("worktree", "submodule"):
            if options.first_operand in ("remove", "deinit") and options.has("f force"):
                return NAMED_WORK
            return ""
        if not self.restored_paths:
            return ""
        if WHOLE_TREE.isdisjoint(options.operands):
            return NAMED_WORK
        return ALL_WORK

    def _discards_everything(self) -> bool:
        verb, options = self.verb, self.options
        if verb == "reset":
            return options.has("hard")
        if verb == "clean":
            is_forced = options.has("f force") or self._settings().get("clean.requireforce") in ("false", "no", "0")
            return is_forced and not options.has("n dry-run i interactive")
        if verb in ("read-tree", "checkout-index"):
            return options.has("f force") or (options.has("reset") and options.has("u"))
        if verb in ("switch", "checkout"):
            return options.has("f force discard-changes") and not options.has_exactly("force-create")
        return verb == "stash" and options.first_operand == "clear"

    def abandons_merge(self) -> bool:
        if self.verb == "reset":
            return self.options.has("merge")
        return self.verb in _MERGING and self.options.has("abort")

    def _settings(self) -> dict[str, str]:
        """What `git -c NAME=VALUE` sets, in lower case."""
        parts = (setting.lower().partition("=") for setting in self.outer.values("c"))
        return {name: value for name, _, value in parts}

    @cached_property
    def restored_paths(self) -> list[str]:
        """The paths whose content in the worktree the command replaces, as `restore` and `checkout` do."""
        options, words = self.options, self.options.operands
        if self.verb in ("show", "cat-file"):  # `git show HEAD:file > file` is a restore.
            shown = {os.path.normpath(word.partition(":")[2]) for word in words}
            return [word for sign, word in self.command.redirects if sign == ">" and os.path.normpath(word) in shown]
        if self.reversed_diff:
            return self.reversed_diff.named_paths() or [":/"]
        if self.verb not in ("restore", "checkout"):
            return []
        if options.has("p patch"):
            if not self.command.stdin:  # Git asks about each change, and nobody answers.
                return []
            words = words or [":/"]
        if options.has("pathspec-from-file"):
            words = [":/"]
        if self.verb == "restore":
            if options.has("W worktree") or not options.has("S staged"):
                return words
            return []
        if options.after_dashes:
            return options.after_dashes
        if options.has("b B orphan") or not words:
            return []
        is_path = "*" in words[0] or words[0] == ":/" or self.is_on_disk(words[0])
        if is_path and not ask(self.folder, "for-each-ref", f"refs/*/{words[0]}", f"refs/*/*/{words[0]}"):
            return words
        return words[1:]

    @cached_property
    def reversed_diff(self) -> GitCall | None:
        """The first command of `git diff | git apply -R`, if it compares the worktree with the index or `HEAD`."""
        if self.verb != "apply" or not self.options.has("R reverse") or self.options.has("cached check stat"):
            return None
        diff = git_source(self.command)
        if diff is None:
            return None
        revisions = set(diff.options.operands) - set(diff.named_paths())
        if diff.verb == "diff" and revisions <= {"HEAD"} and not diff.options.has("cached staged"):
            return diff
        return None

    def named_paths(self) -> list[str]:
        """The operands that stand after `--`, or else those that are on the disk."""
        return self.options.after_dashes or list(filter(self.is_on_disk, self.options.operands))

    def reset_operands(self) -> tuple[str, list[str]]:
        """The revision to which `git reset` moves the branch, and the paths that it unstages instead."""
        words = self.options.operands
        if self.options.after_dashes:
            return "HEAD", self.options.after_dashes
        is_revision = bool(words) and ask(self.folder, "rev-parse", "--quiet", "--verify", f"{words[0]}^{{commit}}")
        if not is_revision:
            return "HEAD", words
        if len(words) > 1:
            return "HEAD", words[1:]
        return words[0], []

    def ends_recovery(self) -> bool:
        """Whether the command rewrites all history, or drops what git keeps so that a mistake can be undone."""
        options = self.options
        if self.verb in ("filter-repo", "filter-branch"):
            return not options.has("analyze dry-run help")
        if self.verb not in ("gc", "prune", "reflog") or options.has("n dry-run"):
            return False
        if self.verb == "reflog" and options.first_operand in ("delete", "drop"):
            return True
        if self.verb == "prune" and not options.has("expire"):
            return True
        ages = options.values("prune expire expire-unreachable")
        ages += [age for name, age in self._settings().items() if "expire" in name]
        return any(age in _AT_ONCE for age in ages)

    def skips_hooks(self) -> bool:
        options = self.options
        if self.verb == "config":
            return [word.lower() for word in options.operands[-2:]] == ["core.hookspath", "/dev/null"]
        if self.verb not in _RUN_HOOKS:
            return False
        if any(self.command.variables.get(name) == value for name, value in _HOOK_SWITCHES.items()):
            return True
        if self.command.variables.get("SKIP"):  # This names the hooks that pre-commit leaves out.
            return True
        if "core.hookspath" in self._settings():
            return True
        return options.has("no-verify") or (self.verb == "commit" and options.has("n"))

    def new_branch(self) -> str:
        """The branch that the command switches to, if any."""
        if self.verb not in ("checkout", "switch") or self.options.after_dashes:
            return ""
        return self.options.last(_VALUED[self.verb]) or self.options.first_operand

    def overwritten_branch(self, main_branches: Sequence[str], checked_out: Callable[[], str]) -> str:
        """The main branch that a push would rewrite or delete, if any. `checked_out` gives the present branch."""
        options = self.options
        if self.verb != "push" or options.has("n dry-run"):
            return ""
        is_forced = options.has("f force force-with-lease")
        if options.has("mirror") or (is_forced and options.has("all branches")):
            return "every branch"
        for refspec in self.refspecs():
            if is_forced or options.has("d delete") or refspec.startswith(("+", ":")):
                branch = self._pushed_branch(refspec, checked_out) or main_branches[0]
                if any(fnmatchcase(branch, main) or fnmatchcase(main, branch) for main in main_branches):
                    return branch
        return ""

    def refspecs(self) -> list[str]:
        """What a push sends, as in `topic:main`."""
        named = self.options.operands[1:]
        if named or self.options.has("tags"):
            return named
        return ["HEAD"]

    def _pushed_branch(self, refspec: str, checked_out: Callable[[], str]) -> str:
        branch = refspec.lstrip("+").rpartition(":")[2].removeprefix("refs/").removeprefix("heads/")
        if branch in ("HEAD", "@"):
            return checked_out()
        if branch.isprintable():
            return branch
        # Only a run would give the rest of the name. It is taken for the present branch, if that starts the same.
        start = "".join(takewhile(str.isprintable, branch))
        present = checked_out()
        if present.startswith(start):
            return present
        return f"{start}*"

    @cached_property
    def repository(self) -> str:
        """The top of the worktree. A folder that is not known, or lies in none, stands for itself."""
        if not is_known(self.folder):
            return self.folder
        return str(Git(Path(self.folder)).top or self.folder)

    def current_branch(self) -> str:
        """Empty if no branch is checked out, or there is no repository to look at."""
        try:
            return Git(Path(self.folder)).branch
        except (GitError, OSError):
            return ""


def git_source(command: Command) -> GitCall | None:
    """The git command that feeds this one, if nothing else does."""
    sources = command.unwrapped_sources
    if [source.name for source in sources] != ["git"]:
        return None
    return GitCall(sources[0])
