"""A hook's shell command for one target: its project root, its working folder, and calls of this program."""

from __future__ import annotations

import json
import posixpath
import re
import shlex

from agnostic_ai.model.context import Context
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.native.hook_shell import GIT_ROOT, Wrapping, if_installed, in_shell
from agnostic_ai.native.hook_windows import for_both, shares_line, windows_field
from agnostic_ai.native.hook_words import ROOT_VARIABLE
from agnostic_ai.render.hooks.events import Inexpressible
from agnostic_ai.render.hooks.scripts import quote_at, with_own_scripts

_ROOT_REFERENCE = rf"\$\{{{ROOT_VARIABLE}\}}|\${ROOT_VARIABLE}\b"
_RELATIVE_PATH = (
    r"(?:^|[\s;&|(\"'])\.{1,2}[\w-]*/(?!\.\.\.)[^\s]"  # ./x, ../x, .claude/x
    r"|(?:^|[;&|(]\s*)[\"']?[\w-][\w. -]*?(?<! )/[\w.-]"  # scripts/x, or `python scripts/x`
    r"|\b(?:sh|bash|zsh|python3?|node|ruby|php)\s+[\w.-]+\.\w+"
    r"|\s[\w-][\w.-]*/[\w./-]*(?:\s|$)"  # `ruff check src/`
    r"|(?:^|[;&|(]\s*)(?:cd\s+[\"']?\w|make(?:\s|$))"
)
_CHOOSES_FOLDER = r"cd\s+[\"']?[$`/~]"


class Finished(str):
    """A command that is written as it is: no script is copied for it, and it chooses its own folder."""


def is_runtime_call(command: str) -> bool:
    return bool(re.fullmatch(r"agnostic-ai hook (?!paths\b)[\w-]+( --.*)?", command)) and "--target" not in command


def runtime_call(ctx: Context, target: Target, hooks: Hooks, command: str, on: str | None) -> tuple[str, str]:
    """The command for a POSIX shell, which does nothing where the program is absent, and the call inside it."""
    if not hooks.wire.known:
        raise Inexpressible(f"the replies that {target.title} takes from a hook are not documented")
    if on == "session-start" and not hooks.gives_start_text:
        raise Inexpressible(f"{target.title} takes no text from a start hook")
    call = f"{command} --target {target.name}"
    if on and not hooks.wire.names_event:
        call += f" --event {on}"
    if ctx.is_global:
        call += " --global"
    if on == "before-tool" and hooks.wire.passed:
        return if_installed(call, json.dumps(hooks.wire.passed)), call
    return if_installed(call), call


def posix_field(hooks: Hooks, command: str) -> Json:
    if not hooks.has_shell:
        command = in_shell(command)
    return {hooks.command_key: command}


def for_every_system(hooks: Hooks, command: str, call: str, otherwise: str = "") -> Json:
    """The fields that run `command` in sh, and make `call` on Windows where that is possible."""
    if hooks.windows:
        key, shell = hooks.windows
        return posix_field(hooks, command) | {key: windows_field(call, shell, otherwise)}
    if shares_line(hooks.windows_shell):
        command = for_both(call, hooks.windows_shell, command)
    return posix_field(hooks, command)


def with_arguments(command: str, arguments: list[str]) -> str:
    """A program and its arguments as shell words. Only the project root still expands."""

    def word(text: str) -> str:
        pieces = [piece and shlex.quote(piece) for piece in re.split(_ROOT_REFERENCE, text)]
        return f'"${ROOT_VARIABLE}"'.join(pieces) or "''"

    return " ".join(map(word, [command, *arguments]))


def user_command(
    ctx: Context, target: Target, hooks: Hooks, command: str, wrapping: Wrapping, has_unseen_scripts: bool
) -> tuple[str, Wrapping]:
    """The command with the target's scripts and root, and the wrapping that it then needs.

    A script that is not in the source may read the root variable, so `has_unseen_scripts` always sets it.
    """
    command, scripts = with_own_scripts(ctx, target, hooks, command)
    # A relative path means the project root, but hooks run wherever the session is.
    if not ctx.is_global and re.search(_RELATIVE_PATH, command) and not re.match(_CHOOSES_FOLDER, command):
        wrapping = wrapping._replace(starts_at_root=True, root_variable=hooks.root_variable)
    variable = hooks.root_variable or ROOT_VARIABLE
    command = re.sub(_ROOT_REFERENCE, lambda found: _expansion(found, f"${{{variable}}}"), command)
    reads_root = has_unseen_scripts or any(ROOT_VARIABLE.encode() in text for text in (command.encode(), *scripts))
    if reads_root and not hooks.root_variable:
        wrapping = wrapping._replace(exported_root=_root(ctx, hooks))
        if not ctx.is_global:
            wrapping = wrapping._replace(manifest=ctx.manifest.file)
    return command, wrapping


def kept_command(ctx: Context, hooks: Hooks, command: str) -> str:
    """The command for the harness that it was written for, where only the root variable has another name."""
    if hooks.root_variable:
        return re.sub(rf"(\$\{{?){ROOT_VARIABLE}\b", rf"\g<1>{hooks.root_variable}", command)
    return re.sub(_ROOT_REFERENCE, lambda found: _expansion(found, _root(ctx, hooks)), command)


def windows_command(ctx: Context, target: Target, hooks: Hooks, command: str) -> str:
    """The user's Windows command, with the same scripts and root as the POSIX one. The root is in PowerShell's form."""
    command, _ = with_own_scripts(ctx, target, hooks, command)
    root = posixpath.join(GIT_ROOT, re.sub(r'(["$`])', r"`\1", ctx.survey.git_prefix)).rstrip("/")
    return re.sub(rf"{_ROOT_REFERENCE}|\$env:{ROOT_VARIABLE}\b", lambda _: root, command)


def _root(ctx: Context, hooks: Hooks) -> str:
    if hooks.root_variable:
        # The braces are needed, since some harnesses paste an already quoted path over a bare `$NAME`.
        return f"${{{hooks.root_variable}}}"
    folder = re.sub(r'(["$`\\])', r"\\\1", ctx.survey.git_prefix)
    return f"{GIT_ROOT}/{folder}".rstrip("/")


def _expansion(found: re.Match[str], root: str) -> str:
    """The root is quoted if the reference was bare, so that a space in the project's path does not split it."""
    if root == f"${{{ROOT_VARIABLE}}}":
        root = found[0]
    if quote_at(found.string, found.start()):
        return root
    return f'"{root}"'
