"""The verdict on a tool call, with the manifest's additions and exemptions."""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.guards.command import DOWNLOAD, SOME, UNKNOWN, Command, CommandOptions, is_known, shown
from agnostic_ai.guards.effects import APPEND, DELETE_TREE, MOVE, READ, READ_TREE, WRITE, Effect, effects_of
from agnostic_ai.guards.secrets import secret_kind
from agnostic_ai.guards.tools import shell_commands, tool_effects
from agnostic_ai.hooks.event import Event
from agnostic_ai.settings.cache import read_cache

MAIN_BRANCHES = ("main", "master", "trunk")
MAX_MATCHES = 500  # of one glob
_ASK = "If it is really needed, ask the user to run it."


class Refusal(NamedTuple):
    rule: str
    reason: str
    culprit: str = ""  # the simple command at fault


class Judge:
    def __init__(self, event: Event) -> None:
        self.event, self.root = event, str(event.workspace.root)
        self.commands: list[Command] = []
        self.branch = ""  # that an earlier command of the script switched to
        self.exemptions: list[str] = []  # the manifest's settings that let something pass

    def verdict(self) -> Refusal | None:
        try:
            self.commands = shell_commands(self.event)
        except RecursionError:
            return Refusal("nesting", "The command nests too deeply to be checked. Split it into simpler ones.")
        for command in self.commands:
            if refusal := self._first(self._command(command), command):
                return refusal._replace(culprit=str(command))
        tool = Command([], str(self.event.cwd))
        return self._first((found for effect in tool_effects(self.event) for found in self._effect(tool, effect)), tool)

    def _first(self, refusals: Iterator[Refusal], command: Command) -> Refusal | None:
        for refusal in refusals:
            if refusal.rule in self.event.setting("guards", "allow", "rules", default=()):
                self.exemptions.append(f"guards.allow.rules: {refusal.rule}")
            elif pattern := self._command_pattern("allow", command):
                self.exemptions.append(f"guards.allow.commands: {pattern}")
            else:
                return refusal
        return None

    def _command(self, command: Command) -> Iterator[Refusal]:
        from agnostic_ai.guards.destruction import formatted_disk, vital_folder
        from agnostic_ai.guards.wrappers import program_text

        if pattern := self._command_pattern("block", command):
            yield Refusal("custom", f"`{command}` matches `{pattern}` in the manifest's guards.block. {_ASK}")
        if command.name == DOWNLOAD or program_text(command).lstrip(UNKNOWN + " ").startswith(DOWNLOAD):
            way_on = "Save it to a file, read it, and run it only if it is what the user wants."
            yield Refusal("download", f"This would run a download unread. {way_on}")
        if disk := formatted_disk(command):
            yield Refusal("disk", f"`{command}` would overwrite the disk {disk}. {_ASK}")
        if command.name in ("chmod", "chown", "chgrp") and CommandOptions(command.arguments).has("R recursive"):
            for word in command.arguments:
                if vital := vital_folder(command.path(word.removesuffix("*")), ""):
                    yield Refusal("delete", f"`{command}` would change every file in {vital}. {_ASK}")
        if command.name == "git":
            yield from self._git(command)
        for effect in effects_of(command):
            yield from self._effect(command, effect)

    def _git(self, command: Command) -> Iterator[Refusal]:
        from agnostic_ai.guards.git_commands import GitCall

        call = GitCall(command)
        if call.discards_work():
            way_on = "Set changes aside with `git stash -u` instead, or ask the user to run it."
            yield Refusal("discard", f"`{command}` would discard uncommitted work for good. {way_on}")
        main_branches = self.event.setting("guards", "main-branches") or MAIN_BRANCHES
        if branch := call.overwritten_branch(main_branches, self.branch):
            way_on = "Push to another branch, or undo with `git revert`."
            yield Refusal("force-push", f"`{command}` would overwrite {branch} on the remote. {way_on}")
        self.branch = call.new_branch() or self.branch
        for effect in call.effects():
            yield from self._effect(command, effect)

    def _effect(self, command: Command, effect: Effect) -> Iterator[Refusal]:
        kind, word = effect
        if not word:
            return
        found: Iterator[Refusal]
        if kind in (READ, READ_TREE):
            found = (refusal for path in _matches(command.path(word)) for refusal in self._read(path, kind))
        else:
            found = self._change(command, kind, word)
        for refusal in found:
            if pattern := self._path_pattern("allow", "paths", command.path(word)):
                self.exemptions.append(f"guards.allow.paths: {pattern}")
            else:
                yield refusal

    def _read(self, path: str, kind: str) -> Iterator[Refusal]:
        for name in dict.fromkeys((path, os.path.realpath(path) if os.path.isabs(path) else path)):
            is_listed = self._path_pattern("block", "reads", name)
            if what := "listed in the manifest's guards.block" if is_listed else secret_kind(name, kind == READ_TREE):
                way_on = "Use its example file, or ask the user for what you need from it."
                label = shown(self.event.workspace.label(name))
                yield Refusal("secret", f"{label} is {what}, and secrets must stay out of the conversation. {way_on}")

    def _change(self, command: Command, kind: str, word: str) -> Iterator[Refusal]:
        from agnostic_ai.guards.destruction import is_disk, lost_by_deleting, vital_folder

        path = command.path(word)
        if kind == DELETE_TREE and (lost := lost_by_deleting(command, word, self.root)):
            way_on = "Name the folders inside the project that should go, or ask the user to run it."
            yield Refusal("delete", f"`{command}` would delete {lost}. {way_on}")
        if kind == MOVE and (vital := vital_folder(path, self.root)):
            yield Refusal("delete", f"`{command}` would move {vital} away. {_ASK}")
        if kind in (WRITE, APPEND) and is_disk(path):
            yield Refusal("disk", f"This would write straight to the disk {path}. {_ASK}")
        if is_known(path) and not path.startswith("/dev/"):
            from agnostic_ai.guards.edits import edit_refusals

            for match in _matches(path):
                yield from (Refusal(*found) for found in edit_refusals(self.event, command, Path(match), kind))

    def _command_pattern(self, section: str, command: Command) -> str:
        """A pattern covers the command with any further arguments."""
        text = " ".join([command.name, *command.arguments])
        patterns = self.event.setting("guards", section, "commands", default=()) if command.words else ()
        texts = (text, " ".join(command.words))
        return next((p for p in patterns for t in texts if fnmatchcase(t, p) or fnmatchcase(t, f"{p} *")), "")

    def _path_pattern(self, section: str, key: str, path: str) -> str:
        """As in an ignore file: a pattern without a slash matches at any depth, and a folder covers its content."""
        for pattern in self.event.setting("guards", section, key, default=()):
            from agnostic_ai.model.globs import covers

            glob = (
                os.path.join(self.root, os.path.expanduser(pattern)) if "/" in pattern.rstrip("/") else f"**/{pattern}"
            )
            if covers(Path(os.path.normpath(glob)).as_posix(), Path(path).as_posix().lstrip("/")):
                return str(pattern)
        return ""


def with_project_paths(event: Event) -> Event:
    """A guard installed in the home also keeps the project's protected paths and vault. Its exemptions stay its own."""
    if "global" not in event.options or not any(map(os.path.lexists, event.workspace.manifests)):
        return event
    home, project = event.cache, read_cache(event.workspace)
    settings = home.get("settings", {}) | {"vault": project["settings"].get("vault")}
    return event._replace(
        cache=home | {"settings": settings, "protected": home.get("protected", []) + project["protected"]}
    )


def _matches(path: str) -> list[str]:
    """The files that a glob names now. With none, the name that it is plainly after: `.env` for `.env*`."""
    if not any(mark in path for mark in "*?["):
        return [path]
    from glob import iglob
    from itertools import islice

    found = list(islice(iglob(path.replace(SOME + os.sep, "")), MAX_MATCHES))
    folder, name = os.path.split(path)
    name = "credentials" if name == "*" and folder.endswith(".aws") else name
    name = ".env" if name.startswith((".e", ".[e")) and fnmatchcase(".env", name) else name
    return (
        found
        if found and SOME not in path
        else [*found, os.path.join(folder, name.rstrip("*").replace("*", "x") or "x")]
    )
