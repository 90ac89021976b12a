"""Where the targets keep their files on this machine, when that is not where they declare."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.outputs import Survey
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import Home, Machine, Target

# These are the places of Windows's own folders in the user's home, for a process that lacks their variables.
_WINDOWS_FOLDERS = {"APPDATA": "AppData/Roaming", "LOCALAPPDATA": "AppData/Local"}


def resolve_locations(workspace: Workspace, targets: Sequence[Target]) -> Survey:
    """Just enough to resolve the targets' places."""
    if workspace.is_global:
        survey = Survey(workspace.root.as_posix(), _moved_homes(workspace.root, targets))
    else:
        survey = Survey()
    paths = Paths(Manifest("", {}), survey)

    def moves(target: Target) -> dict[str, str]:
        machine = Machine(
            place=lambda at: paths.named_path(target, at) or "",
            variable=lambda name: inputs.variable(name).strip() if workspace.is_global else "",
            absolute=_absolute,
            exists=lambda path: inputs.lexists(workspace.root / path),
            data=lambda path: _data(workspace.root / path, bool(target.json5)),
        )
        if target.relocate:
            return dict(target.relocate(machine))
        return {}

    return survey._replace(moved_places={target.name: moves(target) for target in targets if target.relocate})


def _moved_homes(user_home: Path, targets: Sequence[Target]) -> dict[str, str]:
    moved = {}
    for target in targets:
        if target.home and (place := _moved_home(user_home, target.home)):
            moved[target.name] = _absolute(place)
    return moved


def _moved_home(user_home: Path, home: Home) -> str:
    """The harness's folder on this machine. The text is empty if that is the declared path."""
    variable_counts = not home.variable_on or sys.platform in home.variable_on
    if home.variable and variable_counts and (value := inputs.variable(home.variable)):
        return os.path.join(value, home.beneath)
    if home.windows and sys.platform == "win32":
        _, name, rest = home.windows.split("%")
        return (inputs.variable(name) or str(user_home / _WINDOWS_FOLDERS[name])) + rest
    return ""


def _absolute(path: str) -> str:
    return Path(os.path.abspath(os.path.expanduser(path))).as_posix()


def _data(path: Path, is_json5: bool) -> dict[str, Any]:
    """A broken file must not stop a run for other targets. It is reported once something has to go into it."""
    try:
        return parse_mapping(read_text(read_bytes(path) or b"", path.as_posix()), path.as_posix(), is_json5)
    except (InputError, OSError):
        return {}
