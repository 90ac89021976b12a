"""Worktree set-up and development commands. A file is taken only if sync would write the same again."""

from __future__ import annotations

import json
import re
from copy import deepcopy
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.secrets import find_secret
from agnostic_ai.base.spelling import some
from agnostic_ai.conversion.item import Item
from agnostic_ai.formats.address import ABSENT, canonical, lookup
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.hook_files import handlers
from agnostic_ai.importing.kinds.keeping import is_kept
from agnostic_ai.model.outputs import FILE, Claim, Output
from agnostic_ai.model.target import Environments, Json, Target
from agnostic_ai.render.environments import SCRIPT_FIELDS, is_plain, started_fields
from agnostic_ai.sync.planning.verdicts import EDITED, FOREIGN

_FILE_KEYS = ("$schema", "version", "name")  # These say what the file is, and run nothing.
_COMMAND_FIELDS = ("name", "cwd", "port", "auto-port", "env", "url", "icon", "command")


def import_environments(job: Job) -> None:
    for target in job.readers:
        if target.environments and target.name in job.asked:
            with job.findings.collecting():
                _import(job, target, target.environments)
                if target.environments.by_hook:
                    _import_start_hooks(job, target)


def _import_start_hooks(job: Job, target: Target) -> None:
    """The hooks that sync wrote for fields that the harness has no file for."""
    for handler in handlers(job.tree, target):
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
    if known:
        return max(known, key=lambda draft: draft.name)
    return job.drafts.create("environments", "default")


def _import(job: Job, target: Target, own: Environments) -> None:
    tree = job.tree
    paths = [path for at in own.places if (path := tree.place(target, at)) and tree.data(path)]
    states = {verdict.state for verdict in tree.verdicts.values() if verdict.path in paths}
    if states and states.isdisjoint((EDITED, FOREIGN)) and not tree.is_source_empty:
        return
    _report_unknown_keys(job, own, paths)
    fields = _fields(job, target, own)
    if not fields.keys() & own.takes:
        return
    if find_secret(canonical(fields)):
        tree.leave(paths[0], "it stays as it is: it seems to hold a secret")
        return
    _merge(job, target, own, paths, fields)


def _report_unknown_keys(job: Job, own: Environments, paths: list[str]) -> None:
    known = {*_FILE_KEYS, *(key.address[0] for key in own.keys.values())}
    for path in paths:
        if rest := [f"`{key}`" for key in job.tree.data(path) if key not in known]:
            job.tree.leave(path, f"the source has no field for {some(rest)}")


def _merge(job: Job, target: Target, own: Environments, paths: list[str], fields: Json) -> None:
    tree, draft = job.tree, _draft(job)
    before = deepcopy(draft.fields)
    item = Item("environments", draft.name, tree.label(paths[0]), {}, owners=(target,))
    job.drafts.fill(draft, {key: value for key, value in fields.items() if key not in draft.fields})
    draft.include(target.name)
    _keep_places(job, draft, target, paths)
    outputs = _if_faithful(job, draft, target)
    if outputs is None:
        differing = [key for key in own.takes if key in fields or key in draft.fields]
        draft.set_native(target.name, {key: fields.get(key) for key in differing})
        outputs = _if_faithful(job, draft, target)
        if outputs is not None:
            job.differs(item.origin, draft, f"{target.name} keeps its own version, under `x-{target.name}`")
    if outputs is None:
        draft.fields = before
        if before:
            draft.exclude(target.name)
        tree.leave(paths[0], "it stays as it is: the source cannot say all that it does")
        return
    open_outputs = (output for output in outputs if tree.is_open(*output.key))
    claims = tuple(Claim(*output.key, (target.name,), not tree.is_generated(output.path)) for output in open_outputs)
    job.take(item._replace(claims=claims), draft)


def _keep_places(job: Job, draft: Draft, target: Target, paths: list[str]) -> None:
    for path in paths:
        # The place also tells sync that this file's scripts need no call of their shell.
        if "shell" in draft.fields or (is_kept(job, path, FILE) and not job.tree.is_generated(path)):
            draft.keep_at(target.name, path)


def _fields(job: Job, target: Target, own: Environments) -> Json:
    fields: Json = {}
    for field, key in own.keys.items():
        path = job.tree.place(target, key.at)
        value = path and lookup(job.tree.data(path), key.address)
        if value is ABSENT or not value or (field, value) == ("name", "default"):
            continue
        fields[field] = _source_value(own, field, value)
    lines = [line for field in SCRIPT_FIELDS if isinstance(fields.get(field), list) for line in fields[field]]
    if not all(is_plain(str(line)) for line in lines):
        fields["shell"] = _shell_of(lines)
    return fields


def _source_value(own: Environments, field: str, value: object) -> object:
    if field == "dev-commands" and isinstance(value, list):
        return [_command(own, entry) for entry in value if isinstance(entry, dict)]
    if field != "name" and isinstance(value, str):
        return _commands(value, is_one_script=field == "install")
    return value


def _commands(script: str, is_one_script: bool) -> list[str]:
    """A script is split into lines only if each can run alone, as some harnesses run them."""
    lines = script.split("\n")
    if is_one_script or not all(map(is_plain, lines)):
        return [script]
    return lines


def _shell_of(scripts: list[Any]) -> str:
    """Scripts for a developer's machine are written for bash, unless their first line names zsh."""
    if any(re.match(r"#!.*\bzsh\b", str(script)) for script in scripts):
        return "zsh"
    return "bash"


def _command(own: Environments, entry: Json) -> Json:
    fields = own.read_command(entry)
    return {key: fields[key] for key in _COMMAND_FIELDS if key in fields}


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
        if current is not ABSENT:
            present.append(output)
    return present or None
