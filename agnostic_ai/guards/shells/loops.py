"""The rounds in which a `for` loop is followed, and the counters that change between them."""

from __future__ import annotations

import os
import re
from itertools import islice
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import NOT_EMPTY, UNKNOWN, is_known
from agnostic_ai.guards.shells.words import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from agnostic_ai.guards.shells.shell import Walk

MAX_ROUNDS = 8  # A loop with more items is not followed round by round.
MAX_BEFORE_ROUNDS = 64  # Nor is a loop that comes after this many commands, so that nested loops stay quick.
_MAKES_NAME = r"\$\{\w+[%#/]|\bbasename\b|\$\(echo\b"


def loop_output(walk: Walk, loop: Node, stdin: str) -> str:
    name, body = text_of(loop.named_children[0]), loop.named_children[-1:]
    output = ""
    forget_counters(walk, text_of(body[0]))
    for values in _rounds(walk, loop):
        walk.variables[name] = values
        first = len(walk.commands)
        output += walk.each(body, stdin)
        if len(values) == 1 and "*" in values[0]:
            for command in walk.commands[first:]:
                command.is_repeated = True
    return output


def forget_counters(walk: Walk, body: str) -> None:
    """A number that the loop changes, as by `i++`, differs in each round."""
    for name, values in walk.variables.items():
        if len(values) == 1 and values[0].isdecimal():
            variable = re.escape(name)
            if re.search(rf"(?i){variable} ?(\+\+|--|[-+]?=)|(\+\+|--){variable}", body):
                walk.variables[name] = [NOT_EMPTY]


def _rounds(walk: Walk, loop: Node) -> list[list[str]]:
    """A short loop has a round for each item. A long one has one round, with all its items in the variable."""
    items = _items(walk, loop) or [UNKNOWN]
    if len(items) > MAX_ROUNDS or len(walk.commands) >= MAX_BEFORE_ROUNDS:
        return [items]
    if re.search(_MAKES_NAME, text_of(loop)) and not walk.scope.is_remote:
        items = [*_first_matches(items, walk.cwd), *items]
    return [[item] for item in items]


def _items(walk: Walk, loop: Node) -> list[str]:
    if listed := loop.children_by_field_name("value"):
        return [word for item in listed for word in walk.expand.words(item)]
    return walk.scope.parameters()[1:]


def _first_matches(items: list[str], folder: str) -> list[str]:
    """No name can be made from a glob, so the first files that it names get rounds of their own."""
    from glob import iglob

    globs = [item for item in items if "*" in item and item.isprintable()]
    if not is_known(folder) or not os.path.isdir(folder):
        return []
    matches = (match for pattern in globs for match in iglob(pattern, root_dir=folder))
    return sorted(match.replace(os.sep, "/") for match in islice(matches, MAX_ROUNDS))
