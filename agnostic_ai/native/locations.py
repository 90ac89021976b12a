"""Where the targets keep their files on this machine, when that is not where they declare."""

from __future__ import annotations

import os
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
from agnostic_ai.model.target import Machine, Target


def resolve_locations(workspace: Workspace, targets: Sequence[Target]) -> Survey:
    """Just enough to resolve the targets' places."""
    if workspace.is_global:
        survey = Survey(workspace.root.as_posix(), _moved_homes(targets))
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


def _moved_homes(targets: Sequence[Target]) -> dict[str, str]:
    return {
        target.name: _absolute(os.path.join(value, target.home.beneath))
        for target in targets
        if target.home and target.home.variable and (value := inputs.variable(target.home.variable))
    }


def _absolute(path: str) -> str:
    return Path(os.path.abspath(os.path.expanduser(path))).as_posix()


def _data(path: Path, is_json5: bool) -> dict[str, Any]:
    """A broken file must not stop a run for other targets. It is reported once something has to go into it."""
    try:
        return parse_mapping(read_text(read_bytes(path) or b"", path.as_posix()), path.as_posix(), is_json5)
    except (InputError, OSError):
        return {}
