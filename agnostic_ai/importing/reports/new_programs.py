"""Finds the hooks, servers and environment commands that a harness will run and did not run before."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from agnostic_ai.base.secrets import redact
from agnostic_ai.importing.job import Job
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Target
from agnostic_ai.native.files import NativeFiles
from agnostic_ai.native.hook_events import portable_event
from agnostic_ai.native.hook_shell import unwrap
from agnostic_ai.native.loading import Load
from agnostic_ai.sync.planning.verdicts import FINE, Verdict
from agnostic_ai.sync.run import Run

HOOK, SERVER, ENVIRONMENT = "hook", "server", "environment"
_RUNNING_KINDS = ("hooks", "environments")


class Program(NamedTuple):
    kind: str
    name: str  # This is a hook's event, a server's name or an environment's field.
    command: str


class Comparison(NamedTuple):
    """One harness as it is now, and as the next sync would leave it."""

    old_run: Run
    new_run: Run
    old_load: Load
    new_load: Load
    old_site: NativeFiles

    @property
    def target(self) -> Target:
        return self.new_load.target


def new_programs(job: Job, comparison: Comparison) -> list[Program]:
    found = [*_from_specs(job, comparison), *_added_by_sync(comparison), *_servers(job, comparison)]
    found.sort(key=lambda program: program.kind)
    return [program._replace(command=redact(program.command)) for program in dict.fromkeys(found)]


def _from_specs(job: Job, comparison: Comparison) -> Iterator[Program]:
    """Hooks are compared as specs, since sync wraps a command differently for each harness."""
    target, old_run, new_run = comparison.target, comparison.old_run, comparison.new_run
    in_place = [verdict for verdict in old_run.plan.verdicts if verdict.state == FINE]
    specs = [*_specs(old_run, in_place, target), *_borrowed_hooks(comparison)]
    running = {program for spec in specs for program in _programs(spec, target)}
    changing = [verdict for verdict in new_run.plan.verdicts if verdict.state != FINE]
    for spec in _specs(new_run, changing, target):
        if spec.kind == "hooks" and _came_from(job, comparison, spec):
            continue
        for program in _programs(spec, target):
            if program not in running and not _is_in_environment_files(comparison, program):
                yield program


def _specs(run: Run, verdicts: Iterable[Verdict], target: Target) -> list[Spec]:
    """The hook and environment specs behind these slots of the target."""
    files: set[str] = set()
    for verdict in verdicts:
        output = verdict.output
        if output and output.kind in _RUNNING_KINDS and target.name in output.targets:
            files.update(output.specs)
    return [spec for spec in run.source.personal.specs if spec.file in files and spec.kind in _RUNNING_KINDS]


def _borrowed_hooks(comparison: Comparison) -> Iterator[Spec]:
    """The hooks that are kept in another harness's file, which this one runs too."""
    target = comparison.target
    if target.hooks is None:
        return
    borrowed = set(comparison.old_site.paths.paths(target, target.hooks.also_runs))
    for spec in comparison.old_run.source.personal.of_kind("hooks"):
        if any(borrowed.intersection(spec.places(name)) for name in spec.fields.get("places", ())):
            yield spec


def _came_from(job: Job, comparison: Comparison, spec: Spec) -> bool:
    """Whether import took the hook from a file that the harness runs, be it its own or another harness's."""
    target = comparison.target
    if (spec.file, target.name) in job.holders:
        return True
    if target.hooks is None:
        return False
    borrowed = comparison.old_site.paths.paths(target, target.hooks.also_runs)
    claims = [claim for claim in job.claims if spec.file in claim.specs]
    return any(claim.path in borrowed or target.name in claim.targets for claim in claims)


def _programs(spec: Spec, target: Target) -> Iterator[Program]:
    fields = spec.fields_for(target.name)
    if spec.kind == "hooks":
        event = str(fields.get("on") or portable_event(fields.get("event")) or fields.get("event"))
        for command in _hook_actions(fields):
            yield Program(HOOK, event, command)
    elif target.environments:
        for field in (*target.environments.takes, *target.environments.by_hook):
            for command in _environment_commands(fields.get(field, [])):
                yield Program(ENVIRONMENT, field, command)


def _hook_actions(fields: dict[str, Any]) -> list[str]:
    if "command" in fields:
        return [" ".join([command, *map(shlex.quote, fields.get("args", ()))]) for command in fields["command"]]
    if "url" in fields:
        return [f"a request to {fields['url']}"]
    if "tool" in fields:
        return [f"the tool {fields['tool']} of the server {fields.get('server')}"]
    return [f"the prompt: {fields.get('prompt')}"]


def _environment_commands(items: list[Any]) -> Iterator[str]:
    """A field holds the lines of one script, or entries that each have a command."""
    lines = [item for item in items if isinstance(item, str)]
    if lines:
        yield "\n".join(lines)
    for item in items:
        if isinstance(item, dict):
            yield " ".join(_strings(item.get("command")))


def _is_in_environment_files(comparison: Comparison, program: Program) -> bool:
    """Several harnesses' files merge into one environment spec, so each command is looked up in the harness's own."""
    target, site = comparison.target, comparison.old_site
    if program.kind != ENVIRONMENT or target.environments is None:
        return False
    texts = [item.description for item in comparison.old_load.of_kind("hooks")]
    for path in site.find_all(target, target.environments.places):
        texts.append(" ".join(_strings(site.data(path))))
    return any(all(line in text for line in program.command.split("\n")) for text in texts)


def _strings(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _strings(child)
    elif isinstance(node, str):
        yield node


def _added_by_sync(comparison: Comparison) -> Iterator[Program]:
    """The hooks that no hook spec asks for, such as the one that delivers personal text."""
    run, hooks = comparison.new_run, comparison.target.hooks
    if hooks is None:
        return
    known = {spec.file for spec in run.source.personal.specs if spec.kind in _RUNNING_KINDS}
    old = {item.name for item in comparison.old_load.of_kind("hooks")}
    for item in comparison.new_load.of_kind("hooks"):
        outputs = run.wanted.files.get(run.disk.follow(item.path.as_posix()), ())
        if item.name not in old and any(out.slot == item.name and known.isdisjoint(out.specs) for out in outputs):
            event = portable_event(item.event, hooks.events) or item.event
            yield Program(HOOK, event, unwrap(item.description, hooks.has_shell).command)


def _servers(job: Job, comparison: Comparison) -> Iterator[Program]:
    old = {item.name: item.description for item in comparison.old_load.of_kind("mcps")}
    specs = {spec.name: spec.file for spec in comparison.new_run.source.personal.of_kind("mcps")}
    for item in comparison.new_load.of_kind("mcps"):
        # A server that was imported from this harness is the same one, though a variable may now stand for its secret.
        is_own = item.name in old and (specs.get(item.name, ""), comparison.target.name) in job.holders
        if old.get(item.name) != item.description and not is_own:
            yield Program(SERVER, item.name, item.description)
