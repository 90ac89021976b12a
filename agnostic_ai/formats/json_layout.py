"""Lays JSON out as Prettier does by default, so that formatting a project changes none of it."""

from __future__ import annotations

import json
from typing import Any

WIDTH = 80
_flat = json.JSONEncoder(ensure_ascii=False).encode


def lay_out(value: Any, unit: str = "  ", indent: str = "", taken: int = 0) -> str:
    """`taken` counts the columns that the value's key and comma use, beyond the indent."""
    inner = indent + unit
    if value and isinstance(value, dict):
        leads = [f"{_flat(str(key))}: " for key in value]
        return "{" + _rows(leads, list(value.values()), unit, inner) + f"\n{indent}}}"
    if value and isinstance(value, list | tuple):
        if not _must_break(value) and len(indent) + taken + len(_flat(value)) <= WIDTH:
            return _flat(value)
        return "[" + _rows([""] * len(value), list(value), unit, inner) + f"\n{indent}]"
    return _flat(value)


def _rows(leads: list[str], values: list[Any], unit: str, indent: str) -> str:
    commas = [","] * (len(values) - 1) + [""]
    return "".join(
        f"\n{indent}{lead}{lay_out(value, unit, indent, len(lead + comma))}{comma}"
        for lead, value, comma in zip(leads, values, commas, strict=True)
    )


def _must_break(value: Any) -> bool:
    """An object gets a line for each key, and a table of lists a line for each row."""
    if isinstance(value, dict):
        return bool(value)
    if not isinstance(value, list | tuple):
        return False
    is_table = len(value) > 1 and all(isinstance(row, list | tuple) and len(row) > 1 for row in value)
    return is_table or any(map(_must_break, value))
