"""Checks that this machine can run the hooks that sync wrote."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from itertools import chain

from agnostic_ai import registry
from agnostic_ai.base.spelling import some
from agnostic_ai.doctor import probe
from agnostic_ai.doctor.finding import ERROR, NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.hooks.user_process import posix_shell
from agnostic_ai.model.target import Hooks
from agnostic_ai.native.hook_shell import USUAL_FOLDERS
from agnostic_ai.native.hook_windows import has_windows_half

PROGRAM = "agnostic-ai"


def unanswered_hooks(inspection: Inspection) -> Iterator[Finding]:
    """A hook that fails with a desktop app's PATH is tried again with this terminal's, which tells the causes apart."""
    terminal_path = os.environ.get("PATH", "")
    folders = [terminal_path, *(folder.replace("$HOME", os.path.expanduser("~")) for folder in USUAL_FOLDERS)]
    program = shutil.which(PROGRAM, path=os.pathsep.join(folders))
    if program is None:
        yield from _missing_program(inspection)
        return
    outputs = chain.from_iterable(inspection.run.wanted.files.values())
    on_desktop = probe.failures(probe.builtin_calls(outputs, inspection.run.selection.active), probe.desktop_path())
    in_terminal = probe.failures(list(on_desktop), terminal_path)
    if in_terminal:
        remedy = f"install this version again in place of {program}"
        yield _finding(ERROR, in_terminal, "", remedy)
    if only_on_desktop := {call: cause for call, cause in on_desktop.items() if call not in in_terminal}:
        level = NOTE
        has_desktop = not os.environ.get("CI")
        if has_desktop and any(_hooks_of(call.target).in_desktop_app for call in only_on_desktop):
            level = WARNING
        yield _finding(level, only_on_desktop, " in an app that is not started from this terminal", _link_it(program))


def _finding(level: str, failures: Mapping[probe.Call, str], where: str, remedy: str) -> Finding:
    names = some(sorted({f"`{call.hook}`" for call in failures}), len(failures))
    message = f"builtin hooks get no answer from `{PROGRAM}`{where}: {names}"
    if cause := next(filter(None, failures.values()), ""):
        message += f" ({cause})"
    return Finding(level, "path", message, remedy, tuple(call.target for call in failures))


def _link_it(program: str) -> str:
    if sys.platform == "win32":
        return f"add {os.path.dirname(program)} to your account's Path, and start the app again"
    return f'run `mkdir -p ~/.local/bin && ln -sf "{os.path.abspath(program)}" ~/.local/bin/`'


def _missing_program(inspection: Inspection) -> Iterator[Finding]:
    callers = _harnesses_with(inspection, f"{PROGRAM} hook")
    if not callers:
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
    for name in _harnesses_with(inspection, ""):
        hooks = _hooks_of(name)
        if not hooks.windows and not hooks.windows_shell:
            message = "its hooks are written for sh, and may neither run nor block on Windows"
            yield Finding(WARNING, "path", message, "run this harness under WSL", (name,))
        elif hooks.windows_shell == "sh on PATH" and not shutil.which("sh"):
            message = "it starts `sh` for each hook, and that is not on PATH"
            yield Finding(WARNING, "path", message, "add the `bin` folder of Git for Windows to PATH", (name,))
    if not posix_shell() and (names := _with_commands_for_sh(inspection)):
        message = "some of your own hooks are written for sh, which this machine lacks"
        yield Finding(WARNING, "path", message, "install Git for Windows", names)


def _with_commands_for_sh(inspection: Inspection) -> tuple[str, ...]:
    """The harnesses that would give PowerShell a command that starts with sync's shell text."""
    names: set[str] = set()
    for output in chain.from_iterable(inspection.run.wanted.files.values()):
        if output.kind == "hooks" and " || exit " in str(output.value) and not has_windows_half(str(output.value)):
            names.update(output.targets)
    with_hooks = _harnesses_with(inspection, "")
    return tuple(name for name in with_hooks if name in names and _hooks_of(name).windows_shell == "powershell")


def _hooks_of(name: str) -> Hooks:
    hooks = registry.get_target(name).hooks
    assert hooks
    return hooks


def _harnesses_with(inspection: Inspection, text: str) -> tuple[str, ...]:
    """The harnesses with a hook that holds this text."""
    names: set[str] = set()
    for outputs in inspection.run.wanted.files.values():
        for output in outputs:
            if output.kind == "hooks" and text in str(output.value):
                names.update(output.targets)
    return tuple(name for name in inspection.run.selection.active if name in names and registry.get_target(name).hooks)
