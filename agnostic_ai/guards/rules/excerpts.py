"""Whether a few characters of a secret, as `head -c 8` shows them, leave enough of it unknown."""

from __future__ import annotations

import os
from collections.abc import Iterator

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import Command
from agnostic_ai.guards.effects import read_paths
from agnostic_ai.guards.files.env_settings import EnvFile, is_password
from agnostic_ai.guards.rules.exposure import is_secret_variable, lists_environment, printed_secret, prints_token
from agnostic_ai.guards.shells.grep import found_lines


def spares_secrets(source: Command, length: int) -> bool:
    """Whether this many characters of the command's output would give no secret away."""
    if lists_environment(source):
        is_own = not source.is_remote and source.name in ("env", "printenv")
        return is_own and _are_spared(list(filter(is_secret_variable, os.environ)), source, length)
    if source.name == "printenv":
        return _are_spared(source.arguments, source, length)
    if printed_secret(source):  # A machine makes a token, so it is long. A vault may also hold a password.
        return prints_token(source)
    files = read_paths(source)
    return bool(files) and all(_is_file_spared(source, file, length) for file in files)


def _are_spared(variables: list[str], source: Command, length: int) -> bool:
    """The call may have loaded the folder's env file. A variable with no known value is judged by its name."""
    if any(map(is_password, variables)):
        return False
    if source.is_remote:
        return True
    known = [*os.environ.items(), *_secrets_read(source, source.path(".env"))]
    return all(_is_spared(name, value, length) for name, value in known if name in variables and value)


def _is_file_spared(reader: Command, file: str, length: int) -> bool:
    if reader.is_remote or not is_env_file(os.path.basename(file)) or not os.path.isfile(file):
        return False
    return all(_is_spared(name, value, length) for name, value in _secrets_read(reader, file))


def _is_spared(name: str, value: str, length: int) -> bool:
    return not is_password(name) and len(value) >= 2 * length


def _secrets_read(command: Command, path: str) -> Iterator[tuple[str, str]]:
    """A simple search reads only the settings that it finds."""
    file = EnvFile(path)
    lines = None
    if command.name.endswith("grep"):
        lines = found_lines(command, file.lines)
    return file.values_in(lines or file.lines)
