"""The text of one native rule, skill, agent or command, as an Item."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.yaml.repair import parse_loosely
from agnostic_ai.importing.items import Item
from agnostic_ai.importing.kinds.tool_limits import read_limits, unaliased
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


def read_document(kind: str, target: Target, name: str, text: str, origin: str) -> Item:
    part = prompt_part(target, kind)
    native, body = _split(kind, target, text, origin)
    body = without_headers(body)
    native = {key: value for key, value in native.items() if value is not None}
    if kind == "rules":
        fields = _rule_fields(target, native)
    elif kind == "skills":
        reserved = (*ROUTING_FIELDS, "name", "disabled", "scope")
        fields = {key: value for key, value in native.items() if key not in reserved and not key.startswith("x-")}
    else:
        assert isinstance(part, Agents | Commands)
        fields = _taken(part.takes, native, load_schema(BY_NAME[kind].schema)["properties"])
    if isinstance(part, Commands) and part.arguments:
        body = body.replace(part.arguments, "$ARGUMENTS")
    if isinstance(part, Commands) and part.braces:
        body = from_braces(body)
    if isinstance(part, Agents):
        fields = {key: value for key, value in fields.items() if part.always.get(key) != value}
        fields |= read_limits(part.limit, unaliased(part, native)) if part.limit else {}
        if re.fullmatch(r"\w[\w.-]*", str(native.get("name", ""))):
            name = str(native["name"])
        body, fields["role"] = split_role_notes(body)
    # One vendor's model would make another's agent fail.
    fields = {key: {target.name: value} if key in _PER_TARGET else value for key, value in fields.items()}
    fields = {key: value for key, value in fields.items() if value is not None}
    return Item(kind, name, origin, fields, body, native, owners=(target,), is_generated=GENERATED in text)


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
    return re.sub(_HEADER, "", body).strip("\n").rstrip()


def _taken(takes: Mapping[str, str], native: Json, known: Mapping[str, Any]) -> Json:
    """The fields that mean the same everywhere. Those whose shape the schema leaves open stay the harness's own."""
    source_names = {theirs: ours for ours, theirs in takes.items()}
    fields = {source_names[key]: value for key, value in native.items() if key in source_names}
    return {key: value for key, value in fields.items() if key != "name" and "type" in known.get(key, ())}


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
