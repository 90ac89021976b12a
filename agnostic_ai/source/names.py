"""Target names as people type them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.errors import Findings, Problem
from agnostic_ai.base.spelling import near_miss

Locate = Callable[[str, str], Problem]  # It puts a message and a remedy at the place that is being read.


def target_name(typed: str, locate: Locate, findings: Findings) -> str:
    """A near miss is an error. Any other unknown name may belong to a plugin that this machine lacks."""
    if name := registry.canonical_name(typed):
        return name
    if meant := near_miss(typed, registry.all_names()):
        findings.errors.append(locate(f"unknown target `{typed}`", f"did you mean `{meant}`?"))
    else:
        remedy = "install its plugin, or see `agnostic-ai targets`"
        findings.warnings.append(locate(f"unknown target `{typed}` is skipped", remedy))
    return typed


def by_target(values: Any, locate: Locate, findings: Findings, but: Iterable[str] = ("default",)) -> Any:
    """A map whose keys are target names, with each name in its usual spelling."""
    if not isinstance(values, Mapping):
        return values
    return {key if key in but else target_name(key, locate, findings): value for key, value in values.items()}
