"""How a higher layer changes a lower one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from agnostic_ai.model.spec import LOCAL, Spec
from agnostic_ai.source.restrictions import surviving


def stack(specs: Iterable[Spec]) -> tuple[Spec, ...]:
    """One spec for each kind and name, sorted. They are given lowest layer first.

    The restrictions of a settings spec outlive it, in a spec of their own.
    """
    top: dict[tuple[str, str], Spec] = {}
    for spec in specs:
        lower = top.get((spec.kind, spec.name))
        if spec.layer == LOCAL:
            spec = _amended(lower or Spec(spec.kind, spec.name, "", ""), spec)
        top[spec.kind, spec.name] = spec._replace(beneath=lower)
        if lower and (restrictions := surviving(lower, spec)):
            top[restrictions.kind, restrictions.name] = restrictions
    return tuple(top[key] for key in sorted(top))


def merge_fields(lower: Mapping[str, Any], upper: Mapping[str, Any], keep_null: bool = False) -> dict[str, Any]:
    """Maps merge, anything else replaces, and null removes."""
    merged = dict(lower)
    for key, value in upper.items():
        if isinstance(value, Mapping):
            base = merged[key] if isinstance(merged.get(key), Mapping) else {}
            # In an `x-<target>` block a null is itself a value: it removes the shared field for that target.
            merged[key] = merge_fields(base, value, keep_null=key.startswith("x-"))
        elif value is None and not keep_null:
            merged.pop(key, None)
        else:
            merged[key] = value
    return merged


def _amended(shared: Spec, local: Spec) -> Spec:
    body = re.sub(r"(?m)^::parent[ \t]*$", lambda _: shared.body, local.body) if local.body else shared.body
    return local._replace(
        fields=merge_fields(shared.fields, local.fields),
        body=body,
        scope=local.scope or shared.scope,
        assets=local.assets or shared.assets,
    )
