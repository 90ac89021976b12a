"""Whether a pipe such as `echo $DATABASE_URL | sed 's/.*@//'` leaves nothing of the variable's secret."""

from __future__ import annotations

import os

from agnostic_ai.guards.command import UNKNOWN, Command
from agnostic_ai.guards.effects import read_paths
from agnostic_ai.guards.files.env_settings import EnvFile
from agnostic_ai.guards.rules.env_reads import is_plain_pipe, output_of_pipe
from agnostic_ai.guards.rules.searches import env_files_beneath
from agnostic_ai.guards.shells.lines import Line, joined


def masks_variable(last: Command) -> bool:
    """The pipe is tried on each value that the variable has here: in the environment, and in the env files."""
    pipe = [*last.sources, last]
    if pipe[0].name == "echo":  # Its own mark comes before that of the variable which it prints.
        del pipe[0]
    variable, *filters = pipe
    if variable.name != "printenv" or len(variable.arguments) != 1 or variable.is_remote:
        return False
    if not is_plain_pipe(filters) or read_paths(filters[0]) or last.finds_new_settings:
        return False
    before, place, after = filters[0].stdin.partition(UNKNOWN)
    is_changed = after.startswith("x")  # An expansion such as `${NAME:4}` stands as UNKNOWN and this letter.
    if not place or is_changed or UNKNOWN in after:
        return False
    name = variable.arguments[0]
    settings = [EnvFile.with_setting(name, value) for value in _values(name, variable.cwd)]
    secrets = [setting for setting in settings if any(setting.secrets_in(setting.lines))]
    return bool(secrets) and all(_is_masked(setting, before, after, filters) for setting in secrets)


def _values(name: str, folder: str) -> set[str]:
    values = {os.environ.get(name, "")}
    for file in map(EnvFile, env_files_beneath(folder, [])):
        values.update(value for other, value in file.values_in(file.lines) if other == name)
    return values


def _is_masked(setting: EnvFile, before: str, after: str, filters: list[Command]) -> bool:
    """`before` and `after` are the text around the value, as the first filter gets it."""
    if len(setting.lines) != 1:
        return False
    value = setting.lines[0].part(setting.text.index("=") + 1)
    text = joined([Line(before), value, Line(after.removesuffix("\n"))])
    lines = output_of_pipe(filters, text.split("\n"))
    return lines is not None and not any(setting.secrets_in(lines))
