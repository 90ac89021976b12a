"""The rules for git's commands, and for pipes that do the same as one of them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator

from agnostic_ai.guards.command import Command, shown
from agnostic_ai.guards.effects import READ, STAGE, Effect
from agnostic_ai.guards.refusal import ASK_USER, Refusal
from agnostic_ai.guards.rules.destruction import is_scratch
from agnostic_ai.guards.rules.file_rules import FileRules
from agnostic_ai.guards.rules.git_commands import NAMED_WORK, GitCall
from agnostic_ai.guards.rules.git_steps import GitSteps

MAIN_BRANCHES = ("main", "master", "trunk")

EffectJudge = Callable[[Command, Iterable[Effect]], Iterator[Refusal]]


class GitRules:
    """The rules for one tool call, whose commands are `commands`. They remember what its earlier ones did."""

    def __init__(self, files: FileRules, commands: list[Command], judge_effects: EffectJudge) -> None:
        self.files = files
        self.main_branches = files.event.setting("guards", "main-branches") or MAIN_BRANCHES
        self.commands = commands
        self.judge_effects = judge_effects
        self.steps = GitSteps()

    def refusals(self, command: Command) -> Iterator[Refusal]:
        call = GitCall(command)
        yield from self._discarded(call)
        if branch := call.overwritten_branch(self.main_branches, self.steps.branch):
            way_on = "Push to another branch, or undo with `git revert`."
            yield Refusal("force-push", f"`{command}` would overwrite {branch} on the remote. {way_on}")
        if call.skips_hooks():
            way_on = "Fix what the hooks report, or ask the user to run it."
            yield Refusal("commit-hooks", f"`{command}` would skip the repository's hooks. {way_on}", asks=True)
        if call.verb in ("add", "stage"):
            from agnostic_ai.guards.rules.git_adds import added_env_files

            yield from self.judge_effects(command, [(STAGE, file) for file in added_env_files(call, self.commands)])
        self.steps.note(call)
        for kind, word in call.effects():
            refusals = list(self.judge_effects(command, [(kind, word)]))
            if refusals and (kind != READ or self._may_show(call, word)):
                yield from refusals

    def pipe_refusals(self, command: Command) -> Iterator[Refusal]:
        from agnostic_ai.guards.rules.git_pipes import restore_by

        if call := restore_by(command):
            yield from self._discarded(call)

    def _may_show(self, call: GitCall, word: str) -> bool:
        from agnostic_ai.guards.rules.git_reads import may_show

        return "add" in self.steps.verbs or may_show(call, word)

    def _discarded(self, call: GitCall) -> Iterator[Refusal]:
        extent = call.discards()
        is_discarding = bool(extent) and not self._is_in_trial(call) and not self._restores_copied(call)
        if is_discarding and self.steps.would_lose_work(call):
            way_on = "Set changes aside with `git stash -u` instead, or ask the user to run it."
            reason = f"`{call.command}` would discard uncommitted work for good. {way_on}"
            yield Refusal("discard", reason, asks=extent == NAMED_WORK)
        elif is_discarding and self.steps.would_drop_commits(call):
            way_on = "Keep them with `git branch NAME` first, or ask the user to run it."
            yield Refusal("discard", f"`{call.command}` would drop commits that only this branch has. {way_on}")
        if call.verb in ("branch", "tag", "update-ref", "push", "checkout", "switch"):
            from agnostic_ai.guards.rules.git_refs import last_refs

            if refs := shown(", ".join(last_refs(call, self.main_branches))):
                yield Refusal("discard", f"Some commits may be only on {refs}. {ASK_USER}", asks=True)
        if call.ends_recovery():
            yield Refusal("discard", f"`{call.command}` would drop history for good. {ASK_USER}", asks=True)

    def _restores_copied(self, call: GitCall) -> bool:
        """Whether an earlier command has copied each path that this one restores."""
        paths = [call.path(word) for word in call.restored_paths]
        return bool(paths) and all(map(self.files.earlier.have_copied, paths))

    def _is_in_trial(self, call: GitCall) -> bool:
        """Whether the command works on a repository or a worktree that the script itself made in the temp folder."""
        folder, makers = call.folder, {"init", "clone"}
        if call.verb == "worktree":
            folder, makers = os.path.join(call.folder, call.options.operands[-1]), {"worktree"}
        is_made = not makers.isdisjoint(self.steps.verbs) and not os.path.exists(folder)
        return is_made and is_scratch(folder, self.files.root)
