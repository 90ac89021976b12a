"""The specs that are offered for a plugin: those that the team shares, or those of one pack."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base.errors import Findings, Problem, bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.base.workspace import SOURCE, Workspace, open_workspace, project_at
from agnostic_ai.load import load, load_pack
from agnostic_ai.model.spec import PROJECT, Asset, Project
from agnostic_ai.source.checks import check_project
from agnostic_ai.source.packs.layer import pinned_folder
from agnostic_ai.source.packs.lock import OWN, read_pins
from agnostic_ai.source.packs.published import FORMATS, LeftOut
from agnostic_ai.source.reader import SourceReader


class Origin(NamedTuple):
    name: str
    workspace: Workspace
    project: Project
    left_out: tuple[LeftOut, ...] = ()
    warnings: tuple[Problem, ...] = ()
    is_checkout: bool = True  # The files lie in the workspace, among personal ones. A pinned pack's do not.


def from_project() -> Origin:
    workspace = open_workspace()
    source = load(workspace)
    project = source.shared
    left_out = [LeftOut(f"the builtin {name}", "it needs this program") for name in project.manifest.builtins]
    for pin in read_pins(workspace):
        left_out.append(LeftOut(f"the pack {pin.name}", "it is published by itself; see --pack"))
    if source.personal is not project:
        left_out.append(LeftOut("the local layer", "it is personal"))
    left_out += [LeftOut(asset.file, "a plugin has no overlays") for asset in project.overlays.values()]
    specs = tuple(spec for spec in project.specs if spec.layer == PROJECT)
    project = project._replace(specs=specs, scripts=_scripts(workspace, project), overlays={})
    return Origin(workspace.root.name, workspace, project, tuple(left_out), source.warnings)


def _scripts(workspace: Workspace, project: Project) -> dict[str, Asset]:
    """An imported hook's script stays in its harness's folder, and a plugin needs it as much as the source's own."""
    scripts: dict[str, Asset] = {}
    commands = str([spec.fields for spec in project.of_kind("hooks")])
    reader = SourceReader(workspace, Findings())
    for target in registry.all_targets():
        folder = target.hooks and target.hooks.scripts.project
        if folder and f"{folder}/" in commands:
            scripts = reader.assets(workspace.root / folder) | scripts
    return scripts | dict(project.scripts)


def from_pack(typed: str) -> Origin:
    """A folder of that name wins over a pack of the project."""
    if Path(typed).is_dir():
        return _from_folder(project_at(Path(typed)))
    workspace = open_workspace()
    pins = {pin.name: pin for pin in read_pins(workspace)}
    if typed not in pins:
        raise bad_input(f"`{typed}` is neither a pack nor a folder", suggestion(typed, list(pins), "see `packs list`"))
    if pins[typed].layout != OWN:
        raise bad_input(f"`{typed}` is published already", "install it from its own source; see `packs list`")
    with pinned_folder(workspace, pins[typed], keep=False) as folder:
        pack, warnings = _read_pack(workspace, typed, folder)
    return Origin(typed, workspace, pack, warnings=warnings, is_checkout=False)


def _from_folder(workspace: Workspace) -> Origin:
    folder = workspace.root
    if workspace.source.is_dir():
        folder = workspace.source
    elif any((folder / known.manifest).exists() for known in FORMATS):
        raise bad_input("this is a plugin already", "publish it as it is", str(folder))
    pack, warnings = _read_pack(workspace, "pack", folder)

    def label(file: str) -> str:
        return workspace.label(folder / file.removeprefix(f"{SOURCE}/packs/pack/"))

    def labelled(assets: Mapping[str, Asset]) -> dict[str, Asset]:
        return {name: asset._replace(file=label(asset.file)) for name, asset in assets.items()}

    specs = tuple(spec._replace(file=label(spec.file), assets=labelled(spec.assets)) for spec in pack.specs)
    warnings = tuple(problem._replace(file=label(problem.file)) for problem in warnings)
    pack = pack._replace(specs=specs, scripts=labelled(pack.scripts))
    return Origin(workspace.root.name, workspace, pack, warnings=warnings)


def _read_pack(workspace: Workspace, name: str, folder: Path) -> tuple[Project, tuple[Problem, ...]]:
    findings = Findings()
    pack = load_pack(workspace, name, folder, findings)
    check_project(pack, findings)
    findings.raise_errors()
    return pack, tuple(findings.warnings)
