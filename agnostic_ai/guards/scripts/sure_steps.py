"""The commands that a script is sure to reach.

A command line is judged with all its branches. A script may serve many purposes, so that would cry wolf.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import Command, without_marks
from agnostic_ai.guards.scripts.branches import case_item, chain_steps, if_branch
from agnostic_ai.guards.scripts.script import Script
from agnostic_ai.guards.shells.shell import Walk

if TYPE_CHECKING:
    from tree_sitter import Node


def sure_steps(script: Script) -> list[Command]:
    walk = _SureWalk(script.runner.cwd)
    text = without_marks(script.text)
    try:
        walk.flow.show(walk.program(script.runner, text, [script.file, *script.arguments]))
    except RecursionError:
        return []
    return walk.commands


class _SureWalk(Walk):
    def compound(self, node: Node, stdin: str) -> str:
        if node.type == "if_statement":
            conditions = [part for part in node.children_by_field_name("condition") if part.is_named]
            return self.each(conditions, stdin) + self.each(if_branch(node, conditions, self.expand), stdin)
        if node.type == "case_statement":
            return self.each(case_item(node, self.expand), stdin)
        return super().compound(node, stdin)

    def steps(self, parts: list[Node]) -> Iterator[Node]:
        first = len(self.commands)
        yield from chain_steps(parts, self.expand)
        if any(part.type == "||" for part in parts):  # That step is not followed, and it may well end the script.
            self.folders.take_failure(first)
