"""A whole plugin as a pack's specs, with its own files and a list of what is left out."""

from __future__ import annotations

import posixpath
import re

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.conversion.plugins.hooks import read_hooks
from agnostic_ai.conversion.plugins.plugin import Plugin
from agnostic_ai.conversion.plugins.prompts import read_context, read_documents, read_skills
from agnostic_ai.conversion.plugins.servers import read_servers
from agnostic_ai.formats.address import canonical
from agnostic_ai.model.spec import Asset, Bundle, Manifest, Project
from agnostic_ai.source.packs.content import Files
from agnostic_ai.source.packs.lock import Pin
from agnostic_ai.source.packs.published import LISTING, OPEN, Converted

# The source has no kind of spec for these parts. Each has its paths, and its keys in a manifest.
_FOREIGN_PARTS = {
    "language servers": ((".lsp.json", "lsp.json"), ("lspServers",)),
    "output styles": (("output-styles",), ("outputStyles",)),
    "workflows": (("workflows",), ("workflows",)),
    "monitors": (("monitors",), ("monitors",)),
    "themes": (("themes",), ("themes",)),
    "programs for the PATH": (("bin",), ()),
    "a harness's own settings": (("settings.json",), ("settings",)),
    "git submodules": ((".gitmodules",), ()),
    "tool policies": (("policies",), ("excludeTools",)),
    "app connectors": ((".app.json",), ("apps",)),
    "questions at install": ((), ("userConfig",)),
    "message channels": ((), ("channels",)),
    "other plugins that it needs": ((), ("dependencies",)),
    "one vendor's extras": ((), ("extensions", "experimental")),
}
# These serve the plugin's authors. A harness would also take their instruction files for the project's.
_FOR_AUTHORS = r"(?:tests?|docs|evals|\.(?![\w-]*plugin/)[^/]+)/|[A-Z_-]+\.md$|\.git|[^/]+\.(?:png|gif|jpe?g|mp4)$"
_PROMPT_FOLDERS = ("skills", "commands", "agents")
_NO_PROGRAM = rf"^(?:{'|'.join(_PROMPT_FOLDERS)})/|\.md$|(?:plugin|marketplace)\.json$|^LICEN[CS]E"
_GIT_IGNORE = b"__pycache__/\nnode_modules/\n.venv/\n"


def convert(workspace: Workspace, pin: Pin, files: Files) -> Converted:
    plugin = Plugin(workspace, pin, files)
    read_skills(plugin)
    if not pin.skills:
        _read_other_parts(plugin)
    for path in plugin.listing.get("refused", ()):
        plugin.leave(path, "it is a link that leads out of the pack, is too large, or cannot be read")
    project = Project(Manifest("", {}), tuple(plugin.specs.values()))
    if plugin.root_users:
        project = project._replace(bundles=(_bundle(plugin),))
    licence = str(plugin.manifest.get("license") or "")
    return Converted(project, tuple(dict.fromkeys(plugin.left_out)), plugin.as_published, licence)


def _read_other_parts(plugin: Plugin) -> None:
    read_documents(plugin, "commands")
    read_documents(plugin, "agents")
    if plugin.format.has_rules:
        read_documents(plugin, "rules")
    elif plugin.holds("rules"):
        plugin.leave("rules", "a plugin of this format has no rules")
    if plugin.format.dialect == "gemini":
        read_context(plugin)
    read_hooks(plugin)
    read_servers(plugin)
    _name_foreign_parts(plugin)


def _name_foreign_parts(plugin: Plugin) -> None:
    for what, (paths, keys) in _FOREIGN_PARTS.items():
        parts = [path for path in paths if plugin.holds(path)]
        parts += [f"`{key}` in the manifest" for key in keys if plugin.manifest.get(key)]
        for part in parts:
            plugin.leave(part, f"a pack cannot bring {what}")
    if plugin.format == OPEN:
        for folder in sorted({posixpath.dirname(path).partition("/")[0] for path in plugin.files}):
            if re.fullmatch(r"\w+(\.[\w-]+)+", folder) or folder == "hooks":
                plugin.leave(folder, "a pack cannot bring one vendor's extras")


def _bundle(plugin: Plugin) -> Bundle:
    """A script may read any file of the plugin, so all go along but those that are almost surely not read."""
    named = _named_by_specs(plugin)
    files = {}
    for path, asset in plugin.files.items():
        is_needed = path.partition("/")[0] in named or not re.match(_FOR_AUTHORS, path)
        if is_env_file(posixpath.basename(path)):
            plugin.leave(path, "an env file may hold secrets")
        elif is_needed and path != LISTING:
            files[path] = asset
    # The harnesses get the prompts from their own folders, so a copy is needed only where a program names one.
    programs = [asset.data for path, asset in files.items() if not re.search(_NO_PROGRAM, path)]
    for folder in set(_PROMPT_FOLDERS) - named:
        if not any(folder.encode() in data for data in programs):
            files = {path: asset for path, asset in files.items() if not path.startswith(f"{folder}/")}
    files[".gitignore"] = Asset(plugin.label(LISTING), _GIT_IGNORE, 0o644)
    return Bundle(plugin.pin.name, files | plugin.launchers, frozenset(plugin.root_users))


def _named_by_specs(plugin: Plugin) -> set[str]:
    """The files and folders at the plugin's top through which a spec's paths lead."""
    texts = [canonical([spec.fields, spec.body]) for spec in plugin.specs.values()]
    texts += [asset.data.decode() for asset in plugin.launchers.values()]
    root = rf"(?:PLUGIN_ROOT\}}[\\\"']*|packs/{re.escape(plugin.pin.name)})/(?:\./)?([\w.-]+)"
    return {top.rstrip(".") for top in re.findall(root, "\n".join(texts))}
