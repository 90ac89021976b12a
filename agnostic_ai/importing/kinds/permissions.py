"""Permission rules. Each native entry is guessed at, and a guess holds if the target writes that very entry for it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from agnostic_ai.formats.address import ANY_LIST, canonical, member
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.tool_limits import TOOLS
from agnostic_ai.model.capabilities import Capability, parse_capability
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import Output, is_entry
from agnostic_ai.model.spec import Manifest, Project, Spec
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import DECISIONS, Permission

_SAMPLES = (Capability("Bash", "git:*"), Capability("Read", "x"), Capability("WebFetch", "domain:example.com"))
_SPEC = Spec("settings", "", "", "")


def is_long_server_rule(value: Any) -> bool:
    """`mcp__server__*` is the longer way to name a whole server."""
    return isinstance(value, str) and bool(re.fullmatch(r"mcp__[\w-]+__\*", value))


class Permissions:
    def __init__(self, job: Job, target: Target) -> None:
        self.job, self.target = job, target
        written = [out for decision in DECISIONS for sample in _SAMPLES for out in self.written(decision, sample)]
        self.is_ordered = any(output.ordered for output in written)
        addresses = [json.loads(output.slot) for output in written]
        # Lists are named in full. For a map of patterns, only the key that holds it is the same for every rule.
        self.roots = {tuple(address[:-1] if isinstance(address[-1], dict) else address[:1]) for address in addresses}

    def written(self, decision: str, capability: Capability) -> list[Output]:
        settings = self.target.settings
        if not settings or not settings.permissions:
            return []
        ctx = Context(Project(Manifest("", {}), ()), self.job.tree.paths.survey, [self.target], [])
        settings.permissions(ctx, self.target, [Permission(decision, capability, _SPEC)])
        return [out for out in ctx.outputs.values() if is_entry(out.slot) and json.loads(out.slot)[-1] != ANY_LIST]

    def holds(self, address: tuple[Any, ...]) -> bool:
        return any(address[: len(root)] == root for root in self.roots)

    def read(self, address: tuple[Any, ...], value: Any) -> tuple[str, Capability] | None:
        if not isinstance(value, str):
            return None
        is_member = isinstance(address[-1], dict)
        if is_member and is_long_server_rule(value):
            short = value.removesuffix("__*")
            return self.read((*address[:-1], member(short)), short)
        slots = {canonical(address), canonical(address[:-1] if address[-1] == "*" else address)}
        guesses = _guesses(value) if is_member else _guesses_from_keys(address[1:])
        for capability in dict.fromkeys(guesses):
            for decision in DECISIONS:
                is_valid = parse_capability(str(capability)) == [capability]
                if is_valid and any(o.slot in slots and o.value == value for o in self.written(decision, capability)):
                    return decision, capability
        return None


def _guesses(text: str) -> Iterator[Capability]:
    yield from parse_capability(text) or ()
    if found := re.fullmatch(r"(\w+)\((.*)\)", text, re.DOTALL):
        yield from _with_argument(found[2])
        yield Capability("mcp", found[2].removesuffix(":*").replace(":", "/", 1))
    yield from _with_argument(text)
    yield from map(Capability, TOOLS)


def _guesses_from_keys(keys: tuple[str, ...]) -> Iterator[Capability]:
    yield from _with_argument(keys[1] if len(keys) > 1 else "*")
    if keys and keys[0].endswith("_*"):
        yield Capability("mcp", keys[0][:-2])


def _with_argument(argument: str) -> Iterator[Capability]:
    if argument in ("*", "**"):
        yield from map(Capability, TOOLS)
    yield Capability("Bash", f"{argument}:*")  # first, since a harness that writes both alike matches the prefix
    yield Capability("Bash", re.sub(r" \*$", ":*", argument))
    yield Capability("WebFetch", f"domain:{argument}")
    yield from (Capability(tool, argument) for tool in TOOLS)
