"""The copies that a call makes, and what is lost if the same call destroys one, as in `mv src old && rm -r old`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from agnostic_ai.guards.command import POSSIBLE_FOLDER, UNKNOWN, Command, is_within, names
from agnostic_ai.guards.effects import COPIERS, DELETE, DELETE_TREE, READ, READ_TREE, REPLACE, Effect, copy_options
from agnostic_ai.guards.files.transfers import (
    Transfer,
    all_transfers,
    clashes,
    is_one_file,
    keeps,
    left_out,
    spares_what_is_there,
    transfers,
    will_fail,
)

_RESTORE_NOTHING = names("cd mkdir ls echo du wc stat file chmod test rm basename dirname printf")


class Harm(NamedTuple):
    command: Command
    effect: Effect


class Undone(NamedTuple):
    """The only copy of a file goes, so what the call did to the file itself is a loss after all."""

    place: str
    harm: Harm
    is_named: bool


class Save:
    """One copy of a file or a folder."""

    def __init__(self, command: Command, transfer: Transfer, is_named: bool) -> None:
        self.command = command
        self.original = transfer.original
        self.place = transfer.place
        self.is_named = is_named  # The command spells out the original, with no glob or list.
        self.left_out = left_out(command, transfer.original)
        self.is_followed = transfer.place != UNKNOWN  # This ends once a later command may have taken the files.
        self.harms: list[Harm] = []  # These befell the original later, and passed because of this copy.
        if _moves(command):
            self.harms.append(Harm(command, (DELETE_TREE, transfer.original)))

    def holds(self, file: str) -> bool:
        return is_within(file, self.original) and not any(is_within(file, path) for path in self.left_out)


class Saves:
    """The copies of one tool call. One is trusted for good once another command names it, as that may restore it."""

    def __init__(self, saves: list[Save], root: str) -> None:
        self.saves = saves
        self.root = root
        self.doubtful: list[Save] = []  # These count only for a command that waits for their success.

    def add(self, command: Command, word: str) -> None:
        """The command copies, moves, packs or sends what the word names."""
        is_doubtful = will_fail(command, self.root)
        for transfer in transfers(command, word, self.root):
            save = Save(command, transfer, is_named=transfer.original == command.path(word))
            if is_doubtful:
                self.doubtful.append(save)
            elif keeps(command, transfer, self.root):
                self.saves.append(save)

    def follow(self, command: Command, effects: list[Effect]) -> list[Undone]:
        """What is lost by the copies that the command destroys. This comes before its own effects are judged."""
        self.saves += [save for save in self.doubtful if command.needs_success_of(save.command)]
        self.doubtful = [save for save in self.doubtful if save not in self.saves]
        drops = list(_drops(command, effects))
        destroyed = [save for save in self.saves if save.is_followed and _destroys(command, drops, save)]
        if command.name == "git":
            from agnostic_ai.guards.rules.git_commands import GitCall
            from agnostic_ai.guards.rules.git_wipes import discarded_paths, wiped_places

            call = GitCall(command)
            drops += [(REPLACE, path) for path in discarded_paths(call)]
            wiped = wiped_places(call, [save.place for save in self.saves if save.is_followed])
            destroyed += [save for save in self.saves if save.place in wiped]
        self.saves[:] = [save for save in self.saves if save not in destroyed]
        undone = [Undone(save.place, harm, save.is_named) for save in destroyed for harm in save.harms]
        self._carry_on(command, drops)
        return [*undone, *self._overwritten_in_turn(command)]

    def _carry_on(self, command: Command, drops: list[Effect]) -> None:
        """Note what the command does to the originals, and where it leaves the copies that remain."""
        moves: dict[str, str] = {}
        if command.name == "mv":
            moves.update(all_transfers(command, self.root))
        words = _words_that_may_restore(command)
        for save in self.saves:
            save.harms += [Harm(command, effect) for effect in _effects_on(save.original, drops)]
            if save.place in moves:
                save.place = moves[save.place]
            elif save.is_followed and any(_mentions(command, word, save.place) for word in words):
                save.is_followed = False

    def _overwritten_in_turn(self, command: Command) -> Iterator[Undone]:
        """The files that one `mv`, or its rounds in a loop, moves onto the same name."""
        if command.name != "mv" or spares_what_is_there(command) or will_fail(command, self.root):
            return
        for clash in clashes(command, self.root):
            if not _may_be_folder(command, clash.place):
                yield Undone(clash.place, Harm(command, (DELETE, clash.original)), is_named=False)


def _moves(command: Command) -> bool:
    return command.name == "mv" or (command.name == "rsync" and "--remove-source-files" in command.arguments)


def _drops(command: Command, effects: list[Effect]) -> Iterator[Effect]:
    """What the command deletes or overwrites, by whole paths. To write back a file that it reads is an edit."""
    read = {command.path(word) for kind, word in effects if kind in (READ, READ_TREE)}
    for kind, word in effects:
        path = command.path(word)
        if kind in (DELETE, DELETE_TREE) or (kind == REPLACE and path not in read):
            yield kind, path


def _effects_on(original: str, drops: list[Effect]) -> Iterator[Effect]:
    for kind, path in drops:
        if is_within(path, original):
            yield kind, path
        elif _deletes(kind, path, original) or (kind == REPLACE and is_within(original, path)):
            yield kind, original


def _destroys(command: Command, drops: list[Effect], save: Save) -> bool:
    if (REPLACE, save.place) in drops and is_one_file(save.place) and os.path.isfile(save.original):
        return not _may_be_folder(command, save.place) and not _repeats(command, save)
    return any(_deletes(kind, path, save.place) for kind, path in drops)


def _repeats(command: Command, save: Save) -> bool:
    """Whether the command copies the same original again, and that has not been overwritten since."""
    if command.name not in COPIERS or any(harm.effect[0] == REPLACE for harm in save.harms):
        return False
    return any(_is_named(save.original, command.path(word)) for word in copy_options(command).operands[:-1])


def _may_be_folder(command: Command, place: str) -> bool:
    return command.destination == POSSIBLE_FOLDER and command.path(copy_options(command).operands[-1]) == place


def _deletes(kind: str, pattern: str, path: str) -> bool:
    if kind == DELETE_TREE and "*" not in pattern:
        return is_within(path, pattern)
    if kind == DELETE_TREE:
        return any(_is_named(str(each), pattern) for each in (path, *PurePath(path).parents))
    return kind == DELETE and _is_named(path, pattern)


def _is_named(path: str, pattern: str) -> bool:
    return path == pattern or ("*" in pattern and PurePath(path).match(pattern))


def _words_that_may_restore(command: Command) -> list[str]:
    """The command may take files back from a copy that one of these words names."""
    if command.name in _RESTORE_NOTHING:
        return []
    if command.name in COPIERS:  # Another file may join the first in a folder.
        return copy_options(command).operands[:-1]
    if command.name == "git" and command.arguments[:1] in (["add"], ["stash"]):
        return ["."]
    if command.name == "git" and command.arguments[:1] in (["checkout"], ["restore"], ["clean"]):
        return []
    return command.arguments_and_redirects


def _mentions(command: Command, word: str, place: str) -> bool:
    if os.path.basename(place) in word:  # Inline code may have the name anywhere in its text.
        return True
    named = command.path(word)
    if "*" in os.path.basename(named):
        named = os.path.dirname(named)
    return is_within(named, place) or is_within(place, named)
