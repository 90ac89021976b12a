"""The rules for git's commands, and for pipes that do the same as one of them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import Command, is_known, shown
from agnostic_ai.guards.effects import READ, STAGE, Effect
from agnostic_ai.guards.files.worktree import ASSUMED_UNCHANGED, hidden_changes
from agnostic_ai.guards.refusal import ASK_USER, Refusal
from agnostic_ai.guards.rules.destruction import is_scratch
from agnostic_ai.guards.rules.file_rules import FileRules
from agnostic_ai.guards.rules.git_commands import NAMED_WORK, WHOLE_TREE, GitCall

if TYPE_CHECKING:
    from agnostic_ai.guards.rules.git_history import History

MAIN_BRANCHES = ("main", "master", "trunk")
_CHANGE_REFS = ("reset", "branch", "tag", "update-ref", "push", "fetch", "checkout", "switch")

EffectJudge = Callable[[Command, Iterable[Effect]], Iterator[Refusal]]


class GitRules:
    """The rules for one tool call, whose commands are `commands`. They remember what its earlier ones did."""

    def __init__(self, files: FileRules, commands: list[Command], judge_effects: EffectJudge) -> None:
        self.files = files
        self.main_branches = files.event.setting("guards", "main-branches") or MAIN_BRANCHES
        self.commands = commands
        self.judge_effects = judge_effects
        self.calls = files.earlier.git_calls  # These have been judged.

    def refusals(self, command: Command) -> Iterator[Refusal]:
        call = GitCall(command)
        yield from self._discarded(call)
        if branch := call.overwritten_branch(self.main_branches, lambda: self._history(call).branch):
            way_on = "Push to another branch, or undo with `git revert`."
            yield Refusal("force-push", f"`{command}` would overwrite {branch} on the remote. {way_on}")
        if call.skips_hooks():
            way_on = "Fix what the hooks report, or ask the user to run it."
            yield Refusal("commit-hooks", f"`{command}` would skip the repository's hooks. {way_on}", asks=True)
        if call.verb in ("remote", "config") and command.is_seen:
            yield from self._secret_in_settings(call)
        if call.verb in ("add", "stage"):
            from agnostic_ai.guards.rules.git_adds import added_env_files

            yield from self.judge_effects(command, [(STAGE, file) for file in added_env_files(call, self.commands)])
        self.calls.append(call)
        if call.verb == "rm" and self._empties_orphan_branch(call):
            harm = "would also remove the agent's setup, and the rules that keep ignored files out of git"
            way_on = "Make the branch in a worktree of its own, with `git worktree add --orphan`."
            yield Refusal("delete", f"`{command}` {harm}. {way_on}", asks=True)
            return
        for kind, word in call.effects():
            refusals = list(self.judge_effects(command, [(kind, word)]))
            if refusals and (kind != READ or self._may_show(call, word)):
                yield from refusals

    def pipe_refusals(self, command: Command) -> Iterator[Refusal]:
        from agnostic_ai.guards.rules.git_pipes import restore_by

        if call := restore_by(command):
            yield from self._discarded(call)

    def _secret_in_settings(self, call: GitCall) -> Iterator[Refusal]:
        from agnostic_ai.guards.rules.git_settings import shows_secret_setting

        if shows_secret_setting(call, self.commands):
            way_on = "Ask for another setting by name, or hide one in an address by adding `| sed 's|//.*@|//|'`."
            yield Refusal("secret", f"`{call.command}` would print a token or a password. {way_on}", asks=True)

    def _empties_orphan_branch(self, call: GitCall) -> bool:
        """After `git checkout --orphan`, `git rm -rf .` takes only what the branch before it still has."""
        options = call.options
        if WHOLE_TREE.isdisjoint(options.operands) or not options.has("f force") or options.has("cached n dry-run"):
            return False
        earlier = self._earlier(call)[:-1]
        switches = (step for step in earlier if step.verb == "checkout" and step.options.has_exactly("orphan"))
        if not any(call.command.needs_success_of(step.command) for step in switches):
            return False
        from agnostic_ai.guards.rules.git_changes import Changes

        changes = Changes(call, earlier)
        return not changes.staged and not changes.unstaged

    def _may_show(self, call: GitCall, word: str) -> bool:
        from agnostic_ai.guards.rules.git_reads import may_show

        return self._has_run("add") or may_show(call, word)

    def _has_run(self, *verbs: str) -> bool:
        return any(step.verb in verbs for step in self.calls)

    def _earlier(self, call: GitCall) -> list[GitCall]:
        return [step for step in self.calls if step.repository == call.repository]

    def _history(self, call: GitCall) -> History:
        from agnostic_ai.guards.rules.git_history import History

        return History(call, self._earlier(call))

    def _discarded(self, call: GitCall) -> Iterator[Refusal]:
        extent = call.discards()
        if extent and self._loses_work(call):
            reason = f"`{call.command}` would {_harm_and_remedy(call)}, or ask the user to run it."
            yield Refusal("discard", reason, asks=extent == NAMED_WORK)
        elif call.verb in _CHANGE_REFS and not self._is_in_trial(call):
            yield from self._dropped_commits(call)
        if call.ends_recovery():
            yield Refusal("discard", f"`{call.command}` would drop history for good. {ASK_USER}", asks=True)

    def _dropped_commits(self, call: GitCall) -> Iterator[Refusal]:
        from agnostic_ai.guards.rules.git_refs import DETACHED, overwritten_refs

        if not overwritten_refs(call, DETACHED):  # Most commands end here, whichever branch is checked out.
            return
        refs = ", ".join(self._history(call).last_refs(self.main_branches))
        if not is_known(refs):
            refs = "a branch or tag that the command does not spell out"
        if refs and call.verb == "reset":
            way_on = "Keep them with `git branch NAME` first, or ask the user to run it."
            yield Refusal("discard", f"`{call.command}` would drop commits that only this branch has. {way_on}")
        elif refs:
            yield Refusal("discard", f"Some commits may be only on {shown(refs)}. {ASK_USER}", asks=True)

    def _loses_work(self, call: GitCall) -> bool:
        if self._is_in_trial(call) or self._restores_copied(call):
            return False
        from agnostic_ai.guards.rules.git_discards import loses_work

        before = takewhile(lambda command: command is not call.command, self.commands)
        return loses_work(call, self._earlier(call), any(map(_removes_ignore_file, before)), self._is_copied)

    def _restores_copied(self, call: GitCall) -> bool:
        """Whether an earlier command has copied each path that this one restores."""
        paths = [call.path(word) for word in call.restored_paths]
        return bool(paths) and all(map(self.files.earlier.have_saved_all_of, paths))

    def _is_copied(self, file: str) -> bool:
        """After `git add`, a command that discards more than the copied paths may take the copy too."""
        return self.files.earlier.have_saved_all_of(file) and not self._has_run("add")

    def _is_in_trial(self, call: GitCall) -> bool:
        """Whether the command works on a clone or a worktree that the script made, or on a trial in the temp folder."""
        if self._is_in_new_worktree(call):
            return True
        folder, makers = call.folder, ["init", "clone"]
        if call.verb == "worktree":
            folder, makers = os.path.join(call.folder, call.options.operands[-1]), ["worktree"]
        if not self._has_run(*makers) or os.path.exists(folder):
            return False
        return is_scratch(folder, self.files.root) or folder in map(_cloned_folder, self.calls)

    def _is_in_new_worktree(self, call: GitCall) -> bool:
        """A worktree shares the repository's branches, so this holds only while it stays as it was made."""
        if call.folder not in map(_new_worktree, self.calls) or os.path.exists(call.folder):
            return False
        if any(step.verb in ("commit", "checkout", "switch") for step in self._earlier(call)):
            return False
        return call.verb in ("reset", "clean") or bool(call.restored_paths)


