"""Writes YAML that means the same to every reader."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from agnostic_ai.formats.yaml.values import WrittenFloat

_PLAIN = re.compile(r"[^\W\d][\w ./()*,;'+=$?!@-]*(?<! )")
_RESERVED = {"true", "false", "null", "yes", "no", "on", "off", "y", "n"}
_ENCODER = json.JSONEncoder(ensure_ascii=False)
_UNPRINTABLE = "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"


class Bare(str):
    """A text that is written with no quotes, for a reader that would take them as part of it. It may be no YAML."""


def dump_yaml(fields: Mapping[str, Any], indent: str = "") -> str:
    """Block YAML with each string on one line, since several harnesses read frontmatter line by line."""
    lines = []
    for key, value in fields.items():
        lead = f"{indent}{flow(key)}:"
        if value and isinstance(value, Mapping):
            lines.append(f"{lead}\n{dump_yaml(value, indent + '  ')}")
        elif value and isinstance(value, list | tuple):
            lines.append(f"{lead}\n" + "".join(_item(item, indent + "  ") for item in value))
        else:
            lines.append(f"{lead} {flow(value)}\n")
    return "".join(lines)


def _item(value: Any, indent: str) -> str:
    if value and isinstance(value, Mapping):
        return f"{indent}- {dump_yaml(value, indent + '  ').removeprefix(indent + '  ')}"
    return f"{indent}- {flow(value)}\n"


def flow(value: Any) -> str:
    """JSON is YAML, and means the same under versions 1.1 and 1.2."""
    if isinstance(value, Bare):
        return value
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    text = _json(value)
    if text.isascii() and "\x7f" not in text:
        return text
    return re.sub(_UNPRINTABLE, _escape, text)


def _json(value: Any) -> str:
    """JSON in which a number keeps the spelling that it was read with."""
    if isinstance(value, WrittenFloat):
        return value.spelling
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_json, value)) + "]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_json(str(key))}: {_json(child)}" for key, child in value.items()) + "}"
    return _ENCODER.encode(value)


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
