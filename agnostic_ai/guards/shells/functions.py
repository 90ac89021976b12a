"""A script's own functions. Each is followed where it is called, since only there are its parameters known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.shells.words import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from agnostic_ai.guards.shells.shell import Walk

MAX_CALLS = 16  # This many calls may lie within each other.
MAX_COMMANDS = 3000  # After this many commands, a function is no longer followed.


class Functions:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.bodies: dict[str, Node] = {}
        self.running: list[str] = []
        self.unfollowed: list[Node] = []  # No call has reached these bodies.

    def define(self, node: Node) -> None:
        if body := node.child_by_field_name("body"):
            self.bodies[text_of(node.named_children[0])] = body
            self.unfollowed.append(body)

    def follows(self, command: Command) -> bool:
        """A function that calls itself is followed once."""
        name = "".join(command.words[:1])
        if name not in self.bodies or name in self.running:
            return False
        return len(self.running) < MAX_CALLS and len(self.walk.commands) < MAX_COMMANDS

    def output(self, call: Command) -> str:
        name = call.words[0]
        body = self.bodies[name]
        if body in self.unfollowed:
            self.unfollowed.remove(body)
        self.running.append(name)
        with self.walk.scope.function(call.marked_words[1:]):
            output = self.walk.node(body, call.stdin + call.stdin_marks)
        self.running.pop()
        return output

    def output_of_unfollowed(self) -> str:
        """Something that the guard does not see may still call these."""
        output = ""
        while self.unfollowed:
            with self.walk.subshell():
                output += self.walk.node(self.unfollowed.pop(0), "")
        return output
