"""The verdict on a tool call, with the manifest's additions and exemptions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import (
    CONTAINER_TOOLS,
    DOWNLOAD,
    SOME,
    TRACING_SHELLS,
    UNKNOWN,
    Command,
    CommandOptions,
    shown,
)
from agnostic_ai.guards.effects import DELETE, DELETE_TREE, READ, READ_TREE, Effect, effects_of
from agnostic_ai.guards.file_tools import tool_command, tool_effects
from agnostic_ai.guards.patterns import command_pattern, path_pattern
from agnostic_ai.guards.refusal import ASK_USER, Refusal
from agnostic_ai.guards.rules.file_rules import FileRules, matches
from agnostic_ai.guards.tools import shell_commands
from agnostic_ai.hooks.event import Event
from agnostic_ai.settings.powers import value_at

if TYPE_CHECKING:
    from agnostic_ai.guards.rules.git_rules import GitRules
    from agnostic_ai.guards.rules.scripts import ScriptRules

_SETTINGS_ENDINGS = (
    *(".json", ".jsonc", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".tfvars", ".tfstate"),
    *(".tfstate.backup", "settings.py", "config"),
)


class Judge:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.files = FileRules(event)
        self.commands: list[Command] = []
        self.exemptions: list[str] = []  # These settings of the manifest let something pass.
        self.failure: OSError | None = None  # This kept a command from being judged.

    def verdict(self) -> Refusal | None:
        """The first refusal, or else the first question for the user. With neither, a step's failure is raised."""
        try:
            self.commands = shell_commands(self.event)
        except RecursionError:
            return Refusal("nesting", "The command nests too deeply to be checked. Split it into simpler ones.")
        question = None
        for refusal in self._refusals():
            if not refusal.asks:
                return refusal
            question = question or refusal
        if self.failure and not question:
            raise self.failure
        return question

    def _refusals(self) -> Iterator[Refusal]:
        for command in self.commands:
            for refusal in self._step(command):
                # Little is known of another machine, so the user decides on what would be lost there.
                is_unsure = command.is_remote and refusal.rule not in ("secret", "custom")
                yield refusal._replace(culprit=str(command), asks=refusal.asks or is_unsure)
        if effects := tool_effects(self.event):
            tool = tool_command(self.event)
            yield from self._unless_exempt(self._effects(tool, effects), tool)

    def _step(self, command: Command) -> Iterator[Refusal]:
        """A file that cannot be looked at must not leave the call's other commands unchecked."""
        try:
            yield from self._unless_exempt(self._command(command), command)
        except OSError as failure:
            self.failure = failure

    def _unless_exempt(self, refusals: Iterator[Refusal], command: Command) -> Iterator[Refusal]:
        for refusal in refusals:
            if refusal.rule in self.event.setting("guards", "allow", "rules", default=()):
                self.exemptions.append(f"guards.allow.rules: {refusal.rule}")
            elif pattern := command_pattern(self.event, "allow", command):
                self.exemptions.append(f"guards.allow.commands: {pattern}")
            else:
                yield refusal

    def _command(self, command: Command) -> Iterator[Refusal]:
        from agnostic_ai.guards.shells.programs import may_run_script

        if not command.is_implied and (pattern := command_pattern(self.event, "block", command)):
            yield Refusal("custom", f"`{command}` matches `{pattern}` in the manifest's guards.block. {ASK_USER}")
        if command.name == "agnostic-ai" and command.arguments[:1] == ["trust"] and "--list" not in command.arguments:
            yield Refusal("protected", f"Only the user may approve what a checkout asks for. {ASK_USER}")
        yield from _by_program(command)
        effects = list(effects_of(command))
        if (self.files.has_saves or command.name == "mv") and not command.is_remote:
            yield from self._destroyed_copies(command, effects)
        if command.name == "git":
            yield from self.git.refusals(command)
        if command.name in ("patch", "tar") and command.sources:
            yield from self.git.pipe_refusals(command)
        if command.name in TRACING_SHELLS:
            yield from self._traced_secrets(command)
        yield from self._effects(command, effects)
        if command.name in CONTAINER_TOOLS and "run" in command.arguments:
            yield from self._mounted_files(command)
        if may_run_script(command) and not command.is_remote:
            yield from self.scripts.refusals(command)

    @cached_property
    def scripts(self) -> ScriptRules:
        from agnostic_ai.guards.rules.scripts import ScriptRules

        return ScriptRules(self.files, self._step)

    @cached_property
    def git(self) -> GitRules:
        from agnostic_ai.guards.rules.git_rules import GitRules

        return GitRules(self.files, self.commands, self._effects)

    def _destroyed_copies(self, command: Command, effects: list[Effect]) -> Iterator[Refusal]:
        for undone in self.files.saves.follow(command, effects):
            place = shown(self.event.workspace.label(undone.place))
            for refusal in self._on_files(undone.harm.command, [undone.harm.effect], undone.is_named):
                reason = f"`{command}` would destroy {place}, which by then is the only copy."
                yield refusal._replace(reason=f"{reason} {refusal.reason}")

    def _mounted_files(self, command: Command) -> Iterator[Refusal]:
        from agnostic_ai.guards.rules.mounts import ContainerRun

        run = ContainerRun(command)
        if run.empties_volume():
            yield Refusal("volumes", f"`{command}` would delete the data in a volume. {ASK_USER}", asks=True)
        yield from self._on_files(command, run.effects(), is_named=True)

    def _traced_secrets(self, shell: Command) -> Iterator[Refusal]:
        """A trace shows the secrets that a script uses, whoever wrote it."""
        from agnostic_ai.guards.rules.traces import traced_commands

        for command in traced_commands(shell):
            reads = [effect for effect in effects_of(command) if effect[0] == READ]
            for refusal in (*_by_program(command), *self._effects(command, reads)):
                if refusal.rule == "secret":
                    yield refusal._replace(reason=f"`{shell}` traces a script that uses a secret. {refusal.reason}")

    def _effects(self, command: Command, effects: Iterable[Effect]) -> Iterator[Refusal]:
        """The refusals for the files that the command names, and for those that another command lists for it."""
        effects = list(effects)
        refusals = self._on_files(command, effects, is_named=True)
        if command.name == "rm" and command.sources:
            refusals = self._made_exact(command, list(refusals))
        yield from refusals
        yield from self._secrets_in_settings(command, effects)
        if command.sources and not command.is_remote:
            yield from self._on_files(command, _listed_effects(command, effects), is_named=False)

    def _secrets_in_settings(self, command: Command, effects: list[Effect]) -> Iterator[Refusal]:
        """Each is a question, since the file goes by its content, and the agent may need the rest of it."""
        if not command.is_seen or command.is_remote:
            return
        for path in _files_read(command, effects):
            if not path.endswith(_SETTINGS_ENDINGS) or path_pattern(self.event, "allow", "paths", path):
                continue
            from agnostic_ai.guards.rules.settings_files import shows_secret

            if shows_secret(command, path, self.commands, self.files.root):
                way_on = "Print only the settings that you need, as with `grep` or `jq`."
                yield Refusal("secret", f"{self.event.workspace.label(path)} holds a secret. {way_on}", asks=True)

    def _made_exact(self, rm: Command, rough: list[Refusal]) -> Iterator[Refusal]:
        """The rough refusals go by a folder or a name's pattern alone. `find` is asked only if that may be wrong."""
        from agnostic_ai.guards.shells.batches import find_behind, picks_by_name_alone

        words = CommandOptions(rm.arguments).operands
        find = find_behind(rm, words)
        if find is None or self.files.root in map(rm.path, words):
            return iter(rough)
        if rough or not picks_by_name_alone(find):
            from agnostic_ai.guards.rules.finds import files_acted_on

            if (files := files_acted_on(find, self.files.root)) is not None:
                return self._on_files(rm, [(DELETE_TREE, file) for file in files], is_named=False)
        return iter(rough)

    def _on_files(self, command: Command, effects: Iterable[Effect], is_named: bool) -> Iterator[Refusal]:
        for kind, word in effects:
            if not word:
                continue
            if not word.startswith("/dev/"):
                from agnostic_ai.guards.files.letter_case import spelled_as_on_disk

                word = spelled_as_on_disk(command, word, self.files.root)
            for refusal in self.files.refusals(command, kind, word, is_named):
                if pattern := path_pattern(self.event, "allow", "paths", command.path(word)):
                    self.exemptions.append(f"guards.allow.paths: {pattern}")
                else:
                    yield refusal


