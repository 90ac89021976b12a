"""A hook's shell command for one target: its scripts, its working folder, and calls of this program."""

from __future__ import annotations

import posixpath
import re
import shlex

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import Asset
from agnostic_ai.model.target import Hooks, Target
from agnostic_ai.render.hooks.events import Inexpressible
from agnostic_ai.source.checks import NOT_IN_HOME, SCRIPT_REFERENCE

_ROOT_VARIABLE = r"\$\{CLAUDE_PROJECT_DIR\}|\$CLAUDE_PROJECT_DIR\b"
_GIT_ROOT = "$(git rev-parse --show-toplevel)"
_RELATIVE_PATH = (
    r"(?:^|[\s;&|(\"'])\.{1,2}[\w-]*/(?!\.\.\.)[^\s]"  # ./x, ../x, .claude/x
    r"|(?:^|[;&|(]\s*)[\"']?[\w-][\w. -]*?(?<! )/[\w.-]"  # scripts/x, or `python scripts/x`
    r"|\b(?:sh|bash|zsh|python3?|node|ruby|php)\s+[\w.-]+\.\w+"
    r"|\s[\w-][\w.-]*/[\w./-]*(?:\s|$)"  # `ruff check src/`
    r"|(?:^|[;&|(]\s*)(?:cd\s+[\"']?\w|make(?:\s|$))"
)
_MODULES = (".js", ".cjs", ".mjs", ".ts")
_CHOOSES_FOLDER = r"cd\s+[\"']?[$`/~]"
# Any answer but `allow` becomes exit status 2, with the answer as the reason. Plain shell, so it needs no program.
_VERDICT = (
    """verdict=$(eval {}); code=$?; case $(printf %s "$verdict" | tr -d '[:space:]') in"""
    """ ''|*'"decision":"allow"'*) exit $code;; esac; printf %s "$verdict" >&2; exit 2"""
)
_CLIMB_TO_ROOT = 'while [ ! -d .agnostic-ai ] && [ "$PWD" != / ]; do cd ..; done; '
_ADAPTER = "$(command -v agnostic-ai >/dev/null && echo agnostic-ai hook run --target {} --event {} --)"
_WINDOWS_FORMS = {
    "cmd": 'cmd /d /c "where /q agnostic-ai && {} || exit 0"',
    "powershell": "if (Get-Command agnostic-ai -ErrorAction SilentlyContinue) {{ {} }}",
}


class Finished(str):
    """A command that is written as it is: no script is copied for it, and it chooses its own folder."""


def is_runtime_call(command: str) -> bool:
    return bool(re.fullmatch(r"agnostic-ai hook (?!paths\b)[\w-]+( --.*)?", command)) and "--target" not in command


def runtime_call(ctx: Context, target: Target, hooks: Hooks, command: str, on: str | None) -> tuple[str, str]:
    """`agnostic-ai hook NAME` for a POSIX shell and for Windows. Both do nothing where the program is absent."""
    if not hooks.wire.known:
        raise Inexpressible(f"the replies that {target.title} takes from a hook are not documented")
    call = f"{command} --target {target.name}"
    call += f" --event {on}" if on and not hooks.wire.names_event else ""
    call += " --global" if ctx.is_global else ""
    windows = _WINDOWS_FORMS[hooks.windows[1]].format(call) if hooks.windows else ""
    return f"command -v agnostic-ai >/dev/null 2>&1 || exit 0; {call}", windows


def without_adapter(command: str) -> str:
    """The user's own command back from one that `user_command` wrapped."""
    lead = re.escape(_ADAPTER).replace(r"\{\}", r"[\w-]+")
    found = re.search(f"{lead} sh -c ", command)
    return command[: found.start()] + " ".join(shlex.split(command[found.end() :])) if found else command


def with_arguments(command: str, arguments: list[str]) -> str:
    """A program and its arguments as shell words. Only the project root still expands."""

    def word(text: str) -> str:
        pieces = [shlex.quote(piece) if piece else "" for piece in re.split(_ROOT_VARIABLE, text)]
        return '"$CLAUDE_PROJECT_DIR"'.join(pieces) or "''"

    return " ".join(map(word, [command, *arguments]))


def user_command(
    ctx: Context, target: Target, hooks: Hooks, command: str, adapted_event: str | None, prints_verdict: bool = False
) -> str:
    """With `adapted_event`, the command runs under `agnostic-ai hook run` wherever that is installed."""
    command, scripts = _with_own_scripts(ctx, target, hooks, command)
    # A relative path means the project root, but hooks run wherever the session is.
    is_anchored = not ctx.is_global and re.search(_RELATIVE_PATH, command) and not re.match(_CHOOSES_FOLDER, command)
    # With braces, since some harnesses paste an already quoted path over a bare `$NAME`.
    root = f"${{{hooks.root_variable}}}" if hooks.root_variable else _GIT_ROOT
    if not hooks.root_variable and ctx.survey.git_prefix:
        root += "/" + re.sub(r'(["$`\\])', r"\\\1", ctx.survey.git_prefix.rstrip("/"))
    if "CLAUDE_PROJECT_DIR" in command:
        command = re.sub(_ROOT_VARIABLE, lambda found: _expansion(found, root), command)
    if not hooks.root_variable and any(b"CLAUDE_PROJECT_DIR" in text for text in (command.encode(), *scripts)):
        command = f'export CLAUDE_PROJECT_DIR="{root}"; {command}'
    if prints_verdict:
        command = _VERDICT.format(shlex.quote(command))
    if adapted_event:
        command = f"{_ADAPTER.format(target.name, adapted_event)} sh -c {shlex.quote(command)}"
    if not is_anchored:
        return command
    return f'cd "{root}" || exit 1; {command}' if hooks.root_variable else _CLIMB_TO_ROOT + command


