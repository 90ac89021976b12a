"""Copies the scripts that a hook's command names into the target's folder for them."""

from __future__ import annotations

import posixpath
import re
import shlex

from agnostic_ai.base.scripts import with_executable_bit
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import FILE, Survey
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Asset
from agnostic_ai.model.target import Hooks, Target
from agnostic_ai.render.hooks.events import Inexpressible
from agnostic_ai.source.checks import NOT_IN_HOME, SCRIPT_REFERENCE

_MODULES = (".js", ".cjs", ".mjs", ".ts")
_SCRIPT_FOLDER = r"\.(?:agnostic-ai/scripts|[a-z-]+/hooks)/"
_IN_HOME = r"(?:~/|\"?\$\{?HOME\}?\"?/|\./)?"
_SCRIPT_START = r"""\b(?:ba|da|z)?sh(?: +-\w+)* +-\w*c +(['"])"""


def with_own_scripts(ctx: Context, target: Target, hooks: Hooks, command: str) -> tuple[str, list[bytes]]:
    """The command pointed at the target's copy of each script that it names, and those copies, which are made here."""
    if not ctx.project.scripts or not re.search("/(scripts|hooks)/", command):
        return command, []
    scripts = _scripts_for(ctx, target)
    copied: list[bytes] = []
    folder = ctx.named_path(target, hooks.scripts, "hooks-dir")
    names = "|".join(map(re.escape, sorted(scripts, key=len, reverse=True)))
    lead = _IN_HOME if ctx.is_global else NOT_IN_HOME
    pattern = rf"(?<![\w.-]){lead}{_SCRIPT_FOLDER}({names})(?![\w./-])"

    def repoint(found: re.Match[str]) -> str:
        if folder is None:
            raise Inexpressible(f"{target.title} has no folder for hook scripts")
        copied.extend(_copy(ctx, target, scripts, found[1], folder))
        if starts_program(command, found.start()):
            _make_executable(ctx, f"{folder}/{found[1]}")
        before = command[: found.start()]
        if found[0].count('"') % 2:  # The match took one quote of a pair along.
            return '"' + _shell_path(ctx, folder, before + '"') + f"/{found[1]}"
        return f"{_shell_path(ctx, folder, before)}/{found[1]}"

    command = re.sub(pattern, repoint, command)
    if missing := SCRIPT_REFERENCE.search(command):
        raise Inexpressible(f"scripts/ has {missing[1]} only for other targets")
    return command, copied


def _shell_path(paths: Paths, folder: str, before: str) -> str:
    """The folder as shell text that goes on from `before`. It leaves the place of the user's home to the shell."""
    quote = quote_at(before, len(before))
    inside = paths.within_home(folder)
    if inside is None:
        return folder if quote else shlex.quote(folder)
    script = _open_script(before)
    if script is not None and not quote_at(script, len(script)):
        # The inner shell must expand the home, since it would split a path that the outer one had filled in.
        is_in_substitution = re.search(r"\$\([^)]*\Z", script)  # Quotes start afresh within `$(...)`.
        if quote == '"' and not is_in_substitution:
            return _unquoted_path(inside, script, '\\"')
        return _unquoted_path(inside, script, '"')
    if quote == '"':
        return f"$HOME/{inside}"
    if quote == "'":
        return f"""'"$HOME"'/{inside}"""
    return _unquoted_path(inside, before, '"')


def _unquoted_path(inside: str, before: str, double_quote: str) -> str:
    if re.search(r"(?:^|[\s;&|(])\Z", before):  # The shell expands a tilde only at the start of a word.
        return f"~/{inside}"
    return f"{double_quote}$HOME{double_quote}/{inside}"


def _open_script(before: str) -> str | None:
    """The script so far, if the text ends within the quotes of an `sh -c '...'`."""
    for found in re.finditer(_SCRIPT_START, before):
        script = before[found.end() :]
        if found[1] not in script and not quote_at(before, found.start()):
            return script
    return None


def finds_own_copy(reference: str) -> bool:
    """Whether each target's copy takes the place of this path of a script, in a hook of the home."""
    return bool(re.match(_IN_HOME + _SCRIPT_FOLDER, reference))


def folder_pattern(paths: Paths, folder: str) -> str:
    """The ways in which a command may name the folder."""
    home = paths.survey.user_home
    if home is None or not folder.startswith(f"{home}/"):
        return re.escape(folder)
    homes = (home, "~", "$HOME", "${HOME}", '"$HOME"', '"${HOME}"')
    return f"(?:{'|'.join(map(re.escape, homes))}){re.escape(folder.removeprefix(home))}"


def copy_kept_scripts(ctx: Context, target: Target, hooks: Hooks, command: str) -> None:
    """A hook that is kept in the home runs as it is written, so its scripts go to the folder that it names."""
    scripts = _scripts_for(ctx, target)
    unmoved = Paths(ctx.manifest, Survey(ctx.survey.user_home))
    for folder in filter(None, {paths.named_path(target, hooks.scripts) for paths in (ctx, unmoved)}):
        for name in re.findall(rf"{folder_pattern(ctx, folder)}/([\w./-]+)", command):
            if name in scripts:
                _copy(ctx, target, scripts, name, folder)


def quote_at(command: str, position: int) -> str:
    """The quote that is open at this position, if any."""
    quote = ""
    for token in re.findall(r"\\.|[\"']", command[:position]):
        if token == quote:
            quote = ""
        elif not quote and len(token) == 1:
            quote = token
    return quote


def starts_program(command: str, position: int) -> bool:
    """Whether the word at this position is the program of a command, and not one of its arguments."""
    return bool(re.search(r"(?:^|[;&|(\n]|\b(?:exec|then|else|do)\s)\s*(?:\w+=\S*\s+)*[^\s=<>]*\Z", command[:position]))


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
        if ending == ".py":
            words.append(rf"(?:from|import) \.*{re.escape(stem)}")
    if ending in _MODULES:
        words.append(rf"\./(?:[\w.-]+/)*{re.escape(stem)}(?=(?:\.js)?['\"])")
    if stem.encode() not in data and file.removesuffix(".py").encode() not in data:
        return False  # The pattern is slow on a bundled script, and cannot match without one of these.
    return bool(re.search(rf"(?<![\w-])(?:{'|'.join(words)})(?![\w-])".encode(), data))


def _make_executable(ctx: Context, path: str) -> None:
    """A hook that starts a script would fail without the bit, which a file that was added on Windows lacks."""
    output = ctx.outputs[path, FILE]
    ctx.outputs[output.key] = output._replace(mode=with_executable_bit(output.mode or 0o644, True))


def _scripts_for(ctx: Context, target: Target) -> dict[str, Asset]:
    prefix = f"{target.name}/"
    own = {name.removeprefix(prefix): asset for name, asset in ctx.project.scripts.items() if name.startswith(prefix)}
    return dict(ctx.project.scripts) | own


def _copy(ctx: Context, target: Target, scripts: dict[str, Asset], first: str, folder: str) -> list[bytes]:
    """Copy a script, and the helpers beside it that it names."""
    wanted = [first]
    for name in wanted:
        asset = scripts[name]
        path, mode = f"{folder}/{name}", asset.mode
        if earlier := ctx.outputs.get((path, FILE)):  # Another hook may start the script.
            mode |= (earlier.mode or 0) & 0o111
        ctx.file([target], path, asset.data, "hooks", [asset.file], mode)
        for other in scripts:
            is_twin = any(other.endswith(f"/{taken}") for taken in wanted)
            if other not in wanted and not is_twin and needs_helper(name, asset.data, other):
                wanted.append(other)
    return [scripts[name].data for name in wanted]
