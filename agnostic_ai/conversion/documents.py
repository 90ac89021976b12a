"""The text of one native rule, skill, agent or command, as an Item."""

from __future__ import annotations

import re
from typing import Any

from agnostic_ai.conversion.item import Item
from agnostic_ai.conversion.tool_limits import agent_limits
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.formats.markdown.frontmatter import frontmatter_text
from agnostic_ai.formats.markdown.prose import sub_outside_examples
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.yaml.repair import parse_loosely
from agnostic_ai.model.kinds import (
    BY_NAME,
    prompt_part,
)
from agnostic_ai.model.spec import ROUTING_FIELDS
from agnostic_ai.model.target import Agents, Commands, Json, Skills, Target
from agnostic_ai.native.generated_text import split_role_notes
from agnostic_ai.native.rule_files import read_native_rule
from agnostic_ai.registry import all_targets
from agnostic_ai.render.injections import from_braces
from agnostic_ai.source.schema import load_schema

_HEADER = rf"(?m)^<!--[^\n]*{GENERATED}[^\n]*-->[ \t]*$\n*"
_PER_TARGET = ("model", "effort")
_STRICT_MODES = ("plan", "dontAsk")


def read_document(kind: str, target: Target, name: str, text: str, origin: str) -> Item:
    part = prompt_part(target, kind)
    native, body = _split(kind, target, text, origin)
    body = fences.escaped(without_headers(body))
    native = {key: value for key, value in native.items() if value is not None}
    if isinstance(part, Commands):
        fields, body = _taken(kind, part, native), _command_body(part, body)
    elif isinstance(part, Agents):
        fields = _agent_fields(part, native)
        body, fields["role"] = split_role_notes(body)
        if re.fullmatch(r"\w[\w.-]*", str(native.get("name", ""))):
            name = str(native["name"])
    elif kind == "rules":
        fields = _rule_fields(target, native)
    else:
        reserved = (*ROUTING_FIELDS, "name", "disabled", "scope")
        fields = {key: value for key, value in native.items() if key not in reserved and not key.startswith("x-")}
    # One vendor's model would make another's agent fail.
    fields |= {key: {target.name: fields[key]} for key in _PER_TARGET if key in fields}
    fields = {key: value for key, value in fields.items() if value is not None}
    item = Item(kind, name, origin, fields, body, native, owners=(target,), is_generated=GENERATED in text)
    return item._replace(frontmatter=frontmatter_text(text))


def _split(kind: str, target: Target, text: str, origin: str) -> tuple[Json, str]:
    """The file's fields and its prompt."""
    part = prompt_part(target, kind)
    keys = set(load_schema(BY_NAME[kind].schema)["properties"])
    if isinstance(part, Skills):
        keys.update(part.takes)
    elif isinstance(part, Agents | Commands):
        if part.body_key:
            fields = parse_mapping(text, origin)
            return fields, str(fields.pop(part.body_key, ""))
        keys.update(part.takes.values())
    return parse_loosely(text, origin, keys)[:2]


def without_headers(body: str) -> str:
    return sub_outside_examples(_HEADER, lambda found: "", body).strip("\n").rstrip()


def _command_body(commands: Commands, body: str) -> str:
    if commands.arguments:
        body = body.replace(commands.arguments, "$ARGUMENTS")
    if commands.braces:
        body = from_braces(body)
    return body


def _agent_fields(agents: Agents, native: Json) -> Json:
    fields = {key: value for key, value in _taken("agents", agents, native).items() if agents.always.get(key) != value}
    return fields | agent_limits(agents, native)


def _taken(kind: str, part: Agents | Commands, native: Json) -> Json:
    """The fields that mean the same everywhere. Those whose shape the schema leaves open stay the harness's own."""
    known = load_schema(BY_NAME[kind].schema)["properties"]
    source_names = {theirs: ours for ours, theirs in part.takes.items()}
    fields = {source_names[key]: value for key, value in native.items() if key in source_names}
    fields.pop("name", None)
    return {key: value for key, value in fields.items() if "type" in known.get(key, ()) or _restricts(key, value)}


def _restricts(key: str, value: Any) -> bool:
    """Such a field is shared whatever its shape, so that sync warns of each harness that runs the agent without it."""
    if key == "permissionMode":
        return value in _STRICT_MODES
    return key == "hooks" and bool(value)


def _rule_fields(target: Target, native: Json) -> Json:
    assert target.rules
    _drop_hiding_fields(native)
    rule = read_native_rule(target.rules, native)
    fields: Json = {"description": rule.description or None, "globs": list(rule.globs) or None}
    if rule.on_request:
        fields["alwaysApply"] = False
    if rule.is_manual and native.get("description"):
        fields |= {"description": native["description"], "load": "manual"}
    return fields


def _drop_hiding_fields(native: Json) -> None:
    """Sync adds these to keep one harness out of another's rule file. They say nothing of the rule."""
    for target in all_targets():
        if target.rules:
            for key, value in (item for fields in target.rules.hidden_by.values() for item in fields.items()):
                if native.get(key) == value:
                    del native[key]
