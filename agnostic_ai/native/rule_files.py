"""Reads when a rule applies from the frontmatter of a harness's rule file."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from agnostic_ai.model.globs import EVERY_FILE, split_list
from agnostic_ai.model.target import Rules
from agnostic_ai.model.values import Rule
from agnostic_ai.native.generated_text import split_stated_globs

GLOB_KEYS = ("globs", "paths", "applyTo", "fileMatchPattern", "glob")
MODE_KEYS = ("trigger", "inclusion", "type", "apply")
CONDITION_KEYS = (*GLOB_KEYS, *MODE_KEYS, "alwaysApply")
_BY_MODEL = r"(?i)auto|(by.)?model.decision|agent.requested"
_BY_USER = r"(?i)manual(ly)?"


def as_list(value: Any) -> list[str]:
    """A list, a comma-separated string or nothing, as a list."""
    if value is None:
        return []
    items = value if isinstance(value, list) else [value]
    return [part for item in items for part in split_list(str(item))]


def is_same_value(native: Any, written: Any) -> bool:
    """`a, b`, `a b` and a list of the two are one value."""
    if native == written or written is None or isinstance(native, dict) or isinstance(written, dict):
        return bool(native == written)
    return " ".join(as_list(native)) == " ".join(as_list(written))


def read_native_rule(rules: Rules, fields: Mapping[str, Any]) -> Rule:
    """The rule that these fields describe. A manual rule has no description, whatever its file says."""
    description = str(fields.get("description") or "")
    globs = [glob for key in GLOB_KEYS for glob in as_list(fields.get(key))]
    if not globs:
        description, globs = split_stated_globs(description)
    modes = [str(fields[key]) for key in MODE_KEYS if key in fields]
    # People also write the flag in quotes.
    always_apply = str(fields.get("alwaysApply")).lower()

    if always_apply == "true" or any(mode.startswith("always") for mode in modes):
        return Rule(description)
    if any(re.fullmatch(_BY_USER, mode) for mode in modes):
        return Rule("", on_request=True)
    if not EVERY_FILE.isdisjoint(globs):
        return Rule(description)
    if globs:
        return Rule(description, tuple(globs))
    if always_apply == "false" or any(re.fullmatch(_BY_MODEL, mode) for mode in modes):
        return Rule(description, on_request=True)
    return Rule(description, on_request=_is_on_request_by_default(rules, fields))


def _is_on_request_by_default(rules: Rules, fields: Mapping[str, Any]) -> bool:
    if rules.unmarked == "on request if described":
        return bool(fields.get("description"))
    return rules.unmarked == "on request"


def loads_at_start(rules: Rules, fields: Mapping[str, Any]) -> bool:
    if rules.ignores_conditions:
        return True
    rule = read_native_rule(rules, fields)
    if rule.on_request:
        return not takes_on_request(rules, rule)
    return not rule.globs


def can_mark_on_request(rules: Rules, rule: Rule) -> bool:
    """Whether the harness's frontmatter tells this rule from one that always applies."""
    return rules.frontmatter(rule) != rules.frontmatter(rule._replace(on_request=False))


def takes_on_request(rules: Rules, rule: Rule) -> bool:
    """Whether every reader of the harness's rules folder waits until this rule is asked for."""
    return can_mark_on_request(rules, rule) and rules.unmarked != "on request if described"


def package_of(rules: Rules, path: str) -> str:
    """The subfolder whose own rules folder holds the file, or '' for the root's."""
    package, found, _ = path.partition(f"/{rules.at.project}/")
    return package if found else ""


def inside_package(rule: Rule, package: str) -> Rule:
    """The rule as a file in the package's own rules folder states it: its patterns start at the package."""
    if not package:
        return rule
    globs = tuple(glob.removeprefix(f"{package}/") for glob in rule.globs)
    if not EVERY_FILE.isdisjoint(globs):
        globs = ()
    return rule._replace(globs=globs, scope="")
