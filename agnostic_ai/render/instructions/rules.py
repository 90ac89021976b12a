"""A rule: when it applies, and its forms as a file and as a section."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.model.context import Context
from agnostic_ai.model.globs import EVERY_FILE
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Rules, Target
from agnostic_ai.model.values import Rule
from agnostic_ai.native.generated_text import applies_to, section_title
from agnostic_ai.native.rule_files import takes_on_request
from agnostic_ai.render.fields import summary
from agnostic_ai.source.checks import scope_of

_PATTERN_FIELDS = ("globs", "paths", "applyTo")
RULE_FIELDS = ("name", "description", "tags", "globs", "paths", "applyTo", "alwaysApply", "load", "scope")


def rule_for(ctx: Context, spec: Spec, target: Target) -> Rule:
    """The same as `read_rule`, but read once for all the targets that have no block of their own in the spec."""
    name = target.name if spec.native(target.name) else ""
    key = spec.kind, spec.name, name
    if key not in ctx.rules:
        ctx.rules[key] = read_rule(spec, name)
    return ctx.rules[key]


def read_rule(spec: Spec, target: str) -> Rule:
    fields = spec.fields_for(target)
    if fields.get("load") == "manual":
        return Rule("", on_request=True)
    if fields.get("load") == "on-request":
        return Rule(fields.get("description") or summary(spec, spec.body), on_request=True)
    return _stated_rule(spec, target, fields)


def stated_rule(spec: Spec, target: str) -> Rule:
    """When the rule applies by its patterns, scope and `alwaysApply`, which `load` can overrule."""
    return _stated_rule(spec, target, spec.fields_for(target))


def _stated_rule(spec: Spec, target: str, fields: Mapping[str, Any]) -> Rule:
    description = fields.get("description", "")
    scope = scope_of(spec, fields)
    globs = _globs(fields, spec.native(target))
    if scope:
        return Rule(description, tuple(dict.fromkeys([f"{scope}/**", *globs])), scope)
    if fields.get("alwaysApply") or not EVERY_FILE.isdisjoint(globs):
        return Rule(description)
    if globs:
        return Rule(description, tuple(dict.fromkeys(globs)))
    return Rule(description, on_request=fields.get("alwaysApply") is False)


def _globs(fields: Mapping[str, Any], native: Mapping[str, Any]) -> list[str]:
    # These are three names for one field, so any of them in the target's own block replaces them all.
    keys = [key for key in _PATTERN_FIELDS if key in native] or _PATTERN_FIELDS
    globs = []
    for pattern in (pattern for key in keys for pattern in fields.get(key, ())):
        glob = pattern.strip("\"'").removeprefix("./")
        if glob.endswith("/"):
            glob += "**"
        if glob:
            globs.append(glob)
    return globs


def rules_folder(ctx: Context, target: Target, rule: Rule) -> str | None:
    """The target's own folder for this rule. None if it has none, or if a file there would lose the condition."""
    if target.rules is None or target.rules.ignores_conditions:
        return None
    if rule.on_request and not takes_on_request(target.rules, rule):
        return None
    if ctx.is_global and rule.is_always and target.instructions and target.instructions.at.user:
        return None  # At user level, always-on rules stay with the instructions.
    folder = ctx.path(target, target.rules.at, "rules-dir")
    if folder in ctx.kept_files(target):
        return None  # An older instruction file has the folder's name, as `.clinerules` does.
    if folder and rule.on_request:
        readers = folder_readers(ctx, folder, target.rules)
        if not all(takes_on_request(rules, rule) for _, rules in readers):
            return None
    return folder


def folder_readers(ctx: Context, folder: str, like: Rules) -> Iterator[tuple[Target, Rules]]:
    """The targets that load the same rule files from this folder. A link can make them several."""
    for target in ctx.targets:
        rules = target.rules
        if rules and rules.suffix == like.suffix and ctx.path(target, rules.at, "rules-dir") == folder:
            yield target, rules


def paths_frontmatter(rule: Rule) -> Json:
    """Claude's form, which others have copied."""
    return {"description": rule.description or None, "paths": list(rule.globs) or None}


def mdc_frontmatter(rule: Rule) -> Json:
    """Cursor's form, which others have copied."""
    return {"description": rule.description or None, "globs": rule.joined_globs or None, "alwaysApply": rule.is_always}


def trigger_frontmatter(rule: Rule, globs: str | list[str]) -> Json:
    """Windsurf's form, which others have copied."""
    if rule.globs:
        trigger = "glob"
    elif rule.is_manual:
        trigger = "manual"
    elif rule.on_request:
        trigger = "model_decision"
    else:
        trigger = "always_on"
    return {"trigger": trigger, "description": rule.description or None, "globs": globs or None}


def section(name: str, rule: Rule, body: str, states_globs: bool) -> str:
    """The rule under `## Rules` in an instruction file."""
    parts = [section_title(name)]
    if states_globs and rule.globs:
        parts.append(applies_to(rule.globs))
    return "\n\n".join([*parts, _demoted(body)])


def _demoted(body: str) -> str:
    """The body with its headings pushed below the section's title."""
    if "#" not in body:
        return body
    lines = body.split("\n")
    levels = {
        index: len(found[1])
        for index, is_prose in enumerate(outside_code(lines))
        if is_prose and lines[index][:1] == "#" and (found := re.match(r"(#{1,6})\s", lines[index]))
    }
    shift = max(0, 4 - min(levels.values(), default=4))
    for index, level in levels.items():
        lines[index] = "#" * min(6, level + shift) + lines[index][level:]
    return "\n".join(lines)
