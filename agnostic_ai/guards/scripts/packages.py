"""The scripts in `package.json` that npm, pnpm, yarn or bun would run."""

from __future__ import annotations

import json
import os
from pathlib import PurePath

from agnostic_ai.guards.command import Command, CommandOptions, is_known, names
from agnostic_ai.guards.scripts.script import Script, text_in

_FOLDER_FLAGS = "prefix C dir cwd"
_VALUED_FLAGS = f"{_FOLDER_FLAGS} filter F workspace loglevel reporter"
_PICKS_PACKAGES = "filter F recursive r workspace workspaces w workspace-root"
_RUN = ("run", "run-script")
_NPM_SHORTHANDS = ("test", "start", "stop", "restart")
# The other managers run a script by its bare name, unless they have a command of that name.
_OWN_COMMANDS = {
    "pnpm": names("add audit create deploy dlx env exec init install link list pack prune publish remove setup update"),
    "yarn": names("add audit create dlx exec init install link list pack publish remove upgrade version workspace"),
    "bun": names("add audit build create exec init install link pm publish remove test update upgrade x"),
}


def package_scripts(command: Command) -> list[Script]:
    """The script that the command names, between the ones that run before and after it."""
    words, folder = _script_words(command)
    if not words or not is_known(folder):
        return []
    file = _nearest_package(folder)
    texts = _scripts_in(file)
    name, *arguments = words
    if name not in texts:
        return []
    shell = Command(["sh"], os.path.dirname(file))
    scripts = []
    for step in (f"pre{name}", name, f"post{name}"):
        if step == name and arguments:
            scripts.append(Script(file, f'{texts[step].rstrip()} "$@"', shell, arguments, step))
        elif step in texts:
            scripts.append(Script(file, texts[step], shell, name=step))
    return scripts


def _script_words(command: Command) -> tuple[list[str], str]:
    """The script's name with its arguments, and the folder to start from. There are no words if it runs none here."""
    if command.name == "npm":
        words, flags = _npm_call(command.arguments)
    else:
        words, flags = _other_call(command.name, command.arguments)
    if any(group.has_exactly(_PICKS_PACKAGES) for group in flags):
        words = []
    folder = command.path("".join(group.last(_FOLDER_FLAGS) for group in flags))
    return [word for word in words if word != "--"], folder


def _npm_call(arguments: list[str]) -> tuple[list[str], list[CommandOptions]]:
    """The script's words and npm's own flags, which are all those before `--`."""
    flags = CommandOptions(arguments, f"{_VALUED_FLAGS} w")
    if flags.first_operand in _RUN:
        return flags.operands[1:], [flags]
    if flags.first_operand in _NPM_SHORTHANDS:
        return flags.operands, [flags]
    return [], [flags]


def _other_call(manager: str, arguments: list[str]) -> tuple[list[str], list[CommandOptions]]:
    """The script's words and the manager's own flags, which may stand on both sides of `run`."""
    flags = CommandOptions(arguments, _VALUED_FLAGS, stop_at_operand=True)
    if flags.first_operand in _RUN:
        after_run = CommandOptions(flags.operands[1:], _VALUED_FLAGS, stop_at_operand=True)
        return after_run.operands, [flags, after_run]
    if flags.first_operand in _OWN_COMMANDS[manager]:
        return [], [flags]
    return flags.operands, [flags]


def _nearest_package(folder: str) -> str:
    start = PurePath(folder)
    files = (str(top / "package.json") for top in (start, *start.parents))
    return next(filter(os.path.isfile, files), "")


def _scripts_in(file: str) -> dict[str, str]:
    """A manager runs nothing from a file that it cannot read."""
    try:
        return {name: text for name, text in json.loads(text_in(file))["scripts"].items() if isinstance(text, str)}
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return {}
