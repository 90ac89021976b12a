"""All that the checks look at, gathered once."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.outputs import Output
from agnostic_ai.model.spec import Project
from agnostic_ai.native.files import NativeFiles, sites_of
from agnostic_ai.native.loading import Load, LoadedItem, load_of
from agnostic_ai.registry import get_target
from agnostic_ai.sync.desired.selection import Filters
from agnostic_ai.sync.run import Options, Run, run_sync


class Inspection(NamedTuple):
    run: Run  # This run writes nothing.
    site: NativeFiles
    home: NativeFiles  # For `--global`, this is the same as `site`.
    loads: list[Load]

    @property
    def workspace(self) -> Workspace:
        return self.site.workspace

    @property
    def project(self) -> Project:
        return self.run.source.personal

    def command(self, words: str) -> str:
        if self.workspace.is_global:
            return f"`agnostic-ai {words} --global`"
        return f"`agnostic-ai {words}`"

    def output_path(self, path: Path) -> str:
        """A real path as outputs name it."""
        return self.run.disk.follow(path.as_posix())

    def outputs_at(self, item: LoadedItem) -> Sequence[Output]:
        return self.run.wanted.files.get(self.output_path(item.path), ())

    def own_items(self, items: Sequence[LoadedItem]) -> list[LoadedItem]:
        """The items of the project, or for `--global` those of the home."""
        return [item for item in items if item.is_home == self.workspace.is_global]


def inspect_project(workspace: Workspace, only: Sequence[str] = (), as_check: bool = False) -> Inspection:
    """With `as_check`, drift is judged as `sync --check` does: a fresh checkout need not have the ignored outputs."""
    run = run_sync(workspace, Options(Filters(only=tuple(only)), check=as_check))
    targets = [get_target(name) for name in run.selection.active]
    project = run.source.personal
    sites = sites_of(workspace, project.manifest, targets)
    return Inspection(run, sites[0], sites[-1], [load_of(target, project, sites) for target in targets])
