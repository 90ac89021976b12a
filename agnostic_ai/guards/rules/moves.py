"""What a deletion takes when an earlier command has moved files there, as in `mv src old && rm -r old`."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.effects import DELETE, DELETE_TREE, Effect, moved_files

if TYPE_CHECKING:
    from agnostic_ai.guards.rules.file_rules import EarlierSteps


class _Move(NamedTuple):
    original: str  # The disk still has the files here. The path may be a glob.
    place: PurePath


class Moves:
    """A move is forgotten once another command names its new place, since that command may save the files."""

    def __init__(self, earlier: EarlierSteps) -> None:
        self.earlier = earlier
        self.moves: list[_Move] = []

    def follow(self, command: Command, effects: list[Effect]) -> list[Effect]:
        """The command's deletions of moved files, by their old paths."""
        taken: list[Effect] = []
        for kind, word in effects:
            taken += [(kind, move.original) for move in self.moves if _deletes(kind, command.path(word), move.place)]
        for _, original in taken:  # The other rules count a move as a copy.
            self.earlier.copied.difference_update([path for path in self.earlier.copied if _is_named(path, original)])
        self.moves = [move for move in self.moves if not _may_save(command, move.place)]
        for source, arrival in moved_files(command):
            if not self.earlier.have_copied(command.path(source)):
                self.moves.append(_Move(command.path(source), PurePath(command.path(arrival))))
        return taken


def _deletes(kind: str, pattern: str, place: PurePath) -> bool:
    if kind == DELETE_TREE:
        return any(_is_named(path, pattern) for path in (place, *place.parents))
    return kind == DELETE and _is_named(place, pattern)


def _is_named(path: str | PurePath, pattern: str) -> bool:
    return PurePath(path) == PurePath(pattern) or PurePath(path).match(pattern)


def _may_save(command: Command, place: PurePath) -> bool:
    if command.words[:2] == ["git", "add"]:
        return True
    if command.name in ("cd", "mkdir", "ls", "echo"):
        return False
    words = command.arguments_and_redirects
    if command.name == "mv":  # Another file may join the first in a folder.
        words = command.arguments[:-1]
    # Inline code may have the name anywhere in its text.
    return any(place.name in word or _overlap(PurePath(command.path(word)), place) for word in words)


def _overlap(named: PurePath, place: PurePath) -> bool:
    if "*" in named.name:
        named = named.parent
    return named.is_relative_to(place) or place.is_relative_to(named)