def _harm_and_remedy(call: GitCall) -> str:
    if call.verb == "stash":
        return "drop a stash, which may be the only copy of its work. Leave the stash in place"
    if call.verb == "clean" and call.options.has("x X"):
        return "delete files that git could not bring back, ignored ones too. Name the folders that should go"
    overwrites_files = call.verb in ("checkout", "reset", "restore", "switch")
    if overwrites_files and (hidden := hidden_changes(call.folder, call.restored_paths, ASSUMED_UNCHANGED)):
        return f"discard changes to {hidden[0]}, which git is told to take for unchanged. Copy it first"
    return "discard uncommitted work for good. Set changes aside with `git stash -u` instead"


def _cloned_folder(call: GitCall) -> str:
    words = call.options.operands
    if call.verb != "clone" or not words:
        return ""
    if len(words) > 1:
        return call.path(words[-1])
    return call.path(os.path.basename(words[0].rstrip("/")).removesuffix(".git"))


def _new_worktree(call: GitCall) -> str:
    """The folder of a worktree that the command adds on a new branch or on none, so that it holds no earlier work."""
    words = call.options.operands
    if call.verb != "worktree" or words[:1] != ["add"] or len(words) < 2:
        return ""
    return call.path(words[1]) if call.options.has_exactly("b d detach") else ""


def _removes_ignore_file(command: Command) -> bool:
    if ".gitignore" not in map(os.path.basename, command.arguments):
        return False
    if command.words[:2] == ["git", "rm"]:
        return "--cached" not in command.arguments
    return command.name in ("rm", "mv")