def _files_read(command: Command, effects: list[Effect]) -> Iterator[str]:
    for kind, word in effects:
        if kind in (READ, READ_TREE):
            yield from matches(command.path(word))


def _listed_effects(command: Command, effects: list[Effect]) -> Iterator[Effect]:
    """The deletion or the showing of each file that another command lists for this one."""
    for kind, word in dict.fromkeys(effects):
        is_judged = kind in (DELETE, DELETE_TREE) or (kind == READ and command.is_seen)
        if is_judged and (set(word) == {UNKNOWN} or (kind == READ and _is_walked(command, word))):
            from agnostic_ai.guards.rules.listings import listed_files

            yield from ((kind, file) for file in listed_files(command.unwrapped_sources))


def _is_walked(command: Command, word: str) -> bool:
    """Whether the word stands for the files that `find` lists in a folder."""
    return command.sources[0].name == "find" and (word.endswith(SOME) or os.path.isdir(command.path(word)))


def _by_program(command: Command) -> Iterator[Refusal]:
    """The harm that a program does by its nature, whatever files it names."""
    from agnostic_ai.guards.rules.destruction import drops_scheduled_jobs, formatted_disk, vital_folder
    from agnostic_ai.guards.rules.exposure import printed_secret
    from agnostic_ai.guards.rules.machine import harm_to_machine
    from agnostic_ai.guards.rules.named_sets import destroyed_by
    from agnostic_ai.guards.shells.programs import program_text

    if command.name == DOWNLOAD or program_text(command).lstrip(UNKNOWN + " ").startswith(DOWNLOAD):
        way_on = "Save it to a file, read it, and run it only if it is what the user wants."
        yield Refusal("download", f"This would run a download unread. {way_on}")
    if command.is_seen and (secret := printed_secret(command)):
        way_on = "Pass it on unseen, as in `NAME=$(...) command`, or print only whether it is set."
        if command.name == "export":
            way_on = "`export` does so when it gets no words, as in `export $(cat FILE)` with a missing file."
        if command.name in CONTAINER_TOOLS:
            way_on = "Ask for the part that you need, with `inspect --format` or `compose config --no-interpolate`."
        yield Refusal("secret", f"This would print {secret}, and secrets must stay out of the conversation. {way_on}")
    if disk := formatted_disk(command):
        yield Refusal("disk", f"`{command}` would overwrite the disk {disk}. {ASK_USER}")
    if command.name in ("chmod", "chown", "chgrp") and CommandOptions(command.arguments).has("R recursive"):
        for word in command.arguments:
            if vital := vital_folder(command.path(word.removesuffix("*")), ""):
                yield Refusal("delete", f"`{command}` would change every file in {vital}. {ASK_USER}")
    if command.name == "crontab" and drops_scheduled_jobs(command):
        yield Refusal("delete", f"`{command}` would delete every scheduled job. {ASK_USER}", asks=True)
    if harm := harm_to_machine(command):
        yield Refusal("machine", f"`{command}` {harm}. {ASK_USER}", asks=True)
    for name, harm in destroyed_by(command):
        yield Refusal(name, f"`{command}` {harm}. {ASK_USER}", asks=True)


def with_project_paths(event: Event) -> Event:
    """The event with the rules of both manifests, since often only one guard runs. Exemptions are not shared."""
    both = event.settings()
    if "global" in event.options:
        if not both.project:
            return event
        protected = event.cache.get("protected", []) + both.project["protected"]
        return event._replace(cache=event.cache | {"protected": protected})
    home = both.home.get("settings", {})
    if "guards" not in home.get("builtins", ()) or not both.project:
        return event
    own = event.cache.get("settings", {})
    block = {
        key: [*(value_at(own, ("guards", "block", key)) or ()), *(value_at(home, ("guards", "block", key)) or ())]
        for key in ("commands", "reads")
    }
    settings = own | {"guards": own.get("guards", {}) | {"block": block}}
    protected = both.home["protected"] + event.cache["protected"]
    return event._replace(cache=event.cache | {"settings": settings, "protected": protected})
