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
from agnostic_ai.model.globs import split_list
from agnostic_ai.model.spec import ROUTING_FIELDS
from agnostic_ai.model.target import Json, Target
from agnostic_ai.model.values import Rule
from agnostic_ai.render.injections import from_braces
from agnostic_ai.source.schema import load_schema

GLOB_KEYS = ("globs", "paths", "applyTo", "fileMatchPattern", "glob")
_MODE_KEYS = ("trigger", "inclusion", "type", "apply")
_ON_REQUEST = r"(?i)manual(ly)?|auto|(by.)?model.decision|agent.requested"
_HEADER = rf"(?m)^<!--[^\n]*{GENERATED}[^\n]*-->[ \t]*$\n*"
_ROLE_NOTES = r"\n*^Your notes from earlier sessions are in `[^`\n]*/roles/([^`/\n]+)\.md`.*\Z"
_PER_TARGET = ("model", "effort")


def read_document(kind: str, target: Target, name: str, text: str, origin: str) -> Item:
    part = getattr(target, kind)
    if body_key := getattr(part, "body_key", ""):
        native = parse_mapping(text, origin)
        body = str(native.pop(body_key, ""))
    else:
        takes = getattr(part, "takes", ())
        keys = {*load_schema(kind[:-1])["properties"], *(takes.values() if isinstance(takes, Mapping) else takes)}
        native, body = parse_loosely(text, origin, keys)[:2]
    body = without_headers(body)
    native = {key: value for key, value in native.items() if value is not None}
    if kind == "rules":
        fields = _rule_fields(target, native)
    elif kind == "skills":
        reserved = (*ROUTING_FIELDS, "name", "disabled", "scope")
        fields = {key: value for key, value in native.items() if key not in reserved and not key.startswith("x-")}
    else:
        fields = _taken(part.takes, native, load_schema(kind[:-1])["properties"])
    if kind == "commands" and part.arguments:
        body = body.replace(part.arguments, "$ARGUMENTS")
    if kind == "commands" and part.braces:
        body = from_braces(body)
    if kind == "agents":
        fields = {key: value for key, value in fields.items() if part.always.get(key) != value}
        fields |= read_limits(part.limit, unaliased(part, native)) if part.limit else {}
        if re.fullmatch(r"\w[\w.-]*", str(native.get("name", ""))):
            name = str(native["name"])
        if notes := re.search(_ROLE_NOTES, body, re.MULTILINE | re.DOTALL):
            body, fields["role"] = body[: notes.start()], notes[1]
    # One vendor's model would make another's agent fail.
    fields = {key: {target.name: value} if key in _PER_TARGET else value for key, value in fields.items()}
    fields = {key: value for key, value in fields.items() if value is not None}
    return Item(kind, name, origin, fields, body, native, owners=(target,), is_generated=GENERATED in text)


def without_headers(body: str) -> str:
    return re.sub(_HEADER, "", body).strip("\n").rstrip()


def as_list(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [] if value is None else [value]
    return [part for item in items for part in split_list(str(item))]


def _taken(takes: Mapping[str, str], native: Json, known: Mapping[str, Any]) -> Json:
    """The fields that mean the same everywhere. Those whose shape the schema leaves open stay the harness's own."""
    source_names = {theirs: ours for ours, theirs in takes.items()}
    fields = {source_names[key]: value for key, value in native.items() if key in source_names}
    return {key: value for key, value in fields.items() if key != "name" and "type" in known.get(key, ())}


def _rule_fields(target: Target, native: Json) -> Json:
    from agnostic_ai.registry import all_targets

    assert target.rules
    decoys = [value for t in all_targets() if t.rules for f in t.rules.hidden_by.values() for value in f.values()]
    for key in [key for key, value in native.items() if value in decoys]:
        del native[key]
    globs = [glob for key in GLOB_KEYS for glob in as_list(native.get(key))]
    description = native.get("description")
    if stated := re.fullmatch(r"(.*?)(?:\. )?Applies to: (.+)", str(description)) if not globs else None:
        description, globs = stated[1], as_list(stated[2])  # how sync says it where there is no key for patterns
    modes = [str(native[key]) for key in _MODE_KEYS if key in native]
    must_say_always = target.rules.frontmatter(Rule("")).get("alwaysApply") is True
    said = {"true": True, "false": False}.get(str(native.get("alwaysApply")).lower())  # also in quotes
    always = said if "alwaysApply" in native else not (must_say_always and native)
    if said or any(mode.startswith("always") for mode in modes):
        globs = []
    on_request = not globs and (always is False or any(re.fullmatch(_ON_REQUEST, mode) for mode in modes))
    return {
        "description": description or None,
        "globs": None if {"**", "**/*"} & set(globs) else globs or None,
        "alwaysApply": False if on_request else None,
    }
