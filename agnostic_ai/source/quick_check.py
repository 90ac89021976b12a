"""Accepts the values that plainly fit their schema, so that a sync of a sound source need not import jsonschema.

A refusal here decides nothing, since jsonschema then judges the value. A keyword that is not known here refuses.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

_CLASSES = {"array": list, "boolean": bool, "null": type(None), "object": dict, "string": str}
_REMARKS = ("default", "description", "title")


def plainly_fits(value: Any, schema: Mapping[str, Any]) -> bool:
    return all(_meets(value, keyword, schema) for keyword in schema)


def _meets(value: Any, keyword: str, schema: Mapping[str, Any]) -> bool:
    """As in JSON Schema, a keyword for one type of value says nothing about the other types."""
    rule = schema[keyword]
    match keyword:
        case "type" if isinstance(rule, str):
            return _has_type(value, rule)
        case "type":
            return any(_has_type(value, name) for name in rule)
        case "enum":
            return any(value == choice and isinstance(value, bool) == isinstance(choice, bool) for choice in rule)
        case "items":
            return not isinstance(value, list) or all(plainly_fits(item, rule) for item in value)
        case "properties" | "additionalProperties":
            return not isinstance(value, dict) or _has_fitting_entries(value, schema)
        case "required":
            return not isinstance(value, dict) or all(key in value for key in rule)
        case "minLength":
            return not isinstance(value, str) or len(value) >= rule
        case "pattern":
            return not isinstance(value, str) or bool(re.search(rule, value))
        case "minimum":
            return not _has_type(value, "number") or value >= rule
        case "exclusiveMinimum":
            return not _has_type(value, "number") or value > rule
    return keyword in _REMARKS or keyword.startswith("x-")


def _has_type(value: Any, name: str) -> bool:
    if name == "number":
        return isinstance(value, int | float) and not isinstance(value, bool)
    if name == "integer":
        return _has_type(value, "number") and value % 1 == 0
    return name in _CLASSES and isinstance(value, _CLASSES[name])


def _has_fitting_entries(value: dict[str, Any], schema: Mapping[str, Any]) -> bool:
    known, other = schema.get("properties", {}), schema.get("additionalProperties", {})
    rules = {key: known.get(key, other) for key in value}
    return all(isinstance(rule, dict) and plainly_fits(value[key], rule) for key, rule in rules.items())
