"""The shell text that sync puts around a hook's command, and the way back to the command."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from agnostic_ai.native.hook_windows import posix_part, with_first_step
from agnostic_ai.native.hook_words import ROOT_VARIABLE, TARGET_VARIABLE, as_word

# A desktop app often lacks the terminal's PATH. These are the folders of pipx, uv and Homebrew.
USUAL_FOLDERS = ("$HOME/.local/bin", "/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin")
GIT_ROOT = "$(git rev-parse --show-toplevel)"

# Each template is both written and matched. `{name}` is a gap, and `{script}` is the inner command as one quoted word.
_STAND_DOWN = '[ -z "{variables}" ] || exit 0; '
_NO_SHELL = "sh -c {script}"
_NAME_TARGET = f"export {TARGET_VARIABLE}={{target}}; "
_ENTER_ROOT = 'cd "{variable}" || exit 1; '
_CLIMB_TO_ROOT = 'while [ ! -d .agnostic-ai ] && [ "$PWD" != / ]; do cd ..; done; '
_FIND_PROGRAM = f'export PATH="$PATH:{":".join(USUAL_FOLDERS)}"; '
_ADAPTER = "$(command -v agnostic-ai >/dev/null && echo {call} --) sh -c {script}"
# Any answer but `allow` becomes exit status 2, with the answer as the reason. This is plain shell and needs no program.
_VERDICT = (
    """verdict=$(eval {script}); code=$?; case $(printf %s "$verdict" | tr -d '[:space:]') in"""
    """ ''|*'"decision":"allow"'*) exit $code;; esac; printf %s "$verdict" >&2; exit 2"""
)
_EXPORT_ROOT = f'export {ROOT_VARIABLE}="{{root}}"; '
# Git names no root, or the wrong one, outside a repository, in one that it refuses, and inside a nested one.
# The nearest manifest then marks the root. With none the command is skipped, since its failure could block the agent.
_FIND_ROOT = (
    f'[ -f "${ROOT_VARIABLE}/{{manifest}}" ] || {ROOT_VARIABLE}=$PWD; '
    f'until [ -f "${ROOT_VARIABLE}/{{manifest}}" ]; do [ -n "${ROOT_VARIABLE}" ] || exit 0; '
    f"{ROOT_VARIABLE}={{parent}}; done; "
)
_PARENT = f"${{{ROOT_VARIABLE}%/*}}"
_ROOT_OR_HERE = f'[ -n "${ROOT_VARIABLE}" ] || {ROOT_VARIABLE}=$PWD; '
_IF_INSTALLED = "command -v agnostic-ai >/dev/null 2>&1 || exit 0; "
_IF_INSTALLED_OR_SAY = "command -v agnostic-ai >/dev/null 2>&1 || exec echo {reply}; "
_GAPS = {
    "variables": r"(?:\$\{?\w+\}?)+",
    "variable": r"\$\{?\w+\}?",
    "target": r"[\w-]+",
    "call": r"agnostic-ai hook run [\w +~./-]+?",
    "reply": r"'[^']*'",
    "root": re.escape(GIT_ROOT) + r'(?:\\.|[^"\\])*',
    "manifest": r"[\w.-]+",
    "parent": re.escape(_PARENT),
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
    dialect: str = "claude"  # The command was written for this harness.
    narrow_event: str = ""  # The command was written for this event of its dialect.
    matcher: str = ""  # `hook run` applies this matcher, since the harness does not.
    manifest: str = ""  # A file of this name marks the root. A hook of the home has none.


class Unwrapped(NamedTuple):
    command: str
    prints_verdict: bool = False
    is_adapted: bool = False
    dialect: str = ""  # An adapted command that version 1.0.0 wrote names none.


def wrap(command: str, wrapping: Wrapping) -> str:
    command = inner_script(command, wrapping)
    if wrapping.adapted_event:
        call = run_call(wrapping, wrapping.adapted_event)
        command = _FIND_PROGRAM + _ADAPTER.format(call=call, script=shlex.quote(command))
    if wrapping.starts_at_root and wrapping.root_variable:
        command = _ENTER_ROOT.format(variable=f"${{{wrapping.root_variable}}}") + command
    elif wrapping.starts_at_root:
        command = _CLIMB_TO_ROOT + command
    if wrapping.exports_target:
        command = _NAME_TARGET.format(target=wrapping.target) + command
    return command


def inner_script(command: str, wrapping: Wrapping) -> str:
    """The script that `hook run` is given."""
    if wrapping.exported_root:
        fallback = _ROOT_OR_HERE
        if wrapping.manifest:
            fallback = _FIND_ROOT.format(manifest=wrapping.manifest, parent=_PARENT)
        command = _EXPORT_ROOT.format(root=wrapping.exported_root) + fallback + command
    if wrapping.prints_verdict:
        command = _VERDICT.format(script=shlex.quote(command))
    return command


def run_call(wrapping: Wrapping, event: str) -> str:
    call = f"agnostic-ai hook run --target {wrapping.target} --event {event} --dialect {wrapping.dialect}"
    if wrapping.narrow_event:
        call += f" --as {wrapping.narrow_event}"
    if wrapping.matcher:
        call += f" --matcher {as_word(wrapping.matcher)}"
    return call


def in_shell(command: str) -> str:
    """The command for a harness that starts programs without a shell."""
    return _NO_SHELL.format(script=shlex.quote(command))


def standing_down(command: str, running_variables: Sequence[str]) -> str:
    """The command does nothing in a harness that sets one of these variables."""
    step = _STAND_DOWN.format(variables="".join(f"${name}" for name in running_variables))
    return with_first_step(command, step, running_variables)


def stands_down(command: str) -> bool:
    return _without_lead(_STAND_DOWN, command) != command


def if_installed(call: str, reply: str = "") -> str:
    """A call of this program. Where the program is absent, it only prints the reply that the harness needs."""
    if reply:
        return _FIND_PROGRAM + _IF_INSTALLED_OR_SAY.format(reply=shlex.quote(reply)) + call
    return _FIND_PROGRAM + _IF_INSTALLED + call


def unwrap(command: str, has_shell: bool = True) -> Unwrapped:
    """Take off all that the functions above put on, from the outside in."""
    command = _without_lead(_STAND_DOWN, posix_part(command.strip()))
    if not has_shell:
        command = _script_in(_NO_SHELL, command) or command
    for lead in (_NAME_TARGET, _ENTER_ROOT, _CLIMB_TO_ROOT, _FIND_PROGRAM, _IF_INSTALLED, _IF_INSTALLED_OR_SAY):
        command = _without_lead(lead, command)
    if call := re.fullmatch(_RUNTIME_CALL, command):
        return Unwrapped(call[1])
    adapted = _script_in(_ADAPTER, command)
    dialect = ""
    if adapted:
        dialect = run_flags(command).get("dialect", "")
    command = adapted or command
    judged = _script_in(_VERDICT, command)
    command = judged or command
    for lead in (_EXPORT_ROOT, _FIND_ROOT, _ROOT_OR_HERE):
        command = _without_lead(lead, command)
    return Unwrapped(command, bool(judged), bool(adapted), dialect)


def run_flags(command: str) -> dict[str, str]:
    """The flags of the `hook run` call in a command, if it has one."""
    found = re.search(r"agnostic-ai hook run((?: --\w+ [\w+~./-]+)+)", command)
    if found is None:
        return {}
    return dict(re.findall(r" --(\w+) (\S+)", found[1]))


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
