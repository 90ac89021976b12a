"""All that the checks look at, gathered once."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.model.spec import Manifest, Project
from agnostic_ai.native.files import NativeFiles
from agnostic_ai.native.loading import Load, load_of
from agnostic_ai.registry import get_target
from agnostic_ai.sync.desired.selection import Filters
from agnostic_ai.sync.run import Options, Run, run_sync


class Inspection(NamedTuple):
    run: Run  # a dry one
    site: NativeFiles
    home: NativeFiles  # the same as `site` for `--global`
    loads: list[Load]

    @property
    def workspace(self) -> Workspace:
        return self.site.workspace

    @property
    def project(self) -> Project:
        return self.run.source.personal

    def command(self, words: str) -> str:
        return f"`agnostic-ai {words}{' --global' * self.workspace.is_global}`"

    def output_path(self, path: Path) -> str:
        """A real path as outputs name it."""
        return self.run.disk.follow(path.as_posix())


def inspect_project(workspace: Workspace, only: Sequence[str] = ()) -> Inspection:
    run = run_sync(workspace, Options(Filters(only=tuple(only))))
    targets = [get_target(name) for name in run.selection.active]
    site = NativeFiles(workspace, run.source.personal.manifest, targets)
    home = site if workspace.is_global else NativeFiles(home_workspace(), Manifest("", {}), targets)
    sites = list(dict.fromkeys((site, home)))
    return Inspection(run, site, home, [load_of(target, run.source.personal, sites) for target in targets])
