"""Permission rules. Each native entry is guessed at, and a guess holds if the target writes that very entry for it."""

from __future__ import annotations

import json
import re
from collections.abc import Container, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from agnostic_ai.conversion.tool_limits import TOOLS
from agnostic_ai.formats.address import ANY_LIST, canonical, member
from agnostic_ai.importing.job import Job
from agnostic_ai.model.capabilities import Capability, parse_capability
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import Output, is_entry
from agnostic_ai.model.patterns import PATH_TOOLS
from agnostic_ai.model.spec import Manifest, Project, Spec
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import DECISIONS, Permission

Address = tuple[Any, ...]
_SAMPLES = (Capability("Bash", "git:*"), Capability("Read", "x"), Capability("WebFetch", "domain:example.com"))
_SPEC = Spec("settings", "", "", "")


def is_long_server_rule(value: Any) -> bool:
    """`mcp__server__*` is the longer way to name a whole server."""
    return isinstance(value, str) and bool(re.fullmatch(r"mcp__[\w-]+__\*", value))


class ImportedPermission(NamedTuple):
    decision: str
    capability: Capability
    is_exact: bool  # The file already holds every entry that sync writes for this rule.


class Permissions:
    def __init__(self, job: Job, target: Target) -> None:
        self.job, self.target = job, target
        written = [out for decision in DECISIONS for sample in _SAMPLES for out in self.written(decision, sample)]
        self.is_ordered = any(output.ordered for output in written)
        self.roots = {_root(json.loads(output.slot)) for output in written}

    def written(self, decision: str, capability: Capability) -> list[Output]:
        outputs, _ = self.tried([Permission(decision, capability, _SPEC)])
        return [out for out in outputs if is_entry(out.slot) and json.loads(out.slot)[-1] != ANY_LIST]

    def tried(self, rules: list[Permission]) -> tuple[list[Output], list[Permission]]:
        """What the target writes for the rules in an empty file, and the rules that it loses."""
        settings = self.target.settings
        if not settings or not settings.permissions:
            return [], rules
        survey = self.job.tree.paths.survey._replace(foreign={})
        ctx = Context(Project(Manifest("", {}), ()), survey, [self.target], [])
        lost = settings.permissions(ctx, self.target, rules)
        return list(ctx.outputs.values()), lost

    def withholds(self, reading: ImportedPermission, restrictions: list[Permission]) -> bool:
        """Whether sync would leave an `allow` rule out, for the sake of a restriction that the target lacks."""
        rule = Permission(reading.decision, reading.capability, _SPEC)
        return not rule.restricts and rule in self.tried([rule, *restrictions])[1]

    def holds(self, address: Address) -> bool:
        return any(address[: len(root)] == root for root in self.roots)

    def read(self, address: Address, value: Any, present: Container[tuple[str, Any]]) -> ImportedPermission | None:
        """`present` holds the `entry_key` of each entry in the file."""
        if not isinstance(value, str):
            return None
        found = self.best_reading(address, value, present)
        if found is None and isinstance(address[-1], dict) and is_long_server_rule(value):
            short = value.removesuffix("__*")
            return self.best_reading((*address[:-1], member(short)), short, ())
        return found

    def best_reading(
        self, address: Address, value: str, present: Container[tuple[str, Any]]
    ) -> ImportedPermission | None:
        """The first rule that the file spells out in full, or else the plainest that gives this entry."""
        if isinstance(address[-1], dict):
            guesses, decisions = list(_guesses(value)), list(DECISIONS)
        else:
            guesses = list(_guesses_from_keys(address[1:]))
            decisions = [decision for decision in DECISIONS if decision == value]
        plainest = None
        for guess in dict.fromkeys(guesses):
            for capability, decision in product(self.forms(guess), decisions):
                entries = {entry_key(json.loads(out.slot), out.value) for out in self.written(decision, capability)}
                if entry_key(address, value) not in entries or parse_capability(str(capability)) != [capability]:
                    continue
                if all(entry in present for entry in entries):
                    return ImportedPermission(decision, capability, is_exact=True)
                if plainest is None and capability == guess:
                    plainest = ImportedPermission(decision, capability, is_exact=False)
        return plainest

    def forms(self, guess: Capability) -> list[Capability]:
        """A path rule takes several entries in some harnesses, so one entry may be part of a shorter rule."""
        if guess.tool not in PATH_TOOLS or not guess.argument:
            return [guess]
        path = re.sub(r"/\*\*?$", "", guess.argument)
        paths = [re.sub(r"^\*\*?/", "", path), path, guess.argument, re.sub(r"/\*(?!\*)", "/**/*", guess.argument)]
        if not self.job.tree.is_global:
            paths.append(f"/{guess.argument}")
        return [Capability(guess.tool, path) for path in dict.fromkeys(paths) if path]


def entry_key(address: Sequence[Any], value: Any) -> tuple[str, str]:
    """A lone decision is short for a map with the pattern `*`."""
    if address[-1] == "*":
        address = address[:-1]
    return canonical(address), canonical(value)


def _root(address: list[Any]) -> Address:
    """A list is named in full. For a map of patterns, only the key that holds it is the same for every rule."""
    if isinstance(address[-1], dict):
        return tuple(address[:-1])
    return tuple(address[:1])


def _guesses(text: str) -> Iterator[Capability]:
    yield from parse_capability(text) or ()
    if found := re.fullmatch(r"(\w+)\((.*)\)", text, re.DOTALL):
        yield from _with_argument(found[2])
        yield Capability("Bash", found[2].replace(":", " ", 1))
        yield Capability("mcp", re.sub(r":|__", "/", found[2], count=1).removesuffix("/*"))
        yield Capability("WebFetch", found[2])
    yield from _with_argument(text)
    yield from map(Capability, TOOLS)


def _guesses_from_keys(keys: tuple[str, ...]) -> Iterator[Capability]:
    yield from _with_argument(keys[1] if len(keys) > 1 else "*")
    if keys and keys[0].endswith("_*"):
        yield Capability("mcp", keys[0][:-2])


def _with_argument(argument: str) -> Iterator[Capability]:
    if argument in ("*", "**"):
        yield from map(Capability, TOOLS)
    if "*" not in argument:
        yield Capability("Bash", f"{argument}:*")  # A harness that writes both alike matches the prefix.
    yield Capability("Bash", re.sub(r" \*$", ":*", argument))
    yield Capability("WebFetch", f"domain:{argument}")
    yield from (Capability(tool, argument) for tool in TOOLS)
