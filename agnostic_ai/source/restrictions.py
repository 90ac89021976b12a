"""Deny rules, ask rules and protected paths join across layers. Only `lift` or `disabled: true` takes one away."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from agnostic_ai.base.errors import Findings
from agnostic_ai.model.capabilities import Capability, capabilities
from agnostic_ai.model.spec import LOCAL, PROJECT, ROUTING_FIELDS, Fields, Spec

_RESTRICTING = ("ask", "deny")
_LIFTING_LAYERS = (PROJECT, LOCAL)


def with_lifts_applied(specs: Iterable[Spec], findings: Findings) -> list[Spec]:
    """The specs are given lowest layer first. Each `lift` takes its entries out of the layers beneath it."""
    result: list[Spec] = []
    for spec in specs:
        if spec.kind == "settings" and "lift" in spec.fields:
            entries = spec.fields["lift"] or ()
            if _may_lift(spec, findings):
                for entry in entries:
                    result = _lifted(result, spec, entry, findings)
            spec = spec._replace(fields={key: value for key, value in spec.fields.items() if key != "lift"})
        result.append(spec)
    return result


def surviving(lower: Spec, upper: Spec) -> Spec | None:
    """A spec with the restrictions of `lower` that `upper`, which takes its place, does not repeat."""
    if lower.kind != "settings" or lower.fields.get("disabled"):
        return None
    if upper.fields.get("disabled") and upper.layer in _LIFTING_LAYERS:
        return None
    repeated = upper.fields if _routing(upper) == _routing(lower) else {}
    fields = _restrictions(lower.fields, repeated)
    for key, block in _native_blocks(lower.fields):
        if lost := _restrictions(block, repeated.get(key) or {}):
            fields[key] = lost
    if not fields:
        return None
    fields |= {key: value for key, value in lower.fields.items() if key in ROUTING_FIELDS}
    for key, block in _native_blocks(lower.fields):
        if block.get("disabled"):
            fields[key] = {"disabled": True}
    return lower._replace(name=f"{lower.name} ({lower.layer})", fields=fields, beneath=None)


def restrictions_in(spec: Spec) -> list[str]:
    """Each restriction of a settings or ignore spec, in words."""
    found = [f"ignore {pattern}" for pattern in ignore_patterns(spec)]
    if spec.kind != "settings" or spec.fields.get("disabled"):
        return found
    for fields in (spec.fields, *(block for _, block in _native_blocks(spec.fields))):
        found += [f"{decision} {rule}" for decision in _RESTRICTING for rule in _rules(fields, decision)]
        if isinstance(protected := fields.get("protected"), Mapping):
            found += [f"protect {path}" for path in protected.get("paths") or ()]
    return found


def ignore_patterns(spec: Spec) -> list[str]:
    """The patterns with which an ignore spec forbids reading."""
    if spec.kind != "ignore" or spec.fields.get("disabled"):
        return []
    lines = map(str.strip, spec.body.split("\n"))
    return [line for line in lines if line and not line.startswith(("#", "!", "::", "```"))]


def _may_lift(spec: Spec, findings: Findings) -> bool:
    if spec.layer not in _LIFTING_LAYERS:
        findings.warnings.append(spec.problem("`lift` has no effect in a pack", "put it in the project", "lift"))
        return False
    if not spec.fields.keys().isdisjoint(ROUTING_FIELDS):
        message = "`lift` holds for every target, but this spec is for some only"
        findings.errors.append(spec.problem(message, "move it to a spec of its own", "lift"))
        return False
    return not spec.fields.get("disabled")


def _lifted(earlier: list[Spec], lifter: Spec, entry: str, findings: Findings) -> list[Spec]:
    result = []
    for spec in earlier:
        if spec.kind == "settings" and spec.layer != lifter.layer:
            blocks = {key: _without(block, entry) for key, block in _native_blocks(spec.fields)}
            spec = spec._replace(fields=_without(spec.fields, entry) | blocks)
        result.append(spec)
    if result == earlier:
        remedy = "write it as the lower layer's `deny`, `ask` or `protected.paths` does"
        findings.warnings.append(lifter.problem(f"no lower layer has `{entry}`, so nothing is lifted", remedy, "lift"))
    return result


def _without(fields: Fields, entry: str) -> dict[str, Any]:
    result = dict(fields)
    for decision in _RESTRICTING:
        if rules := _rules(fields, decision):
            staying = [rule for rule in rules if _meaning(rule) != _meaning(entry)]
            result["permissions"] = {**result["permissions"], decision: staying}
    protected = fields.get("protected")
    if isinstance(protected, Mapping) and entry in (protected.get("paths") or ()):
        result["protected"] = {**protected, "paths": [path for path in protected["paths"] if path != entry]}
        if not result["protected"]["paths"]:
            del result["protected"]
    return result


def _restrictions(fields: Fields, repeated: Fields) -> dict[str, Any]:
    """The restrictions among the fields, less those that are repeated."""
    found: dict[str, Any] = {}
    for decision in _RESTRICTING:
        if rules := [rule for rule in _rules(fields, decision) if rule not in _rules(repeated, decision)]:
            found.setdefault("permissions", {})[decision] = rules
    if fields.get("protected") and fields["protected"] != repeated.get("protected"):
        found["protected"] = fields["protected"]
    return found


def _rules(fields: Fields, decision: str) -> list[Any]:
    permissions = fields.get("permissions")
    if isinstance(permissions, Mapping) and isinstance(permissions.get(decision), list):
        return list(permissions[decision])
    return []


def _meaning(rule: Any) -> list[Capability] | str:
    """`shell(x)` and `Bash(x)` are one rule."""
    return list(capabilities([str(rule)])) or str(rule)


def _native_blocks(fields: Fields) -> list[tuple[str, Fields]]:
    return [(key, block) for key, block in fields.items() if key.startswith("x-") and isinstance(block, Mapping)]


def _routing(spec: Spec) -> list[Any]:
    """All that decides which targets the spec reaches."""
    switched_off = [key for key, block in _native_blocks(spec.fields) if block.get("disabled")]
    return [*(spec.fields.get(key) for key in (*ROUTING_FIELDS, "disabled")), switched_off]
