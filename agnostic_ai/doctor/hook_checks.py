"""Checks that this machine can run the hooks that sync wrote."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator

from agnostic_ai import registry
from agnostic_ai.doctor.finding import ERROR, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.native.hook_shell import USUAL_FOLDERS

PROGRAM = "agnostic-ai"


def missing_program(inspection: Inspection) -> Iterator[Finding]:
    callers = _harnesses_with(inspection, f"{PROGRAM} hook")
    folders = [os.environ.get("PATH", ""), *map(os.path.expandvars, USUAL_FOLDERS)]
    if not callers or shutil.which(PROGRAM, path=os.pathsep.join(folders)):
        return
    remedy = f"add the folder of `{PROGRAM}` to PATH, or link it into ~/.local/bin"
    message = f"`{PROGRAM}` is not on PATH, so builtin hooks do nothing, and your own hooks are not translated"
    yield Finding(ERROR, "path", message, remedy, callers)
    if checked := _harnesses_with(inspection, " --event before-tool --dialect "):
        message = f"without `{PROGRAM}`, your `before-tool` hooks get other tool names and may not be able to block"
        yield Finding(ERROR, "path", message, remedy, checked)


def windows_shells(inspection: Inspection) -> Iterator[Finding]:
    if sys.platform != "win32":
        return
    unserved = []
    for name in _harnesses_with(inspection, ""):
        hooks = registry.get_target(name).hooks
        if hooks and not hooks.windows and not hooks.windows_shell:
            unserved.append(name)
    if unserved:
        message = "its hooks are written for sh, and may neither run nor block on Windows"
        yield Finding(WARNING, "path", message, "run this harness under WSL", tuple(unserved))


def _harnesses_with(inspection: Inspection, text: str) -> tuple[str, ...]:
    """The harnesses with a hook that holds this text."""
    names: set[str] = set()
    for outputs in inspection.run.wanted.files.values():
        for output in outputs:
            if output.kind == "hooks" and text in str(output.value):
                names.update(output.targets)
    return tuple(name for name in inspection.run.selection.active if name in names)
