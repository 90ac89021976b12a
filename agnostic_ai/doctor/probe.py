"""Runs the commands of the builtin hooks as a harness would, to see whether this program answers them.

No text of a checkout is run. Only a hook's name and flags are taken from an output, and its command is built again.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from tempfile import TemporaryDirectory
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base.processes import end_with_children
from agnostic_ai.hooks.user_process import posix_shell
from agnostic_ai.model.outputs import Output
from agnostic_ai.model.target import Hooks
from agnostic_ai.native.hook_shell import if_installed
from agnostic_ai.native.hook_windows import windows_field
from agnostic_ai.native.hook_words import PROBE_EVENT
from agnostic_ai.render.hooks.commands import for_every_system

TIME_LIMIT = 20  # A command gets this many seconds.
_PATH_FROM_THE_DOCK = "/usr/bin:/bin:/usr/sbin:/sbin"
_BUILTIN_CALL = r"agnostic-ai hook (?!run |paths )([a-z-]+) --target {}(?: --event [a-z-]+)?(?: --global)?(?![\w-])"


class Call(NamedTuple):
    target: str
    hook: str
    text: str


def builtin_calls(outputs: Iterable[Output], targets: Sequence[str]) -> list[Call]:
    """One call for each hook of this program in each of the harnesses."""
    calls = {}
    for output in outputs:
        if output.kind != "hooks" or not _is_generated_call(output):
            continue
        for target in set(output.targets).intersection(targets):
            for found in re.finditer(_BUILTIN_CALL.format(re.escape(target)), str(output.value)):
                calls[target, found[1]] = Call(target, found[1], found[0])
    return sorted(calls.values())


def _is_generated_call(output: Output) -> bool:
    """Sync puts a look for the program before each call that it writes. A call in a user's script has none."""
    return "command -v agnostic-ai" in str(output.value)


def failures(calls: Sequence[Call], path: str) -> dict[Call, str]:
    """The calls that get no answer with this PATH, each with the last line of its errors, which may be empty."""
    if not calls:
        return {}
    empty = TemporaryDirectory(prefix="agnostic-ai-", ignore_cleanup_errors=True)
    with empty as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        causes = list(pool.map(partial(_failure, folder, path), calls))
    return {call: cause for call, cause in zip(calls, causes, strict=True) if cause is not None}


def _failure(folder: str, path: str, call: Call) -> str | None:
    hooks = registry.get_target(call.target).hooks
    command = hooks and _command(hooks, call.text)
    if not command:
        return None
    # An older copy of the program does not know the probe and runs its hook, so it gets an empty folder to work in.
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
    environment |= {"PATH": path, "AGNOSTIC_AI_HOME": os.path.join(folder, "home")}
    try:
        out, err = _run(command, folder, environment)
    except subprocess.TimeoutExpired:
        return f"no answer in {TIME_LIMIT} seconds"
    except OSError as error:
        return error.strerror or ""
    if PROBE_EVENT in out.split():
        return None
    return err.strip().rpartition("\n")[2][:200]


def _run(command: list[str] | str, folder: str, environment: dict[str, str]) -> tuple[str, str]:
    with subprocess.Popen(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            return process.communicate(json.dumps({"hook_event_name": PROBE_EVENT}), TIME_LIMIT)
        finally:
            end_with_children(process)


def _command(hooks: Hooks, call: str) -> list[str] | str | None:
    """A program with its arguments, or a line for the system's shell. None if the harness's shell is not known."""
    fields = for_every_system(hooks, if_installed(call), call)
    if sys.platform != "win32":
        return str(fields[hooks.command_key])
    key, shell = hooks.windows or (hooks.command_key, hooks.windows_shell)
    line = str(fields[key])
    if shell == "cmd":
        return line
    if shell == "none":
        return windows_field(call, "cmd")  # The plugin looks for the program in the same folders as this line.
    if shell == "piped powershell":
        line = f"[Console]::In.ReadToEnd() | & {{ $input | {line} }}"
    if shell.endswith("powershell"):
        return ["powershell", "-NoProfile", "-NonInteractive", "-Command", line]
    if shell and (program := posix_shell()):
        return [program, "-c", if_installed(call)]
    return None


def desktop_path() -> str:
    """The PATH of an app that was started from the Dock, a launcher or the Start menu."""
    if sys.platform == "win32":
        import winreg
        from contextlib import suppress

        parts = []
        machine = (winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\Session Manager\Environment")
        for root, name in (machine, (winreg.HKEY_CURRENT_USER, "Environment")):
            with suppress(OSError), winreg.OpenKey(root, name) as key:
                parts.append(winreg.ExpandEnvironmentStrings(winreg.QueryValueEx(key, "Path")[0]))
        return os.pathsep.join(parts)
    return _PATH_FROM_THE_DOCK
