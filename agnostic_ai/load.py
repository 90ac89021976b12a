"""The first step of the pipeline: files to Project."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, Problem
from agnostic_ai.base.file_names import with_composed_names
from agnostic_ai.base.sparse import require_checked_out
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.kinds import KINDS
from agnostic_ai.model.spec import BUILTIN, INSTRUCTIONS, LOCAL, PROJECT, Asset, Manifest, Project, Source, Spec
from agnostic_ai.source.checks import check_project
from agnostic_ai.source.includes import included_files
from agnostic_ai.source.layers import stack
from agnostic_ai.source.manifest import Manifests, read_manifests
from agnostic_ai.source.packs.lock import OWN, Pin, read_pins
from agnostic_ai.source.reader import SourceReader
from agnostic_ai.source.restrictions import with_lifts_applied
from agnostic_ai.source.specs import read_body, read_specs

INSTRUCTIONS_FILE = "AGNOSTIC_AI.md"

# What to do about a pack whose copy is missing or old: fetch it for this run, fetch it and keep it, or do without.
Fetching = Literal["borrow", "keep", "never"]


def load(workspace: Workspace, fetching: Fetching = "borrow") -> Source:
    """Read everything once. Raises InputError with every problem found."""
    return load_with(SourceReader(workspace, Findings()), fetching)


def load_with(reader: SourceReader, fetching: Fetching = "borrow") -> Source:
    workspace, findings = reader.workspace, reader.findings
    if not workspace.is_global:
        require_checked_out(reader.boundary.git, workspace.source, unneeded=("log", "vault"))
    loader = _Loader(reader)
    manifests = loader.read_manifests()
    loader.read_packs(fetching)
    shared = loader.project(manifests.shared, with_local=False)
    personal = loader.project(manifests.personal, with_local=True)
    if personal == shared:
        personal = shared
    else:
        check_project(personal, findings)
    check_project(shared, findings)
    if loader.packs:
        from agnostic_ai.source.replacements import replacements

        findings.warnings += replacements(shared, loader.packs)
    findings.raise_errors()
    # The home has no team, so nothing there needs keeping apart.
    shared = personal if workspace.is_global else shared
    warnings, elsewhere = tuple(dict.fromkeys(findings.warnings)), tuple(sorted(loader.reader.visited))
    return Source(shared, personal, warnings, elsewhere, manifests.local)


def load_kind(workspace: Workspace, kind: str) -> Project:
    """The specs of one kind alone, so that a mistake in a rule does not reach the hooks. Nothing is fetched."""
    findings = Findings()
    loader = _Loader(SourceReader(workspace, findings, asks_git=False), only=kind)
    manifests = loader.read_manifests()
    loader.read_packs("never")
    project = loader.project(manifests.personal, with_local=True)
    findings.raise_errors()
    return project


def load_pack(workspace: Workspace, name: str, folder: Path, findings: Findings) -> Project:
    """One pack alone, from any folder."""
    from agnostic_ai.source.packs.layer import PackReader

    loader = _Loader(PackReader(workspace, findings, name, folder))
    # Its instructions go beside the project's, where any other spec would give way to one of the same name.
    specs = [
        spec._replace(name=f"{spec.name}-{name}") if spec.kind == INSTRUCTIONS else spec
        for spec in loader.layer(folder, f"pack:{name}", {})
    ]
    return Project(Manifest("", {}), tuple(specs), loader.assets(folder / "scripts"))


def load_pinned(workspace: Workspace, pin: Pin, folder: Path, findings: Findings) -> Project:
    """One pack of any layout alone, from the folder that holds its files."""
    if pin.layout == OWN:
        return load_pack(workspace, pin.name, folder, findings)

    from agnostic_ai.conversion.plugins.convert import convert
    from agnostic_ai.source.packs.content import read_copy

    # A plugin or a set of skills is kept as it was published, so each load converts it.
    return convert(workspace, pin, read_copy(folder, pin)).project


def load_manifests(workspace: Workspace) -> Manifests:
    """The manifests alone, for commands that need the settings but no specs."""
    findings = Findings()
    manifests = read_manifests(SourceReader(workspace, findings))
    findings.raise_errors()
    return manifests


class _Loader:
    def __init__(self, reader: SourceReader, only: str = "") -> None:
        self.reader = reader
        self.only = only  # If this names a kind, nothing else of the project is read.
        self.local_sources: dict[str, str] = {}
        self.workspace = reader.workspace
        self.specs_in: dict[tuple[str, Path], list[Spec]] = {}
        self.assets_in: dict[Path, dict[str, Asset]] = {}
        self.packs: list[Project] = []

    def read_manifests(self) -> Manifests:
        manifests = read_manifests(self.reader)
        self.local_sources = manifests.local.get("sources") or {}
        return manifests

    def read_packs(self, fetching: Fetching) -> None:
        workspace, findings = self.workspace, self.reader.findings
        for pin in read_pins(workspace):
            from agnostic_ai.source.packs.copies import INSTALLED, state_of
            from agnostic_ai.source.packs.layer import pinned_folder
            from agnostic_ai.source.packs.namesakes import with_free_names
            from agnostic_ai.source.packs.other_installers import without_installed_skills

            if self.only == "settings" and pin.layout != OWN:
                continue  # A plugin has no settings, and hooks must not wait for it to be read.
            if fetching != "never" or state_of(workspace, pin) == INSTALLED:
                with pinned_folder(workspace, pin, keep=fetching == "keep") as folder:
                    pack = load_pinned(workspace, pin, folder, findings)
                if pin.layout != OWN:
                    pack = with_free_names(pack, pin.name, [spec for other in self.packs for spec in other.specs])
                self.packs.append(without_installed_skills(workspace, pack))

    def project(self, manifest: Manifest, with_local: bool) -> Project:
        workspace = self.workspace
        specs = [spec for name in manifest.builtins for spec in self.layer(self.reader.builtins / name, BUILTIN, {})]
        specs += [spec for pack in self.packs for spec in pack.specs]
        specs += self.layer(workspace.source, PROJECT, self.named_sources(manifest))
        scripts, overlays = self.assets(workspace.source / "scripts"), self.assets(workspace.source / "overlays")
        scripts = {name: script for pack in self.packs for name, script in pack.scripts.items()} | scripts
        if with_local:
            specs += self.layer(workspace.local, LOCAL, {})
            scripts = scripts | self.assets(workspace.local / "scripts")
            overlays = overlays | self.assets(workspace.local / "overlays")
        stacked = stack(with_lifts_applied(specs, self.reader.findings))
        if self.only:
            return Project(manifest, stacked)
        bundles = tuple(bundle for pack in self.packs for bundle in pack.bundles)
        return Project(manifest, stacked, scripts, overlays, included_files(self.reader, manifest, stacked), bundles)

    def named_sources(self, manifest: Manifest) -> dict[str, Path]:
        """The folder of each kind that `sources` moves. One that is refused is an error, and is left out."""
        folders = {}
        for kind, path in manifest.get("sources", default={}).items():
            folder = self.workspace.root / os.path.expanduser(path.replace("\\", "/"))
            if folder == self.workspace.source / kind or self.only not in ("", kind):
                continue
            with self.reader.findings.collecting():
                self.admit(kind, path, folder, manifest.file)
                folders[kind] = folder
        return folders

    def admit(self, kind: str, path: str, folder: Path, file: str) -> None:
        reader = self.reader
        if not self.only and not self.workspace.is_global:
            require_checked_out(reader.boundary.git, Path(inputs.real_path(folder)))
        if not inputs.exists(folder):
            message = f"`sources.{kind}` names {path}, which does not exist"
            reader.findings.warnings.append(Problem(message, "correct the path", file))
        elif self.local_sources.get(kind) == path and reader.boundary.has_own_local_manifest:
            reader.granted.append(Path(inputs.real_path(folder)))
        else:
            reader.name_folder(f"sources.{kind}", folder, file)

    def layer(self, folder: Path, layer: str, moved: dict[str, Path]) -> Iterator[Spec]:
        if not self.only:
            if (INSTRUCTIONS, folder) not in self.specs_in:
                self.specs_in[INSTRUCTIONS, folder] = self.instructions(folder / INSTRUCTIONS_FILE, layer)
            yield from self.specs_in[INSTRUCTIONS, folder]
        for kind in KINDS:
            if self.only not in ("", kind.folder):
                continue
            key = kind.folder, moved.get(kind.folder, folder / kind.folder)
            if key not in self.specs_in:
                self.specs_in[key] = read_specs(self.reader, kind, key[1], layer)
            yield from self.specs_in[key]

    def instructions(self, path: Path, layer: str) -> list[Spec]:
        if self.reader.exists(path):
            with self.reader.findings.collecting():
                self.reader.check_inside(path)
                file = self.reader.label(path)
                body = read_body(self.reader.text(path, file), file, 1, self.reader.findings)
                # The local text follows the shared one, so it needs a name of its own that sorts later.
                name = "personal-instructions" if layer == LOCAL else "AGNOSTIC_AI"
                return [Spec(INSTRUCTIONS, name, file, layer, body=body)] if body else []
        return []

    def assets(self, folder: Path) -> dict[str, Asset]:
        if self.only:
            return {}
        if folder not in self.assets_in:
            self.assets_in[folder] = with_composed_names(self.reader.assets(folder))
        return self.assets_in[folder]
