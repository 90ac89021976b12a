"""The rules about files: which may not be shown, and which may not be lost or changed."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agnostic_ai.guards.command import SOME, Command, is_known, is_within, program_name, shown
from agnostic_ai.guards.effects import (
    APPEND,
    COPY,
    DELETE,
    DELETE_TREE,
    MOVE,
    READ,
    READ_TREE,
    REPLACE,
    SAVE,
    SERVE,
    STAGE,
    TEST,
    WRITE,
    read_paths,
)
from agnostic_ai.guards.files.secrets import secret_kind
from agnostic_ai.guards.patterns import path_pattern
from agnostic_ai.guards.refusal import ASK_USER, Refusal
from agnostic_ai.hooks.event import Event

if TYPE_CHECKING:
    from agnostic_ai.guards.rules.git_commands import GitCall
    from agnostic_ai.guards.rules.losses import Losses
    from agnostic_ai.guards.rules.originals import Originals
    from agnostic_ai.guards.rules.saves import Save, Saves

MAX_MATCHES = 500  # What `find` picks by name is followed to this many files.
_EXCLUSIONS = {  # Each search has this way to leave an env file out.
    **dict.fromkeys(("grep", "egrep", "fgrep"), "--exclude"),
    **dict.fromkeys(("select-string", "sls"), "-Exclude *.env*"),
}


class EarlierSteps(NamedTuple):
    """What the script's earlier commands read, copied, wrote to, tested for existence, or asked of git."""

    read: set[str]
    saves: list["Save"]
    written: set[str]
    tested: set[str]
    git_calls: list["GitCall"]

    @property
    def copied(self) -> set[str]:
        return {save.original for save in self.saves}

    def have_copied(self, path: str) -> bool:
        """Whether the script has copied this very path. A copy of a folder above it may leave out what git ignores."""
        return path in self.copied and self.have_saved(path, path)

    def have_saved(self, file: str, deleted: str) -> bool:
        """Whether the script has copied or moved the file. That does not count if it wrote into what now goes."""
        return any(save.holds(file) for save in self.saves) and not self.have_written_into(deleted)

    def have_saved_all_of(self, path: str) -> bool:
        return self.have_saved(path, path) and not self.left_out_of(path)

    def have_written_into(self, folder: str) -> bool:
        return any(is_within(path, folder) and path != folder for path in self.written)

    def left_out_of(self, folder: str) -> list[str]:
        """The paths beneath the folder that some copy excludes, and that no other copy has."""
        excluded = [path for save in self.saves for path in save.left_out if is_within(path, folder)]
        return [path for path in excluded if not self.have_saved(path, path)]


