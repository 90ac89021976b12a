"""A rule: when it applies, and its forms as a file and as a section."""

from __future__ import annotations

import re

from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json
from agnostic_ai.model.values import Rule
from agnostic_ai.source.checks import scope_of

_PATTERN_FIELDS = ("globs", "paths", "applyTo")
RULE_FIELDS = ("name", "description", "tags", "globs", "paths", "applyTo", "alwaysApply", "scope")


def read_rule(spec: Spec, target: str) -> Rule:
    fields = spec.fields_for(target)
    scope = scope_of(spec, fields)
    # These are three names for one field, so any of them in the target's own block replaces them all.
    keys = [key for key in _PATTERN_FIELDS if key in spec.native(target)] or _PATTERN_FIELDS
    patterns = [pattern for key in keys for pattern in fields.get(key, ())]
    globs = [pattern.strip("\"'").removeprefix("./") for pattern in patterns]
    globs = [f"{glob}**" if glob.endswith("/") else glob for glob in globs if glob]
    on_request = fields.get("alwaysApply") is False and not globs and not scope
    if not scope and (fields.get("alwaysApply") or {"**", "**/*"} & set(globs)):
        globs = []
    globs = [f"{scope}/**", *globs] if scope else globs
    return Rule(fields.get("description", ""), tuple(dict.fromkeys(globs)), scope, on_request)


def paths_frontmatter(rule: Rule) -> Json:
    """Claude's form, which others have copied."""
    return {"description": rule.description or None, "paths": list(rule.globs) or None}


def mdc_frontmatter(rule: Rule) -> Json:
    """Cursor's form, which others have copied."""
    always = not rule.globs and not rule.on_request
    return {"description": rule.description or None, "globs": rule.joined_globs or None, "alwaysApply": always}


def trigger_frontmatter(rule: Rule, globs: str | list[str]) -> Json:
    """Windsurf's form, which others have copied."""
    on_request = "model_decision" if rule.description else "manual"
    trigger = "glob" if rule.globs else on_request if rule.on_request else "always_on"
    return {"trigger": trigger, "description": rule.description or None, "globs": globs or None}


def section(name: str, rule: Rule, body: str, states_globs: bool) -> str:
    """The rule under `## Rules` in an instruction file."""
    parts = [f"### {name}"]
    if states_globs and rule.globs:
        parts.append("Applies to: " + ", ".join(f"`{glob}`" for glob in rule.globs))
    elif rule.on_request and rule.description:
        parts.append(f"Applies when: {rule.description}")
    return "\n\n".join([*parts, _demoted(body)])


def _demoted(body: str) -> str:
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
