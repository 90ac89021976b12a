"""The plain part of Task's templates: variables, strings and `default`. Anything else is known only to a run."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from agnostic_ai.guards.command import UNKNOWN
from agnostic_ai.guards.scripts.fields import table
from agnostic_ai.guards.scripts.script import MAX_VALUE


def has_branches(template: str) -> bool:
    return bool(re.search(r"\{\{-?\s*(?:if|range|with)\b", template))


def expanded(template: str, known: Mapping[str, str]) -> str:
    if "{{" not in template:  # This spares the hook compiling the patterns.
        return template
    if has_branches(template):
        return UNKNOWN
    return re.sub(r"\{\{-?(.*?)-?\}\}", lambda action: _value(action[1], known), template)


def with_variables(known: Mapping[str, str], declared: Any) -> dict[str, str]:
    """The known variables and those of a `vars` field, each of which may use the ones before it."""
    variables = dict(known)
    for name, template in table(declared).items():
        value = UNKNOWN
        if isinstance(template, str | int | float):
            value = expanded(str(template), variables)
        variables[name] = value if len(value) <= MAX_VALUE else UNKNOWN
    return variables


def _value(action: str, known: Mapping[str, str]) -> str:
    match re.findall(r'"[^"]*"|\||[^\s|]+', action):
        case [operand]:
            return _operand(operand, known, unset=UNKNOWN)
        case ["index", ".MATCH", number]:
            return known.get(f"MATCH {number}", UNKNOWN)
        case [operand, "|", "default", fallback] | ["default", fallback, operand]:
            return _operand(operand, known, unset="") or _operand(fallback, known, unset=UNKNOWN)
    return UNKNOWN


def _operand(word: str, known: Mapping[str, str], unset: str) -> str:
    if word.startswith('"'):
        return word.strip('"')
    if word.startswith("."):
        return known.get(word[1:], unset)
    return UNKNOWN
