"""Checks of this machine: programs that are missing, and hooks that broke."""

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
from agnostic_ai.doctor.finding import NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.formats.address import canonical
from agnostic_ai.hooks.log import FAILURES
from agnostic_ai.model.spec import Spec
from agnostic_ai.render.references import required_variables

RECENT_DAYS = 7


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
