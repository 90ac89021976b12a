"""The shell text that sync puts around a hook's command, and the way back to the command."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from typing import NamedTuple

TARGET_VARIABLE = "AGNOSTIC_AI_TARGET"
ROOT_VARIABLE = "CLAUDE_PROJECT_DIR"  # This is the source's name for the project root.
GIT_ROOT = "$(git rev-parse --show-toplevel)"

# Each template is both written and matched. `{name}` is a gap, and `{script}` is the inner command as one quoted word.
_STAND_DOWN = '[ -z "{variables}" ] || exit 0; '
_NO_SHELL = "sh -c {script}"
_NAME_TARGET = f"export {TARGET_VARIABLE}={{target}}; "
_ENTER_ROOT = 'cd "{variable}" || exit 1; '
_CLIMB_TO_ROOT = 'while [ ! -d .agnostic-ai ] && [ "$PWD" != / ]; do cd ..; done; '
_ADAPTER = (
    "$(command -v agnostic-ai >/dev/null && echo agnostic-ai hook run --target {target} --event {event} --)"
    " sh -c {script}"
)
# Any answer but `allow` becomes exit status 2, with the answer as the reason. This is plain shell and needs no program.
_VERDICT = (
    """verdict=$(eval {script}); code=$?; case $(printf %s "$verdict" | tr -d '[:space:]') in"""
    """ ''|*'"decision":"allow"'*) exit $code;; esac; printf %s "$verdict" >&2; exit 2"""
)
_EXPORT_ROOT = f'export {ROOT_VARIABLE}="{{root}}"; '
_IF_INSTALLED = "command -v agnostic-ai >/dev/null 2>&1 || exit 0; "
_IF_INSTALLED_ON_WINDOWS = {
    "cmd": 'cmd /d /c "where /q agnostic-ai && {} || exit 0"',
    "powershell": "if (Get-Command agnostic-ai -ErrorAction SilentlyContinue) {{ {} }}",
}
_GAPS = {
    "variables": r"(?:\$\{?\w+\}?)+",
    "variable": r"\$\{?\w+\}?",
    "target": r"[\w-]+",
    "event": r"[\w-]+",
    "root": re.escape(GIT_ROOT) + r'(?:\\.|[^"\\])*',
    "script": "(.*)",
}
_RUNTIME_CALL = r"(agnostic-ai hook .*?) --target [\w-]+( --event [\w-]+)?( --global)?"


class Wrapping(NamedTuple):
    """What one harness needs around a user's command."""

    target: str
    exported_root: str = ""  # This shell text becomes the value of the source's root variable.
    prints_verdict: bool = False
    adapted_event: str | None = None  # The command runs under `agnostic-ai hook run` for this event.
    starts_at_root: bool = False
    root_variable: str = ""  # The harness holds the project root in this variable.
    exports_target: bool = False


class Unwrapped(NamedTuple):
    command: str
    prints_verdict: bool = False
    is_adapted: bool = False


def wrap(command: str, wrapping: Wrapping) -> str:
    if wrapping.exported_root:
        command = _EXPORT_ROOT.format(root=wrapping.exported_root) + command
    if wrapping.prints_verdict:
        command = _VERDICT.format(script=shlex.quote(command))
    if wrapping.adapted_event:
        command = _ADAPTER.format(target=wrapping.target, event=wrapping.adapted_event, script=shlex.quote(command))
    if wrapping.starts_at_root and wrapping.root_variable:
        command = _ENTER_ROOT.format(variable=f"${{{wrapping.root_variable}}}") + command
    elif wrapping.starts_at_root:
        command = _CLIMB_TO_ROOT + command
    if wrapping.exports_target:
        command = _NAME_TARGET.format(target=wrapping.target) + command
    return command


def in_shell(command: str) -> str:
    """The command for a harness that starts programs without a shell."""
    return _NO_SHELL.format(script=shlex.quote(command))


def standing_down(command: str, running_variables: Iterable[str]) -> str:
    """The command does nothing in a harness that sets one of these variables."""
    return _STAND_DOWN.format(variables="".join(f"${name}" for name in running_variables)) + command


def if_installed(call: str) -> str:
    """A call of this program that does nothing where the program is absent."""
    return _IF_INSTALLED + call


def if_installed_on_windows(call: str, shell: str) -> str:
    return _IF_INSTALLED_ON_WINDOWS[shell].format(call)


def unwrap(command: str, has_shell: bool = True) -> Unwrapped:
    """Take off all that the functions above put on, from the outside in."""
    command = _without_lead(_STAND_DOWN, command.strip())
    if not has_shell:
        command = _script_in(_NO_SHELL, command) or command
    for lead in (_IF_INSTALLED, _NAME_TARGET, _ENTER_ROOT, _CLIMB_TO_ROOT):
        command = _without_lead(lead, command)
    if call := re.fullmatch(_RUNTIME_CALL, command):
        return Unwrapped(call[1])
    adapted = _script_in(_ADAPTER, command)
    command = adapted or command
    judged = _script_in(_VERDICT, command)
    command = judged or command
    return Unwrapped(_without_lead(_EXPORT_ROOT, command), bool(judged), bool(adapted))


def _pattern(template: str) -> str:
    return re.sub(r"\\\{(\w+)\\\}", lambda gap: _GAPS[gap[1]], re.escape(template))


def _without_lead(template: str, command: str) -> str:
    return re.sub(rf"\A{_pattern(template)}", "", command)


def _script_in(template: str, command: str) -> str | None:
    found = re.fullmatch(_pattern(template), command, re.DOTALL)
    if not found:
        return None
    try:
        words = shlex.split(found[1])
    except ValueError:  # An edit has left the quotes unpaired.
        return None
    if template == _NO_SHELL and len(words) != 1:  # The further words are the script's arguments.
        return None
    return " ".join(words)
