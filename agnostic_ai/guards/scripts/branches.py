"""Which way a shell script goes at `&&`, `||`, `if` and `case`, where that can be told without running it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import Command, is_known
from agnostic_ai.guards.shells.words import Expander, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_FILE_TESTS = {"-e": os.path.exists, "-f": os.path.isfile, "-d": os.path.isdir}


def chain_steps(parts: Sequence[Node], expand: Expander) -> Iterator[Node]:
    """The commands of a chain that are sure to run. Any but a test is taken to succeed."""
    operator = ""
    succeeds: bool | None = True
    for part in parts:
        if not part.is_named:
            operator = part.type
        elif operator == "||" and succeeds is not False:
            succeeds = True  # This step may not run, but the chain goes on either way.
        elif operator != "&&" or succeeds:
            yield part
            succeeds = True
            if text_of(part).startswith(("[", "test ", "! ")):
                succeeds = _outcome(part, expand)


def if_branch(statement: Node, conditions: Sequence[Node], expand: Expander) -> list[Node]:
    """The commands that the conditions are known to choose. There are none if that cannot be told."""
    outcome = None
    if conditions:
        outcome = _outcome(conditions[-1], expand)
    parts = [part for part in statement.named_children if part not in conditions]
    others = [part for part in parts if part.type in ("elif_clause", "else_clause")]
    if outcome:
        return [part for part in parts if part not in others]
    if outcome is False and len(others) == 1 and others[0].type == "else_clause":
        return others
    return []


def case_item(statement: Node, expand: Expander) -> list[Node]:
    """The one item that the subject is known to choose. There is none if that cannot be told."""
    subject, *items = statement.named_children
    values = expand.values(subject)
    if len(values) != 1 or not is_known(values[0]):
        return []
    for item in items:
        patterns = (text_of(pattern).strip("\"'") for pattern in item.children_by_field_name("value"))
        if any(fnmatchcase(values[0], pattern) for pattern in patterns):
            return [item]
    return []


def _outcome(test: Node, expand: Expander) -> bool | None:
    """The result of one test for a file or for equal texts, as things stand now. None for any other condition."""
    if test.type != "test_command" or len(test.named_children) != 1 or "$(" in text_of(test):
        return None
    parts = test.named_children[0].children
    if len(parts) == 2 and text_of(parts[0]) in _FILE_TESTS:
        paths = map(Command([], expand.variable("PWD")[0]).path, expand.words(parts[1]))
        if any(map(_FILE_TESTS[text_of(parts[0])], paths)):
            return True
        return None  # An earlier step may make the file.
    if len(parts) == 3 and text_of(parts[1]) in ("=", "==", "!="):
        sides = [*expand.values(parts[0]), *expand.values(parts[2])]
        if len(sides) == 2 and is_known("".join(sides)) and "*" not in sides[1]:
            return (sides[0] == sides[1]) == (text_of(parts[1]) != "!=")
    return None