class FileRules:
    """The rules for one tool call. They remember what its earlier commands did."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.root = str(event.workspace.root)
        self.earlier = EarlierSteps(set(), [], set(), set(), [])
        self.has_saves = False

    def refusals(self, command: Command, kind: str, word: str, is_named: bool) -> Iterator[Refusal]:
        """`is_named` says that the command spells out the word, and does not get it from a list."""
        path = command.path(word)
        if kind in (SAVE, COPY) and not command.is_remote:
            self.has_saves = True
            self.saves.add(command, word)
        if kind in (READ, READ_TREE) and not _reads_other_version(command, path):
            self.earlier.read.add(path)
        if kind == TEST:
            self.earlier.tested.add(path)
        if kind in (READ, READ_TREE, COPY):
            if kind == COPY or command.is_seen:
                for match in matches(path):
                    yield from self.secrets(command, match, is_tree=kind != READ)
        elif kind == SERVE:
            yield from self.served_secrets(command, path)
        elif kind == STAGE:
            label = self.event.workspace.label(path)
            way_on = "Put it in .gitignore, and add an example file without the values."
            yield Refusal("secret", f"`{command}` would put the secrets of {label} into git. {way_on}", asks=True)
        elif kind not in (SAVE, TEST):
            yield from self.destruction(command, kind, word)
            if is_known(path) and not path.startswith("/dev/") and not command.is_remote:
                yield from self.changes(command, kind, path, is_named)
            if kind in (WRITE, REPLACE):
                self.earlier.written.add(path)

    def secrets(self, command: Command, path: str, is_tree: bool) -> Iterator[Refusal]:
        if os.path.isabs(path):
            real = os.path.realpath(path)
        else:
            real = path
        for name in dict.fromkeys((path, real)):
            if what := self.secret(command, name, is_tree):
                label = shown(self.event.workspace.label(name))
                way_on = "Use its example file, list only its keys, or ask the user for what you need from it."
                if exclusion := _EXCLUSIONS.get(program_name("".join(command.written[:1]))):
                    way_on += f" To search other files, leave it out with `{exclusion}`."
                yield Refusal("secret", f"{label} is {what}, and secrets must stay out of the conversation. {way_on}")

    def served_secrets(self, command: Command, folder: str) -> Iterator[Refusal]:
        from agnostic_ai.guards.rules.searches import env_files_beneath

        if command.is_remote:
            return
        for file in env_files_beneath(folder, []):
            if self.secret(command, file, is_tree=False):
                label = self.event.workspace.label(file)
                way_on = "Add `--bind 127.0.0.1`, or serve another folder with `--directory`."
                yield Refusal("secret", f"`{command}` would offer {label} to the whole network. {way_on}", asks=True)

    def secret(self, command: Command, path: str, is_tree: bool) -> str:
        if path_pattern(self.event, "block", "reads", path):
            return "listed in the manifest's guards.block"
        what = secret_kind(path, is_tree)
        if not what:
            return ""
        from agnostic_ai.guards.rules.env_reads import shows_no_secret

        if shows_no_secret(command, path):
            return ""
        if Path(path).is_relative_to(self.root) and not command.is_remote:
            from agnostic_ai.guards.files.worktree import is_committed

            if is_committed(path):  # Everyone with the repository has it already.
                return ""
        return what

    def destruction(self, command: Command, kind: str, word: str) -> Iterator[Refusal]:
        from agnostic_ai.guards.files.git_folder import is_commit_hook, is_history
        from agnostic_ai.guards.rules.destruction import is_disk, lost_by_deleting, vital_folder

        path = command.path(word)
        if kind == DELETE_TREE and (loss := lost_by_deleting(command, word, self.root)):
            is_saved = loss.is_often_meant and command.name != "rsync" and self.has_saved_changes(command, path)
            if not is_saved:
                reason = f"`{command}` would delete {loss.what}. {loss.way_on}, or ask the user to run it."
                yield Refusal("delete", reason, asks=loss.is_often_meant)
        if kind == MOVE and (vital := vital_folder(path, self.root) or vital_folder(path.removesuffix("*"), "")):
            yield Refusal("delete", f"`{command}` would move {vital} away. {ASK_USER}")
        if kind in (DELETE, REPLACE) and is_history(path, self.root):
            yield Refusal("delete", f"`{command}` would damage the project's git history. {ASK_USER}")
        if kind in (DELETE, DELETE_TREE, MOVE) and any(is_commit_hook(file, self.root) for file in matches(path)):
            yield Refusal("commit-hooks", f"`{command}` would remove the repository's hooks. {ASK_USER}", asks=True)
        if kind == REPLACE and _empties_its_input(command, word):
            way_on = "Write to another file, and move that over it."
            yield Refusal("delete", f"`{command}` would empty {word} before it is read. {way_on}")
        if kind in (WRITE, REPLACE, APPEND) and is_disk(path):
            yield Refusal("disk", f"This would write straight to the disk {path}. {ASK_USER}")

    def has_saved_changes(self, command: Command, folder: str) -> bool:
        """Whether the script has copied the folder, or has saved each changed file in it."""
        if self.earlier.have_copied(folder):
            return True
        has_saved_any = self.earlier.saves or self.earlier.git_calls
        if not has_saved_any or not Path(folder).is_relative_to(self.root) or os.path.exists(f"{folder}/.git"):
            return False
        changed = list(filter(os.path.lexists, self.losses.changed_files.lacking(folder)))
        return bool(changed) and all(self.losses.is_saved(command, file, folder) for file in changed)

    def changes(self, command: Command, kind: str, path: str, is_named: bool) -> Iterator[Refusal]:
        from agnostic_ai.guards.rules.edits import edit_refusals

        for match in _changed_files(kind, path):
            yield from self.originals.refusals(Path(match), kind)
            yield from edit_refusals(self.event, command, Path(match), kind)
            yield from self.losses.refusals(command, kind, match, is_named=is_named and match == path)

    @cached_property
    def losses(self) -> "Losses":
        from agnostic_ai.guards.rules.losses import Losses

        return Losses(self.event, self.earlier)

    @cached_property
    def originals(self) -> "Originals":
        from agnostic_ai.guards.rules.originals import Originals

        return Originals(self.event)

    @cached_property
    def saves(self) -> "Saves":
        from agnostic_ai.guards.rules.saves import Saves

        return Saves(self.earlier.saves, self.root)


def _reads_other_version(command: Command, path: str) -> bool:
    """To write back what `git show` prints is no edit. If it goes straight into the file, git's rules judge it."""
    if command.name != "git" or "diff" in command.arguments:
        return False
    return all(command.path(word) != path for _, word in command.redirects)


def _empties_its_input(command: Command, word: str) -> bool:
    """Whether the command is like `sort notes > notes`, or ends a pipe like `cat notes | sort > notes`."""
    path = command.path(word)
    opens_at_once = (">", word) in command.redirects or command.name == "tee"
    if not opens_at_once or not os.path.isfile(path):
        return False
    return any(path in read_paths(reader) for reader in (command, *command.beside))


def _changed_files(kind: str, path: str) -> list[str]:
    if SOME not in path or kind not in (DELETE, DELETE_TREE):
        return matches(path)
    from itertools import islice

    from agnostic_ai.guards.files.lone_files import picked_by_find

    return list(islice(picked_by_find(path), MAX_MATCHES))


def matches(path: str) -> list[str]:
    """The files that a glob names now. With none, the name that it is plainly after: `.env` for `.env*`."""
    if not any(mark in path for mark in "*?["):
        return [path]
    from agnostic_ai.guards.files.copies import glob_matches

    found = glob_matches(path)
    if found and SOME not in path:
        return found
    folder, name = os.path.split(path)
    if name == "*" and folder.endswith(".aws"):
        name = "credentials"
    elif name.startswith((".e", ".[e")) and fnmatchcase(".env", name):
        name = ".env"
    return [*found, os.path.join(folder, name.rstrip("*").replace("*", "x") or "x")]
