"""What is left of a folder's listing after a `Where-Object` that tests the files' names."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import SOME, WALKED, Command, marks_in, without_marks
from agnostic_ai.guards.rules.flow import Flow
from agnostic_ai.guards.shells.powershell.parameters import Argument, items_of
from agnostic_ai.guards.shells.powershell.searches import conditions_in

_PROPERTY = r"(?:\$(?:_|psitem)\.)?(name|extension)\s*"
_TEXTS = r"@?\(?\s*'\d+'(?:\s*,\s*'\d+')*\s*\)?"
_PICKS = rf"(?i){_PROPERTY}-(eq|like|in)\s*{_TEXTS}"
_LEAVES_OUT = rf"(?i){_PROPERTY}-(ne|notlike|notin)\s*{_TEXTS}"


def as_condition(arguments: list[Argument]) -> tuple[str, list[str]]:
    """The outline and the strings of the block that means the same as `Where-Object Name -eq a`."""
    if len(arguments) != 3:
        return "", []
    start = " ".join([*arguments[0], *arguments[1]])
    return f"{start} '0'", arguments[2]


def narrowed(items: list[str], piped: list[str], flow: Flow, outline: str, strings: list[str]) -> list[str]:
    """`items` are what the filter gives as a search. They stand unless it comes straight after a listing."""
    marks = marks_in("".join(items[:1]))
    if len(marks) == 2 and (kept := _kept_paths(piped, flow.source(marks[0]), outline, strings)):
        return items_of(WALKED + "\n".join(kept) + marks)
    return items


def _kept_paths(items: list[str], find: Command, outline: str, strings: list[str]) -> list[str]:
    """`find` made the listing. The result is empty unless the condition is a plain test of names."""
    paths = [without_marks(item).removeprefix(WALKED) for item in items]
    if find.name != "find" or not all(os.path.basename(path) == "*" for path in paths):
        return []
    conditions = conditions_in(outline)
    if all(re.fullmatch(_LEAVES_OUT, condition) for condition in conditions):
        return paths  # All but a few files are as good as all.
    picking = re.fullmatch(_PICKS, conditions[0])
    if picking is None or len(conditions) > 1 or marks_in("".join(strings)):
        return []
    start = "*" if picking[1].lower() == "extension" else ""
    between = [] if "-maxdepth" in find.arguments else [SOME]
    return [os.path.join(os.path.dirname(path), *between, start + text) for path in paths for text in strings]
