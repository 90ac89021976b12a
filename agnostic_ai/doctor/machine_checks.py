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

from agnostic_ai.base.spelling import count
from agnostic_ai.doctor.finding import ERROR, NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.formats.address import canonical
from agnostic_ai.hooks.log import FAILURES
from agnostic_ai.model.target import At, Key, Trust
from agnostic_ai.native.loading import Load

PROGRAM = "agnostic-ai"
RECENT_DAYS = 7


def trust(inspection: Inspection) -> Iterator[Finding]:
    for load in inspection.loads:
        target, step = load.target, load.target.trust
        is_gated = any(item.is_home == inspection.workspace.is_global for item in load.of_kind("hooks", "mcps"))
        if step is None or not is_gated:
            continue
        # A harness with no folder in the home has never run for this user, and will ask when it does.
        level, name = WARNING if inspection.home.find(target, At(None, ".")) else NOTE, (target.name,)
        if not step.folders and not step.hooks:
            yield Finding(NOTE, "trust", "its hooks and servers may await your approval", step.how, name)
        elif step.folders and not inspection.workspace.is_global and not _is_trusted(inspection, load, step):
            message = "this project is not trusted, so its hooks and servers do not run"
            yield Finding(level, "trust", message, step.how, name)
        if step.hooks:
            yield from _hook_trust(inspection, load, step, step.hooks, level)


def _is_trusted(inspection: Inspection, load: Load, step: Trust) -> bool:
    folders = inspection.home.value(load.target, step.folders)
    if isinstance(folders, dict):
        granted = {folder: bool(re.search(step.granted, canonical(value))) for folder, value in folders.items()}
    else:
        granted = dict.fromkeys(map(str, folders if isinstance(folders, list) else ()), True)
    by_place = {os.path.realpath(folder): value for folder, value in granted.items() if "\0" not in folder}
    root, common = inspection.workspace.root, inspection.run.disk.git.common_dir
    places = map(str, (root, *root.parents, *([common.parent] if common else [])))
    return next((by_place[place] for place in places if place in by_place), False)


def _hook_trust(inspection: Inspection, load: Load, step: Trust, store: Key, level: str) -> Iterator[Finding]:
    target, hooks = load.target, load.target.hooks
    file = hooks and inspection.site.find(target, hooks.at, "hooks-file")
    events = hooks and inspection.site.value(target, Key(hooks.at, hooks.address), "hooks-file")
    if not file or not isinstance(events, dict):
        return
    keys = [
        step.hook_key.format(file=file, event=re.sub(r"\B([A-Z])", r"_\1", event).lower(), group=position, index=index)
        for event, groups in events.items()
        for position, group in enumerate(groups if isinstance(groups, list) else ())
        if isinstance(group, dict) and isinstance(group.get("hooks"), list)
        for index in range(len(group["hooks"]))
    ]
    trusted, record = inspection.home.value(target, store), inspection.home.find(target, store.at)
    label, name = inspection.workspace.label(file), (target.name,)
    if waiting := [key for key in keys if not isinstance(trusted, dict) or key not in trusted]:
        message = f"{len(waiting)} of {count(len(keys), 'hook')} not trusted yet, and skipped without a word"
        yield Finding(level, "trust", message, step.how_hooks, name, label)
    elif record and file.stat().st_mtime > record.stat().st_mtime:
        message = "changed since trust was last recorded; a hook that changed is skipped until it is trusted again"
        yield Finding(WARNING, "trust", message, step.how_hooks, name, label)


def programs(inspection: Inspection) -> Iterator[Finding]:
    hooks = (output for outputs in inspection.run.wanted.files.values() for output in outputs if output.kind == "hooks")
    callers = {target for output in hooks if f"{PROGRAM} hook" in str(output.value) for target in output.targets}
    active = tuple(name for name in inspection.run.selection.active if name in callers)
    if active and not shutil.which(PROGRAM):
        message = f"`{PROGRAM}` is not on PATH, so the hooks that call it do nothing"
        remedy = f"install it with `pipx install {PROGRAM}` or `uv tool install {PROGRAM}`, or add its folder to PATH"
        yield Finding(ERROR, "path", message, remedy, active)
    for spec in inspection.project.of_kind("mcps"):
        if not any(map(spec.reaches, inspection.run.selection.active)):
            continue
        command = str(spec.fields.get("command", ""))
        is_plain = command and not re.search(r"[\s$\0]", command)
        if is_plain and not shutil.which(command) and not shutil.which(Path(inspection.workspace.root, command)):
            message = f"`{command}` is not on PATH, so this server cannot start"
            yield Finding(WARNING, "path", message, "install it, or give its full path", file=spec.file)
        names = re.findall(r"(?<!\$)\$\{(\w+)\}", canonical(dict(spec.fields)))
        if unset := [name for name in dict.fromkeys(names) if name not in os.environ]:
            message = f"not set in this shell: {', '.join(unset)}"
            yield Finding(NOTE, "variable", message, "set it where the harness starts", file=spec.file)


def hook_failures(inspection: Inspection) -> Iterator[Finding]:
    for site in dict.fromkeys((inspection.site, inspection.home)):
        log = site.workspace.state / FAILURES
        recent: dict[tuple[str, str], list[tuple[str, str]]] = {}
        for line in site.text(site.resolve(log)).split("\n"):
            with suppress(KeyError, OSError, OverflowError, TypeError, ValueError):
                entry = json.loads(line)
                if time.time() - entry["time"] < RECENT_DAYS * 86_400:
                    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry["time"]))
                    cause = " ".join(str(entry["cause"]).split())[:200]
                    recent.setdefault((str(entry["hook"]), str(entry["target"])), []).append((when, cause))
        for (hook, target), failures in recent.items():
            when, cause = failures[-1]
            message = f"the hook `{hook}` failed {count(len(failures), 'time')}, last at {when}: {cause}"
            remedy = (
                f"mend the cause and run {inspection.command('sync')}; delete {site.workspace.label(log)} to clear this"
            )
            yield Finding(WARNING, "hook-failure", message, remedy, (target,) if target else ())
