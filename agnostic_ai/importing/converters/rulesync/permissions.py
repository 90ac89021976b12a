"""Rulesync's permissions. Every refusal carries over, and an allowance only to the harnesses that had it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from agnostic_ai.base.spelling import some
from agnostic_ai.conversion.tool_limits import TOOLS
from agnostic_ai.importing.converters.base import Converter, mapping, target_for
from agnostic_ai.importing.converters.rulesync.settings import by_target
from agnostic_ai.importing.kinds.permission_specs import add_permission
from agnostic_ai.model.capabilities import Capability, parse_capability
from agnostic_ai.model.target import Json
from agnostic_ai.model.values import DECISIONS


def read_permissions(converter: Converter, origin: str, data: Json, lacking: Collection[str]) -> None:
    """`lacking` holds the targets to which rulesync gave no permissions."""
    job, blocks = converter.job, list(by_target(data, "permission"))
    for only, rules in [("", data.get("permission")), *blocks]:
        for category, decision, capability in _rules(converter, origin, rules):
            without: set[str] = set()
            if decision == "allow":
                without.update(lacking)
            if decision == "allow" and not only:
                # A harness's own rules for a category replace the shared ones.
                without.update(target for target, own in blocks if category in mapping(own))
            if only in without or without.issuperset(converter.team):
                converter.leave(origin, "an `allow` rule that rulesync gave to no harness is left out")
                continue
            draft = add_permission(job, decision, str(capability), origin, only, () if only else sorted(without))
            job.converted.specs.add(draft.label)
    _report_native_keys(converter, origin, data)


def _rules(converter: Converter, origin: str, rules: Any) -> Iterator[tuple[str, str, Capability]]:
    """Each rule's category, decision and capability."""
    for category, patterns in mapping(rules).items():
        tool = next((tool for tool in TOOLS if tool.lower() == category.lower()), category)
        if not isinstance(patterns, dict):
            patterns = {"*": patterns}
        for pattern, decision in patterns.items():
            argument = "" if pattern in ("*", "**") else pattern
            found = parse_capability(str(Capability(tool, argument)))
            # Here the strictest rule wins, so asking about everything would undo each allowance beside it.
            is_default = decision == "ask" and not argument and "allow" in patterns.values()
            if not found or decision not in DECISIONS:
                converter.leave(origin, f"the rule for `{category}` `{pattern}` has no equal here, and is left out")
            elif not is_default:
                yield category, decision, found[0]


def _report_native_keys(converter: Converter, origin: str, data: Json) -> None:
    """A harness's block can hold any of its settings, such as its sandbox, in rulesync's own words."""
    for name, block in data.items():
        keys = [f"`{name}.{key}`" for key in mapping(block) if key != "permission"]
        if keys and (target := target_for(name)) in converter.team:
            remedy = f"{converter.job.command_for(target)} takes that from the file that rulesync wrote"
            converter.leave(origin, f"the source lacks {some(keys)}; {remedy}")
