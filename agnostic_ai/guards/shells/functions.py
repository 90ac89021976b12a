"""A script's own functions. Each is followed where it is called, since only there are its parameters known."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Generic, TypeVar

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.shells.words import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from agnostic_ai.guards.shells.shell import Walk

MAX_CALLS = 16  # This many calls may lie within each other.
MAX_COMMANDS = 3000  # After this many commands, a function is no longer followed.

Body = TypeVar("Body")


class Definitions(Generic[Body]):
    """The functions that a script has defined, in any shell: which are running, and which no call has reached."""

    def __init__(self) -> None:
        self._bodies: dict[str, Body] = {}
        self._running: list[str] = []
        self._unreached: list[Body] = []

    def add(self, name: str, body: Body) -> None:
        self._bodies[name] = body
        self._unreached.append(body)

    def follows(self, name: str, commands_so_far: list[Command]) -> bool:
        """A function that calls itself is followed once."""
        if name not in self._bodies or name in self._running:
            return False
        return len(self._running) < MAX_CALLS and len(commands_so_far) < MAX_COMMANDS

    @contextmanager
    def call(self, name: str) -> Iterator[Body]:
        body = self._bodies[name]
        if body in self._unreached:
            self._unreached.remove(body)
        self._running.append(name)
        yield body
        self._running.pop()

    def unreached(self) -> Iterator[Body]:
        """Something that the guard does not see may still call these. Following one may reach or define others."""
        while self._unreached:
            yield self._unreached.pop(0)


class Functions:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.defined: Definitions[Node] = Definitions()

    def define(self, node: Node) -> None:
        if body := node.child_by_field_name("body"):
            self.defined.add(text_of(node.named_children[0]), body)

    def follows(self, command: Command) -> bool:
        return self.defined.follows("".join(command.words[:1]), self.walk.commands)

    def output(self, call: Command) -> str:
        with self.defined.call(call.words[0]) as body, self.walk.scope.function(call.marked_words[1:]):
            return self.walk.node(body, call.stdin + call.stdin_marks)

    def output_of_unfollowed(self) -> str:
        output = ""
        for body in self.defined.unreached():
            with self.walk.subshell():
                output += self.walk.node(body, "")
        return output
