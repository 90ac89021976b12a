"""The script file that a shell, an interpreter or a database client would run."""

from __future__ import annotations

from itertools import dropwhile
from pathlib import PurePath

from agnostic_ai.guards.command import DATABASE_CLIENTS, Command, names
from agnostic_ai.guards.scripts.script import Script, text_in
from agnostic_ai.guards.shells.programs import program_file, program_text, runner_of

_INSTALLED_FOLDERS = names("node_modules .venv venv site-packages vendor")


def script_files(command: Command) -> list[Script]:
    if command.name in DATABASE_CLIENTS:
        return _queries(command)
    if command.name in ("pwsh", "powershell") and not program_text(command):
        words = list(dropwhile(lambda word: not word.lower().endswith(".ps1"), command.arguments))
        return _script_file(Command(words, command.cwd), words)
    return _script_file(command, program_file(command))


def _script_file(command: Command, words: list[str]) -> list[Script]:
    """`words` are the file and its arguments."""
    if not words:
        return []
    file = command.path(words[0])
    if not _INSTALLED_FOLDERS.isdisjoint(PurePath(file).parts):
        return []
    text = text_in(file)
    runner = runner_of(command, text, is_program=words == command.words)
    if not text or not runner:
        return []
    return [Script(file, text, Command([runner.name], command.cwd), words[1:])]


def _queries(client: Command) -> list[Script]:
    words = [*client.arguments, *(word for operator, word in client.redirects if operator == "<")]
    files = [client.path(word.rpartition("=")[2]) for word in words if word.endswith(".sql")]
    return [Script(file, text, client) for file in files if (text := text_in(file))]
