"""Checks of this machine: trust that was not granted, programs that are missing, hooks that broke."""

from __future__ import annotations

import json
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.spelling import count
from agnostic_ai.doctor.finding import NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.formats.address import canonical
from agnostic_ai.hooks.log import FAILURES
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import At, Key, Trust
from agnostic_ai.native.hook_events import in_snake_case
from agnostic_ai.native.loading import Load
from agnostic_ai.render.references import required_variables

RECENT_DAYS = 7


def trust(inspection: Inspection) -> Iterator[Finding]:
    for load in inspection.loads:
        target, step = load.target, load.target.trust
        if step is None or not inspection.own_items(load.of_kind("hooks", "mcps")):
            continue
        # A harness with no folder in the home has never run for this user, and will ask when it does.
        if inspection.home.find(target, At(None, ".")):
            level = WARNING
        else:
            level = NOTE
        if not step.folders and not step.hooks:
            yield Finding(NOTE, "trust", "its hooks and servers may await your approval", step.how, (target.name,))
        elif step.folders and not inspection.workspace.is_global and not _is_trusted(inspection, load, step):
            message = "this project is not trusted, so its hooks and servers do not run"
            yield Finding(level, "trust", message, step.how, (target.name,))
        if step.hooks:
            yield from _hook_trust(inspection, load, step, step.hooks, level)


def _is_trusted(inspection: Inspection, load: Load, step: Trust) -> bool:
    """The nearest folder that the harness has a verdict on decides. A linked worktree follows its main checkout."""
    folders = inspection.home.value(load.target, step.folders)
    granted = {}
    if isinstance(folders, dict):
        granted = {folder: bool(re.search(step.granted, canonical(value))) for folder, value in folders.items()}
    elif isinstance(folders, list):
        granted = dict.fromkeys(map(str, folders), True)
    by_place = {os.path.realpath(folder): value for folder, value in granted.items() if "\0" not in folder}
    places = [inspection.workspace.root, *inspection.workspace.root.parents]
    if inspection.run.disk.git.common_dir:
        places.append(inspection.run.disk.git.common_dir.parent)
    for place in map(str, places):
        if place in by_place:
            return by_place[place]
    return False


def _hook_trust(inspection: Inspection, load: Load, step: Trust, store: Key, level: str) -> Iterator[Finding]:
    target, hooks = load.target, load.target.hooks
    if hooks is None:
        return
    file = inspection.site.find(target, hooks.at, "hooks-file")
    events = inspection.site.value(target, Key(hooks.at, hooks.address), "hooks-file")
    if not file or not isinstance(events, dict):
        return
    if step.hooks_from_main_checkout and (main_file := _in_main_checkout(inspection, file)):
        if read_bytes(main_file) != read_bytes(file):
            message = f"in a linked worktree it runs the main checkout's hooks, and {main_file} does not have these"
            remedy = "merge this branch into the main checkout, and run `agnostic-ai sync` there"
            yield Finding(WARNING, "trust", message, remedy, (target.name,), inspection.workspace.label(file))
            return
        file = main_file
    keys = list(_hook_keys(step, file, events))
    trusted = inspection.home.value(target, store)
    if not isinstance(trusted, dict):
        trusted = {}
    waiting = [key for key in keys if key not in trusted]
    record = inspection.home.find(target, store.at)
    label = inspection.workspace.label(file)
    if waiting:
        message = f"{len(waiting)} of {count(len(keys), 'hook')} not trusted yet, and skipped without a word"
        yield Finding(level, "trust", message, step.how_hooks, (target.name,), label)
    elif record and file.stat().st_mtime > record.stat().st_mtime:
        message = "changed since trust was last recorded; a hook that changed is skipped until it is trusted again"
        yield Finding(WARNING, "trust", message, step.how_hooks, (target.name,), label)


def _in_main_checkout(inspection: Inspection, file: Path) -> Path | None:
    """The file's counterpart in the main checkout. The result is None outside a linked worktree."""
    git = inspection.run.disk.git
    if inspection.workspace.is_global or not git.top or not git.common_dir or git.common_dir.name != ".git":
        return None
    if git.common_dir.parent == git.top or not file.is_relative_to(git.top):
        return None
    return git.common_dir.parent / file.relative_to(git.top)


def _hook_keys(step: Trust, file: Path, events: dict[str, Any]) -> Iterator[str]:
    """The keys under which the harness records its trust in each hook."""
    for event, groups in events.items():
        if not isinstance(groups, list):
            continue
        snake_case = in_snake_case(event)
        for position, group in enumerate(groups):
            if isinstance(group, dict) and isinstance(group.get("hooks"), list):
                for index in range(len(group["hooks"])):
                    yield step.hook_key.format(file=file, event=snake_case, group=position, index=index)


def programs(inspection: Inspection) -> Iterator[Finding]:
    for spec in inspection.project.of_kind("mcps"):
        if any(map(spec.reaches, inspection.run.selection.active)):
            yield from _server_needs(inspection, spec)


def _server_needs(inspection: Inspection, spec: Spec) -> Iterator[Finding]:
    command = str(spec.fields.get("command", ""))
    is_plain = command and not re.search(r"[\s$\0]", command)
    if is_plain and not shutil.which(command) and not shutil.which(Path(inspection.workspace.root, command)):
        cause, remedy = "is not on PATH", "install it, or give its full path"
        if os.path.dirname(command):
            cause, remedy = "is missing or not executable", "build it, or correct the path"
        yield Finding(WARNING, "path", f"`{command}` {cause}, so this server cannot start", remedy, file=spec.file)
    names = required_variables(canonical(dict(spec.fields)))
    unset = [name for name in dict.fromkeys(names) if name not in os.environ]
    if unset:
        message = f"not set in this shell: {', '.join(unset)}"
        yield Finding(NOTE, "variable", message, "set it where the harness starts", file=spec.file)


def hook_failures(inspection: Inspection) -> Iterator[Finding]:
    for site in dict.fromkeys((inspection.site, inspection.home)):
        log = site.workspace.state / FAILURES
        remedy = (
            f"mend the cause and run {inspection.command('sync')}; delete {site.workspace.label(log)} to clear this"
        )
        for (hook, target), failures in _recent_failures(site.text(site.resolve(log))).items():
            when, cause = failures[-1]
            message = f"the hook `{hook}` failed {count(len(failures), 'time')}, last at {when}: {cause}"
            targets = (target,) if target else ()
            yield Finding(WARNING, "hook-failure", message, remedy, targets)


def _recent_failures(log: str) -> dict[tuple[str, str], list[tuple[str, str]]]:
    """The time and cause of each failure, by hook and target."""
    recent: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for line in log.split("\n"):
        with suppress(KeyError, OSError, OverflowError, TypeError, ValueError):
            entry = json.loads(line)
            if time.time() - entry["time"] < RECENT_DAYS * 86_400:
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry["time"]))
                cause = " ".join(str(entry["cause"]).split())[:200]
                recent.setdefault((str(entry["hook"]), str(entry["target"])), []).append((when, cause))
    return recent
