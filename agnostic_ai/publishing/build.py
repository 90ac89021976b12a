"""A plugin's files, with a list of what stays behind. Render writes the parts."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from agnostic_ai.formats.address import assign
from agnostic_ai.model.context import Context
from agnostic_ai.model.kinds import PROMPT_KINDS
from agnostic_ai.model.outputs import FILE, Note, Survey
from agnostic_ai.model.spec import Asset, Project, Spec
from agnostic_ai.model.target import Json
from agnostic_ai.publishing import layout
from agnostic_ai.publishing.origin import Origin
from agnostic_ai.publishing.privacy import Privacy
from agnostic_ai.publishing.programs import ExportedProgram
from agnostic_ai.publishing.prompts import as_prompt
from agnostic_ai.render.agents import render_agents
from agnostic_ai.render.commands import render_commands
from agnostic_ai.render.hooks.entries import write_entries
from agnostic_ai.render.hooks.events import Inexpressible
from agnostic_ai.render.hooks.handlers import translate
from agnostic_ai.render.mcp import render_servers
from agnostic_ai.render.skills import render_skills
from agnostic_ai.source.packs.published import LeftOut


class ExportedFile(NamedTuple):
    data: bytes
    is_executable: bool = False


class ExportedPlugin(NamedTuple):
    files: dict[str, ExportedFile]
    specs: list[Spec]
    left_out: list[LeftOut]
    notes: list[Note]


def build(origin: Origin, about: Mapping[str, str], allowed: Sequence[str]) -> ExportedPlugin:
    """`about` holds the plugin's name, and the other facts that its manifests state."""
    project = origin.project._replace(manifest=layout.plugin_manifest(origin.project.manifest))
    selection = _Selection(origin, _context(project), Privacy(origin, allowed))
    for spec in project.specs:
        selection.offer(spec)
    ctx = _context(project._replace(specs=tuple(selection.specs)))
    for step in (render_skills, render_agents, render_commands, render_servers, _render_hooks):
        step(ctx)
    files = _files(ctx) | {path: _file(asset.data, asset.mode) for path, asset in selection.scripts.items()}
    files |= _manifests(files, about)
    notes = list(dict.fromkeys([*selection.ctx.notes, *ctx.notes]))
    written = {file for output in ctx.outputs.values() for file in output.specs}
    specs = [spec for spec in selection.specs if spec.file in written]
    return ExportedPlugin(dict(sorted(files.items())), specs, [*origin.left_out, *selection.left_out], notes)


def _context(project: Project) -> Context:
    return Context(project, Survey(), layout.plugin_targets(), ())


class _Selection:
    """The specs and scripts that can travel, in the form that a plugin needs."""

    def __init__(self, origin: Origin, ctx: Context, privacy: Privacy) -> None:
        self.origin = origin
        self.ctx = ctx
        self.privacy = privacy
        self.specs: list[Spec] = []
        self.scripts: dict[str, Asset] = {}
        self.left_out: list[LeftOut] = []

    def offer(self, spec: Spec) -> None:
        earlier_notes = list(self.ctx.notes)
        try:
            self._take(spec)
        except Inexpressible as why:
            self.left_out.append(LeftOut(spec.file, str(why)))
            self.ctx.notes = earlier_notes

    def _take(self, spec: Spec) -> None:
        if spec.kind not in (*PROMPT_KINDS, "hooks", "mcps"):
            raise Inexpressible(f"a plugin has no place for {spec.kind}")
        if not any(spec.reaches(target.name) for target in self.ctx.targets):
            raise Inexpressible("it is switched off, or is for other harnesses")
        spec = spec._replace(fields={key: value for key, value in spec.fields.items() if key != "places"})
        program = ExportedProgram(self.ctx, spec, self.origin.workspace.root)
        if spec.kind == "hooks":
            taken = program.as_hook()
        elif spec.kind == "mcps":
            taken = program.as_server()
        else:
            taken = as_prompt(self.ctx, self._without_personal_files(spec))
        if reason := self.privacy.against_spec(spec):
            raise Inexpressible(reason)
        for asset in (*taken.assets.values(), *program.scripts.values()):
            if reason := self.privacy.against_asset(asset):
                raise Inexpressible(reason)
        self.specs.append(taken)
        self.scripts |= program.scripts

    def _without_personal_files(self, spec: Spec) -> Spec:
        """The team has the skill without these files too, so it can do without them."""
        assets = {}
        for name, asset in spec.assets.items():
            if reason := self.privacy.against_file(asset.file):
                self.left_out.append(LeftOut(asset.file, reason))
            else:
                assets[name] = asset
        return spec._replace(assets=assets)


def _render_hooks(ctx: Context) -> None:
    """The commands are complete, so they are written as a kept hook's are, with no shell text around them."""
    target = next(target for target in ctx.targets if target.name == layout.FORMAT)
    hooks = [hook for spec in ctx.specs("hooks") for hook in translate(ctx, target, spec, is_kept=True)]
    if hooks:
        write_entries(ctx, target, hooks, f"{layout.ROOT}/{layout.HOOKS}")


def _files(ctx: Context) -> dict[str, ExportedFile]:
    files: dict[str, ExportedFile] = {}
    documents: dict[str, Json] = {}
    for output in ctx.outputs.values():
        path = output.path.removeprefix(f"{layout.ROOT}/")
        if output.slot == FILE:
            files[path] = _file(output.value, output.mode or 0)
        else:
            assign(documents.setdefault(path, {}), tuple(json.loads(output.slot)), output.value)
    if any(path.endswith("mcp.json") for path in documents):
        # A harness with no file of its own would take the servers that are meant for another.
        for installer in layout.INSTALLERS:
            documents.setdefault(installer.places["mcp-file"], {"mcpServers": {}})
    return files | {path: json_file(data) for path, data in documents.items()}


def _file(data: bytes, mode: int) -> ExportedFile:
    return ExportedFile(data, bool(mode & 0o100))


def json_file(data: Any) -> ExportedFile:
    return ExportedFile((json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode())


def _manifests(files: Mapping[str, ExportedFile], about: Mapping[str, str]) -> dict[str, ExportedFile]:
    # The harnesses keep a plugin by its version, so the default changes whenever a file does.
    digest = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]
    name = about["name"]
    owner = {"name": about.get("author", name)}
    common: Json = {"name": name, "version": f"0.0.0-g{digest}", "description": f"The setup of {name}"}
    common |= {**about, "author": owner}
    entry = {"name": name, "source": "./", "description": common["description"]}
    market = {"name": name, "owner": owner, "metadata": {"description": common["description"]}, "plugins": [entry]}
    manifests = {layout.MARKETPLACE: json_file(market)}
    for installer in layout.INSTALLERS:
        manifests[installer.manifest] = json_file(common | _parts(installer, files))
    return manifests


def _parts(installer: layout.Installer, files: Mapping[str, ExportedFile]) -> Json:
    parts: Json = {}
    for key, paths in installer.keys.items():
        held = [f"./{path}" for path in paths if any(f"{file}/".startswith(f"{path}/") for file in files)]
        if len(held) == 1:
            parts[key] = held[0]
        elif held or any(file.startswith(f"{key}/") for file in files):
            # An empty list keeps the harness out of the usual folder, whose files are meant for another.
            parts[key] = held
    return parts
