"""The commands that a script is sure to reach.

A command line is judged with all its branches. A script may serve many purposes, so that would cry wolf.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import UNKNOWN, Command, without_marks
from agnostic_ai.guards.scripts.branches import case_item, chain_steps, if_branch
from agnostic_ai.guards.scripts.script import Script
from agnostic_ai.guards.shells.shell import MAX_NESTING, Walk
from agnostic_ai.guards.shells.words import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

MAX_COMMANDS = 3000  # After this many commands, the script's functions are no longer followed.


def sure_steps(script: Script) -> list[Command]:
    walk = _SureWalk(script.runner.cwd)
    text = without_marks(script.text)
    try:
        walk.flow.show(walk.program(script.runner, text, [script.file, *script.arguments]))
    except RecursionError:
        return []
    return walk.commands


class _SureWalk(Walk):
    def __init__(self, cwd: str) -> None:
        super().__init__(cwd)
        self.functions: dict[str, Node] = {}

    def compound(self, node: Node, stdin: str) -> str:
        if node.type == "function_definition":
            if body := node.child_by_field_name("body"):
                self.functions[text_of(node.named_children[0])] = body
            return ""
        if node.type == "if_statement":
            conditions = [part for part in node.children_by_field_name("condition") if part.is_named]
            return self.each(conditions, stdin) + self.each(if_branch(node, conditions, self.expand), stdin)
        if node.type == "case_statement":
            return self.each(case_item(node, self.expand), stdin)
        return super().compound(node, stdin)

    def steps(self, parts: list[Node]) -> Iterator[Node]:
        return chain_steps(parts, self.expand)

    def output(self, command: Command) -> str:
        if command.words == ["shift"]:
            file, *arguments = self.parameters()
            self.set_parameters([file, *arguments[1:]])
            return ""
        if command.words and command.words[0] in self.functions:
            return self.function(command)
        return super().output(command)

    def parameters(self) -> list[str]:
        """The values of `$0`, `$1` and so on."""
        return [self.expand.variable("0")[0], *self.variables.get("@", [])]

    def function(self, call: Command) -> str:
        if self.depth >= MAX_NESTING or len(self.commands) >= MAX_COMMANDS:
            return UNKNOWN
        name = call.words[0]
        callers_parameters = self.parameters()
        body = self.functions.pop(name)  # A function that calls itself is followed once.
        self.depth += 1
        self.set_parameters([callers_parameters[0], *call.arguments])
        output = self.node(body, call.stdin)
        self.set_parameters(callers_parameters)
        self.depth -= 1
        self.functions[name] = body
        return output
