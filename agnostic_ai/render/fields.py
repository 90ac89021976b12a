"""A spec's fields in a target's words, with a note for each that it cannot take."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from agnostic_ai.formats import toml
from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.model.capabilities import capabilities
from agnostic_ai.model.context import Context
from agnostic_ai.model.kinds import (
    BY_NAME,
)
from agnostic_ai.model.outputs import NOTE, WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Target
from agnostic_ai.source.schema import load_schema

_RESTRICTIONS = ("disable-model-invocation", "permissionMode", "if", "failClosed", "tools", "can", "readonly", "hooks")
# A server has two lists of tools, and each is given here in every harness's spelling.
TOOL_FILTERS = (("enabled_tools", "enabledTools", "includeTools"), ("disabled_tools", "disabledTools", "excludeTools"))
ALLOW_LISTS = (*TOOL_FILTERS[0], "tools")
_LABELS = ("name", "description", "tags")  # No harness behaves differently without these fields.


def resolved_fields(ctx: Context, target: Target, spec: Spec) -> Json:
    """The shared fields that the target's own block leaves standing, with one model and one effort."""
    fields = spec.shared_fields()
    if "model" in fields or "effort" in fields:
        model, effort = _model_and_effort(ctx, target, spec)
        if model in target.model_shorthands:
            message = f"`{model}` is written as it is, though the Go program expands it; write the model's full name"
            ctx.note(target, spec, message, "model", WARNING)
        fields |= {"model": model, "effort": effort}
    if "allowed-tools" in fields:
        fields["allowed-tools"] = ", ".join(map(str, capabilities(fields["allowed-tools"])))
    native = spec.native(target.name)
    return {key: value for key, value in fields.items() if value is not None and key not in native}


def translate(
    ctx: Context, target: Target, spec: Spec, fields: Json, takes: Mapping[str, str], takes_unknown: bool = False
) -> Json:
    known = load_schema(BY_NAME[spec.kind].schema)["properties"]
    result = {}
    for key, value in fields.items():
        if key not in takes and spec.kind == "mcps":
            key = next((own for names in TOOL_FILTERS if key in names for own in names if own in takes), key)
        if key in takes or (takes_unknown and key not in known):
            result[takes.get(key, key)] = value
        else:
            note_lost(ctx, target, spec, key, value)
    return result


def is_restriction(key: str) -> bool:
    return key in _RESTRICTIONS or any(key in names for names in TOOL_FILTERS)


def is_limit(key: str, value: Any) -> bool:
    """Whether the field, with this value, holds anything back."""
    if key in ALLOW_LISTS and isinstance(value, list):
        return "*" not in value  # An empty list allows no tool.
    return is_restriction(key) and bool(value)


def note_lost(ctx: Context, target: Target, spec: Spec, key: str, value: Any) -> None:
    if key not in _LABELS:
        level = WARNING if is_limit(key, value) else NOTE
        message = f"`{key}` has no effect in {target.title}"
        if key == "if":
            message += ", so the hook runs on every call of the tools that it matches"
        ctx.note(target, spec, message, key, level)


def with_native(fields: Json, spec: Spec, target: Target) -> Json:
    """The `x-<target>` block has the last word."""
    merged = fields | dict(spec.native(target.name))
    return {key: value for key, value in merged.items() if value is not None and key != "disabled"}


def prompt_file(ctx: Context, target: Target, fields: Json, body: str, body_key: str, is_kept: bool = False) -> str:
    """An agent or command: Markdown, or TOML with the prompt under `body_key`. A kept file has no header."""

    def header(template: str) -> str:
        if is_kept:
            return ""
        return ctx.header([target], template)

    if body_key:
        return header("# {}\n") + toml.dump(fields | {body_key: fields.get(body_key, body + "\n")})
    if not fields:  # Harnesses take the first line for the description.
        return markdown({}, body + header("\n\n<!-- {} -->"))
    return markdown(fields, header("<!-- {} -->\n\n") + body)


def default_fields(spec: Spec, body: str, is_kept: bool) -> Json:
    """A kept file did without a description if its spec has none."""
    if is_kept:
        return {"name": spec.name}
    return {"name": spec.name, "description": summary(spec, body)}


def summary(spec: Spec, body: str) -> str:
    """Harnesses skip a skill or agent without a description, so its first line stands in."""
    lines = (line.strip("# \t") for line in body.split("\n") if not line.startswith("<!--"))
    return next(filter(None, lines), spec.name)[:200]


def _model_and_effort(ctx: Context, target: Target, spec: Spec) -> tuple[str | None, str | None]:
    model, effort = spec.fields.get("model"), _pick(spec.fields.get("effort"), target)
    if "model" in spec.native(target.name):
        return None, effort
    if isinstance(model, Mapping) and target.name in model:
        return model[target.name], effort
    model = _pick(model, target)
    if model and (tier := ctx.manifest.get("models", model)) is not None:
        effort = effort or _pick(tier.get("effort"), target)
        if target.name in tier:
            return tier[target.name], effort
        if "default" not in tier:
            ctx.note(target, spec, f"the tier `{model}` names no model for {target.name}", "model")
        model = tier.get("default")
    if model and re.fullmatch(target.refuses_models, model):
        if model != "inherit":
            message = (
                f"`{model}` is not one of its models, so it keeps its default; write `model: {{{target.name}: ...}}`"
            )
            ctx.note(target, spec, message, "model")
        return None, effort
    return model, effort


def _pick(value: Any, target: Target) -> Any:
    if isinstance(value, Mapping):
        return value.get(target.name, value.get("default"))
    return value