def windows_command(ctx: Context, target: Target, hooks: Hooks, command: str) -> str:
    """The user's Windows command, with the same scripts and root as the POSIX one. The root is in PowerShell's form."""
    command, _ = _with_own_scripts(ctx, target, hooks, command)
    root = posixpath.join(_GIT_ROOT, re.sub(r'(["$`])', r"`\1", ctx.survey.git_prefix)).rstrip("/")
    return re.sub(rf"{_ROOT_VARIABLE}|\$env:CLAUDE_PROJECT_DIR\b", lambda _: root, command)


def _expansion(found: re.Match[str], root: str) -> str:
    """Quoted if it was bare, so that a space in the project's path does not split it."""
    root = found[0] if root == "${CLAUDE_PROJECT_DIR}" else root
    return root if _quote_at(found.string, found.start()) else f'"{root}"'


def _quote_at(command: str, position: int) -> str:
    quote = ""
    for token in re.findall(r"\\.|[\"']", command[:position]):
        if token == quote:
            quote = ""
        elif not quote and len(token) == 1:
            quote = token
    return quote


def _with_own_scripts(ctx: Context, target: Target, hooks: Hooks, command: str) -> tuple[str, list[bytes]]:
    """The command pointed at the target's copy of each script that it names, and those copies, which are made here."""
    if not ctx.project.scripts or not re.search("/(scripts|hooks)/", command):
        return command, []
    scripts = _scripts_for(ctx, target)
    copied: list[bytes] = []
    folder = ctx.named_path(target, hooks.scripts, "hooks-dir")
    names = "|".join(map(re.escape, sorted(scripts, key=len, reverse=True))) or "(?!)"
    home = r"(?:~/|\"?\$\{?HOME\}?\"?/|\./)?" if ctx.is_global else NOT_IN_HOME
    pattern = rf"(?<![\w.-]){home}\.(?:agnostic-ai/scripts|[a-z-]+/hooks)/({names})(?![\w./-])"

    def repoint(found: re.Match[str]) -> str:
        if folder is None:
            raise Inexpressible(f"{target.title} has no folder for hook scripts")
        copied.extend(_copy(ctx, target, scripts, found[1], folder))
        is_open = found[0].count('"') % 2  # the match took one quote of a pair along
        quoted = folder if _quote_at(command, found.start()) or is_open else shlex.quote(folder)
        return '"' * is_open + f"{quoted}/{found[1]}"

    command = re.sub(pattern, repoint, command)
    if missing := SCRIPT_REFERENCE.search(command):
        raise Inexpressible(f"scripts/ has {missing[1]} only for other targets")
    return command, copied


def _scripts_for(ctx: Context, target: Target) -> dict[str, Asset]:
    prefix = f"{target.name}/"
    own = {name.removeprefix(prefix): asset for name, asset in ctx.project.scripts.items() if name.startswith(prefix)}
    return dict(ctx.project.scripts) | own


def _copy(ctx: Context, target: Target, scripts: dict[str, Asset], first: str, folder: str) -> list[bytes]:
    """Copy a script, and the helpers beside it that it names."""
    wanted = [first]
    for name in wanted:
        asset = scripts[name]
        ctx.file([target], f"{folder}/{name}", asset.data, "hooks", [asset.file], asset.mode)
        for other in scripts:
            is_twin = any(other.endswith(f"/{taken}") for taken in wanted)
            if other not in wanted and not is_twin and needs_helper(name, asset.data, other):
                wanted.append(other)
    return [scripts[name].data for name in wanted]


def needs_helper(name: str, data: bytes, other: str) -> bool:
    """Whether a script names the other file, also as an import spells it, or needs it to load as a package."""
    folder, file = posixpath.split(other)
    loaded_by = {"__init__.py": (".py",), "package.json": _MODULES}.get(file, ())
    if name.endswith(loaded_by) and (not folder or name.startswith(f"{folder}/")):
        return True
    stem, ending = posixpath.splitext(file)
    words = [re.escape(file.removesuffix(".py"))]
    if folder and stem in ("__init__", "index"):
        stem = posixpath.basename(folder)
        words += [rf"(?:from|import) \.*{re.escape(stem)}"] if ending == ".py" else []
    words += [rf"\./(?:[\w.-]+/)*{re.escape(stem)}(?=(?:\.js)?['\"])"] if ending in _MODULES else []
    return bool(re.search(rf"(?<![\w-])(?:{'|'.join(words)})(?![\w-])".encode(), data))
