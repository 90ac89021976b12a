"""Worktree set-up and development commands. A file is taken only if sync would write the same again."""

from __future__ import annotations

import json
from copy import deepcopy
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.secrets import find_secret
from agnostic_ai.base.spelling import some
from agnostic_ai.formats.address import ABSENT, canonical, lookup
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.items import Item
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.hook_files import handlers
from agnostic_ai.model.outputs import FILE, Output
from agnostic_ai.model.target import Json, Target
from agnostic_ai.render.environments import started_fields
from agnostic_ai.sync.planning.adopt_imported import Claim
from agnostic_ai.sync.planning.verdicts import EDITED, FOREIGN

_PLACES: dict[str, list[tuple[str, ...]]] = {
    "setup": [("setup-worktree",), ("setup", "script")],
    "setup-windows": [("setup-worktree-windows",), ("setup", "win32", "script")],
    "cleanup": [("cleanup", "script")],
    "install": [("install",)],
    "terminals": [("terminals",)],
    "dev-commands": [("configurations",), ("actions",)],
}
_KNOWN_KEYS = {"$schema", "version", "name", *(address[0] for found in _PLACES.values() for address in found)}
_COMMAND_FIELDS = {"autoPort": "auto-port"} | {key: key for key in ("name", "cwd", "port", "env", "url", "icon")}


def import_environments(job: Job) -> None:
    for target in job.readers:
        if target.environments and target.name in job.asked:
            with job.findings.collecting():
                paths = [path for at in target.environments.places if (path := job.tree.place(target, at))]
                _import(job, target, [path for path in paths if job.tree.data(path)], target.environments.takes)
                _import_start_hooks(job, target)


def _import_start_hooks(job: Job, target: Target) -> None:
    """The hooks that sync wrote for fields that the harness has no file for."""
    for handler in handlers(job.tree, target) if target.environments and target.environments.by_hook else ():
        fields = started_fields(target, str(handler.entry.get("command")))
        if fields and job.tree.is_open(handler.path, handler.slot):
            draft = _draft(job)
            job.drafts.fill(draft, {key: value for key, value in fields.items() if key not in draft.fields})
            draft.include(target.name)
            if any(draft.spec().fields_for(target.name).get(key) != value for key, value in fields.items()):
                draft.set_native(target.name, fields)
            claims = (Claim(handler.path, handler.slot, (target.name,), False),)
            origin = job.tree.label(handler.path)
            job.take(Item("environments", draft.name, origin, {}, owners=(target,), claims=claims), draft)


def _draft(job: Job) -> Draft:
    """The last spec, since that one wins."""
    known = job.drafts.of_kind("environments")
    return max(known, key=lambda draft: draft.name) if known else job.drafts.create("environments", "default")


def _import(job: Job, target: Target, paths: list[str], takes: tuple[str, ...]) -> None:
    tree = job.tree
    states = {verdict.state for verdict in tree.verdicts.values() if verdict.path in paths}
    if states and states.isdisjoint((EDITED, FOREIGN)) and not tree.is_source_empty:
        return
    fields = {key: value for path in paths for key, value in _fields(tree.data(path)).items()}
    for path in paths:
        if rest := [f"`{key}`" for key in tree.data(path) if key not in _KNOWN_KEYS]:
            tree.leave(path, f"the source has no field for {some(rest)}")
    if not fields:
        return
    if find_secret(canonical(fields)):
        tree.leave(paths[0], "it stays as it is: it seems to hold a secret")
        return
    draft = _draft(job)
    before, item = deepcopy(draft.fields), Item("environments", draft.name, tree.label(paths[0]), {}, owners=(target,))
    job.drafts.fill(draft, {key: value for key, value in fields.items() if key not in draft.fields})
    draft.include(target.name)
    if (outputs := _if_faithful(job, draft, target)) is None:
        draft.set_native(target.name, {key: fields.get(key) for key in takes if key in fields or key in draft.fields})
        outputs = _if_faithful(job, draft, target)
        if outputs is not None:
            job.differs(item.origin, draft, f"{target.name} keeps its own version, under `x-{target.name}`")
    if outputs is None:
        draft.fields = before
        if before:
            draft.exclude(target.name)
        tree.leave(paths[0], "it stays as it is: the source cannot say all that it does")
        return
    claims = (Claim(*out.key, (target.name,), not tree.is_generated(out.path)) for out in outputs)
    job.take(item._replace(claims=tuple(claim for claim in claims if tree.is_open(*claim[:2]))), draft)


def _fields(data: Json) -> Json:
    fields: Json = {}
    for field, addresses in _PLACES.items():
        found = (lookup(data, address) for address in addresses)
        if value := next((value for value in found if value is not ABSENT and value), None):
            fields[field] = value.split("\n") if isinstance(value, str) else value
    if isinstance(fields.get("dev-commands"), list):
        fields["dev-commands"] = [_command(entry) for entry in fields["dev-commands"] if isinstance(entry, dict)]
    if fields and "actions" in data and data.get("name", "default") != "default":
        fields["name"] = data["name"]
    return fields


def _command(entry: Json) -> Json:
    arguments = entry.get("runtimeArgs")
    words = [entry.get("runtimeExecutable"), *(arguments if isinstance(arguments, list) else [])]
    fields = {ours: entry[theirs] for theirs, ours in _COMMAND_FIELDS.items() if theirs in entry}
    return fields | {"command": entry.get("command") or words}


def _if_faithful(job: Job, draft: Draft, target: Target) -> list[Output] | None:
    """The outputs that are there already. None if sync would change one."""
    present = []
    try:
        outputs = job.preview(draft.spec(), target)
    except InputError:
        return None
    for output in (output for output in outputs if output.kind == "environments"):
        data = job.tree.data(output.path)
        if output.slot == FILE:
            current: Any = data or ABSENT
            written = parse_mapping(output.value.decode(), output.path)
        else:
            current, written = lookup(data, json.loads(output.slot)), output.value
        if current is not ABSENT and current != written:
            return None
        present += [] if current is ABSENT else [output]
    return present or None
