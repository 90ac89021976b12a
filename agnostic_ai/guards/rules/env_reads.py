"""Whether a command, or a pipe of filters, would show a secret of the env file that it reads."""

from __future__ import annotations

import os
from itertools import pairwise

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import UNKNOWN, Command
from agnostic_ai.guards.effects import SEARCHES, read_paths, search_options
from agnostic_ai.guards.files.env_settings import EnvFile
from agnostic_ai.guards.rules.exposure import names_secret
from agnostic_ai.guards.shells.grep import found_lines
from agnostic_ai.guards.shells.line_filters import filtered
from agnostic_ai.guards.shells.lines import Line


def shows_no_secret(command: Command, path: str) -> bool:
    """Whether all that the command prints of this env file is harmless."""
    if command.is_remote or not is_env_file(os.path.basename(path)):
        return False
    if command.name in ("sed", "gsed") and read_paths(command) != [path]:  # Its line numbers run on through all files.
        return False
    file = EnvFile(path)
    lines = filtered(command, file.lines)
    if lines is None and command.name.endswith(("grep", "rg")):
        lines = found_lines(command, file.lines)
    return _is_harmless(file, lines, [command])


def pipe_hides_secrets(last: Command) -> bool:
    """Whether the command ends a pipe like `grep KEY .env | sed 's/sk-.*/.../'`."""
    pipe = [*last.sources, last]
    if _searches_joined_files(pipe):
        return all(shows_no_secret(last, path) for path in read_paths(pipe[0]))
    file = _file_at_start(pipe)
    return file is not None and _is_harmless(file, output_of_pipe(pipe, file.lines), pipe)


def pipe_shows_secret(last: Command) -> bool:
    """Whether that is sure. A filter that drops all after `=` still prints the further lines of a private key."""
    pipe = [*last.sources, last]
    file = _file_at_start(pipe)
    return file is not None and file.has_sure_secret_in(output_of_pipe(pipe, file.lines) or [])


def prints_nothing(commands: list[Command], earlier: list[Command]) -> bool:
    """Whether the commands are a pipe from an env file that is missing, or that lacks the lines which they seek."""
    if not commands or any(not command.beside for command in commands[1:]):
        return False
    file = _file_at_start(commands[:1])
    if file is None or commands[0].finds_new_settings or any(command.name == "test" for command in earlier):
        return False
    path = read_paths(commands[0])[0]
    is_missing = os.path.isdir(os.path.dirname(path)) and not os.path.lexists(path) and "*" not in path
    outputs = (output_of_pipe(commands[:count], file.lines) for count in range(1, len(commands) + 1))
    return is_missing or (file.is_whole and [] in outputs)


def _searches_joined_files(pipe: list[Command]) -> bool:
    """Whether the pipe is like `cat .env .env.local | grep PORT`, so that each file can be judged by itself."""
    if len(pipe) != 2 or pipe[0].name != "cat" or not pipe[1].name.endswith("grep"):
        return False
    return len(read_paths(pipe[0])) == len(pipe[0].arguments) > 1 and not read_paths(pipe[1])


def _file_at_start(pipe: list[Command]) -> EnvFile | None:
    """The one env file that the first command reads, if each other reads just the output of the one before it."""
    paths = read_paths(pipe[0])
    if pipe[0].is_remote or pipe[0].stdin_marks or len(paths) != 1 or not is_env_file(os.path.basename(paths[0])):
        return None
    return EnvFile(paths[0]) if is_plain_pipe(pipe) else None


def is_plain_pipe(pipe: list[Command]) -> bool:
    """Whether each command after the first reads just the output of the one before it."""
    for earlier, later in pairwise(pipe):
        if later.stdin != UNKNOWN or later.stdin_marks[:-1] != earlier.stdin_marks or read_paths(later):
            return False
    return True


def output_of_pipe(pipe: list[Command], lines: list[Line]) -> list[Line] | None:
    for command in pipe:
        printed = filtered(command, lines)
        if printed is None:
            return None
        lines = printed
    return lines


def _is_harmless(file: EnvFile, lines: list[Line] | None, pipe: list[Command]) -> bool:
    if lines is None or not file.is_whole:
        return False
    if file.is_all_in(lines) and SEARCHES.isdisjoint(command.name for command in pipe):
        return False  # The whole file stays closed, even if no line of it looks like a secret.
    if pipe[0].finds_new_settings and not (lines and _seeks_only_settings(pipe)):
        return False
    if not lines and any(_may_find_more(command) for command in pipe if command.name in SEARCHES):
        return False
    return not any(file.secrets_in(lines))


def _seeks_only_settings(pipe: list[Command]) -> bool:
    """After the call has written to the file, only a search for a plain setting, as `grep PORT`, can be judged."""
    for command in pipe:
        if command.name in SEARCHES:
            return not names_secret(command) and not search_options(command).has_exactly("v invert-match")
    return False


def _may_find_more(search: Command) -> bool:
    """The value of an unknown flag is taken for the pattern. The real pattern then seems to be a missing file."""
    operands = search_options(search).operands[1:]
    return names_secret(search) or not all(os.path.exists(search.path(word)) for word in operands)
