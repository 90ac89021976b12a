"""A script's own functions. Each is followed where it is called, since only there are its parameters known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.shells.definitions import Definitions
from agnostic_ai.guards.shells.words import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from agnostic_ai.guards.shells.shell import Walk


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
