"""Whether a few characters of a secret, as `head -c 8` shows them, leave enough of it unknown."""

from __future__ import annotations

import os

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import Command
from agnostic_ai.guards.effects import READ, READ_TREE, effects_of
from agnostic_ai.guards.rules.exposure import is_secret_variable, lists_environment, printed_secret
from agnostic_ai.guards.rules.searches import secrets_read

_PASSWORD_WORDS = ("pass", "pwd")


def spares_secrets(source: Command, length: int) -> bool:
    """Whether this many characters of the command's output would give no secret away."""
    if lists_environment(source):
        is_own = not source.is_remote and source.name in ("env", "printenv")
        return is_own and _are_spared(list(filter(is_secret_variable, os.environ)), source, length)
    if source.name == "printenv":
        return _are_spared(source.arguments, source, length)
    if printed_secret(source):  # A machine makes a token, so it is long. A vault may also hold a password.
        return any("token" in word for word in source.arguments)
    files = [source.path(word) for kind, word in effects_of(source) if kind in (READ, READ_TREE)]
    return bool(files) and all(_is_file_spared(source, file, length) for file in files)


def _are_spared(variables: list[str], source: Command, length: int) -> bool:
    """The call may have loaded the folder's env file. A variable with no known value is judged by its name."""
    if any(map(_is_password, variables)):
        return False
    if source.is_remote:
        return True
    known = [*os.environ.items(), *secrets_read(source, source.path(".env"))]
    return all(_is_spared(name, value, length) for name, value in known if name in variables and value)


def _is_file_spared(reader: Command, file: str, length: int) -> bool:
    if reader.is_remote or not is_env_file(os.path.basename(file)) or not os.path.isfile(file):
        return False
    return all(_is_spared(name, value, length) for name, value in secrets_read(reader, file))


def _is_spared(name: str, value: str, length: int) -> bool:
    return not _is_password(name) and len(value) >= 2 * length


def _is_password(name: str) -> bool:
    """People choose passwords, so any part of one helps to guess the rest."""
    return any(word in name.lower() for word in _PASSWORD_WORDS)
