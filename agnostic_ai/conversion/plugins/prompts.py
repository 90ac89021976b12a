"""A plugin's skills, commands, agents and rules."""

from __future__ import annotations

import posixpath
from typing import Any

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.spelling import some
from agnostic_ai.conversion.documents import read_document
from agnostic_ai.conversion.item import Item, file_name
from agnostic_ai.conversion.plugins.plugin import Plugin
from agnostic_ai.conversion.plugins.roots import in_prompt
from agnostic_ai.conversion.tool_limits import unaliased, unknown_tools
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.imports import import_lines
from agnostic_ai.model.spec import ROUTING_FIELDS
from agnostic_ai.model.target import Json, Target
from agnostic_ai.native.forms import USER_ONLY
from agnostic_ai.registry import get_target
from agnostic_ai.source.packs.content import Files, beneath
from agnostic_ai.source.packs.published import CLAUDE
from agnostic_ai.source.packs.skill_search import SKILL_FILE, FoundSkill, chosen_skills, described

_SUFFIXES = (".agent.md", ".prompt.md", ".md", ".mdc", ".markdown", ".toml")
_LIMITS = ("tools", "can", "disallowedTools", "readonly", "permissionMode", "hooks", "globs", "paths", USER_ONLY)
_NOT_NATIVE = (*ROUTING_FIELDS, "name", "disabled", "places", "scope")


def read_skills(plugin: Plugin) -> None:
    skills = _skills(plugin)
    if plugin.pin.skills:
        skills = chosen_skills(skills, plugin.pin.skills)
    for skill in dict.fromkeys(skills):
        path = posixpath.join(skill.folder, SKILL_FILE)
        with plugin.reading(path):
            item = read_document("skills", get_target(CLAUDE.dialect), skill.name, plugin.text(path), path)
            _add(plugin, item, path, _assets(plugin, skill.folder))


def _skills(plugin: Plugin) -> list[FoundSkill]:
    """A path in the manifest is one skill or a folder of them, and adds to `skills/`."""
    homes = [posixpath.dirname(path) for path in plugin.files if posixpath.basename(path) == SKILL_FILE]
    found: list[str] = []
    for folder in (*plugin.named_paths("skills"), "skills"):
        folder = folder.removesuffix(SKILL_FILE).rstrip("/")
        inside = [home for home in homes if not folder or f"{home}/".startswith(f"{folder}/")]
        found += [home for home in inside if not any(_is_above(other, home) for other in inside)]
    if not found and "" in homes:
        found = [""]
    return [described(home, plugin.files[posixpath.join(home, SKILL_FILE)], plugin.pin.name) for home in found]


def _is_above(folder: str, other: str) -> bool:
    return folder != other and (not folder or other.startswith(f"{folder}/"))


def _assets(plugin: Plugin, folder: str) -> Files:
    assets = {}
    for name, asset in beneath(plugin.files, folder).items():
        if name == SKILL_FILE or (not folder and name.startswith(".")):
            continue
        if is_env_file(posixpath.basename(name)):
            plugin.leave(posixpath.join(folder, name), "an env file may hold secrets")
        else:
            assets[name] = asset
    return assets


def read_documents(plugin: Plugin, kind: str) -> None:
    """Paths in the manifest replace the usual folder."""
    folders = [kind]
    if isinstance(plugin.manifest.get(kind), str | list):
        folders = plugin.named_paths(kind)
    elif plugin.manifest.get(kind):
        plugin.leave(f"`{kind}` in the manifest", "only a path or a list of paths is read")
    for folder in folders:
        names = {posixpath.join(folder, name): name for name in beneath(plugin.files, folder)}
        if folder in plugin.files:
            names = {folder: posixpath.basename(folder)}
        for path, name in names.items():
            with plugin.reading(path):
                _read_document(plugin, kind, path, name)


def _read_document(plugin: Plugin, kind: str, path: str, name: str) -> None:
    suffix = next((suffix for suffix in _SUFFIXES if name.endswith(suffix)), "")
    stem = name.removesuffix(suffix)
    if not suffix or posixpath.basename(stem).lower() == "readme":
        return
    target = _author(plugin, kind, suffix)
    item = read_document(kind, target, file_name(stem), plugin.text(path), path)
    if not item.body:
        raise bad_input("it has no text")
    if kind == "rules":
        _add(plugin, item._replace(name=f"{plugin.pin.name}-{item.name}"), path)
        return
    own = {key: value for key, value in item.native.items() if key not in (*item.fields, *_NOT_NATIVE)}
    if kind == "agents" and (tools := _untranslated_tools(target, item)):
        own["tools"] = item.native["tools"]
        plugin.leave(f"the tools {some(tools)} of {path}", f"only {target.title} has a word for them")
    if own:
        item = item._replace(fields=item.fields | {f"x-{target.name}": own})
    _add(plugin, item, path)


def _author(plugin: Plugin, kind: str, suffix: str) -> Target:
    """The harness in whose words a file is written."""
    if suffix == ".toml" and kind != "commands":
        raise bad_input(f"{kind} are read from Markdown files")
    if suffix == ".toml":
        return get_target("gemini")
    if suffix == ".agent.md":
        return get_target("copilot")
    if kind == "commands":
        return get_target(CLAUDE.dialect)
    return plugin.target


def _untranslated_tools(target: Target, item: Item) -> list[str]:
    if target.agents is None or target.agents.limit is None or "tools" not in item.native:
        return []
    return unknown_tools(target.agents.limit, unaliased(target.agents, item.native))


def read_context(plugin: Plugin) -> None:
    """The text that a Gemini extension adds to every session becomes a rule."""
    paths = plugin.named_paths("contextFileName")
    if "contextFileName" not in plugin.manifest and plugin.holds("GEMINI.md"):
        paths = ["GEMINI.md"]
    with plugin.reading(", ".join(paths)):
        if body := "\n\n".join(_with_imported_text(plugin, path, ()) for path in paths).strip():
            _add(plugin, Item("rules", plugin.pin.name, paths[0], {}, fences.escaped(body)), paths[0])


def _with_imported_text(plugin: Plugin, path: str, above: tuple[str, ...]) -> str:
    """An import would start at the project once the text is there, so the plugin's own file takes its place."""
    text = plugin.text(path)
    lines = text.split("\n")
    for found in import_lines(text):
        imported = found.seen_from(path)
        lines[found.line] = ""
        if imported in plugin.files and imported not in (*above, path):
            lines[found.line] = _with_imported_text(plugin, imported, (*above, path))
        else:
            plugin.leave(f"@{found.path} in {path}", "it is no other file of the plugin")
    return "\n".join(lines)


def _add(plugin: Plugin, item: Item, path: str, assets: Files | None = None) -> None:
    fields: Json = {key: _resolved(plugin, value) for key, value in item.fields.items() if key != "places"}
    resolved = item._replace(fields=fields, body=in_prompt(plugin, item.body))
    uses_root = resolved != item
    if not _is_valid(plugin, resolved):
        resolved = _with_foreign_fields_apart(plugin, resolved, path)
    plugin.add(resolved, path, assets, uses_root)


def _is_valid(plugin: Plugin, item: Item) -> bool:
    try:
        plugin.checked(item)
    except InputError:
        return False
    return True


def _with_foreign_fields_apart(plugin: Plugin, item: Item, path: str) -> Item:
    """A field that the source refuses goes to the plugin's own harness alone, unless the others would gain by that."""
    fields, block = dict(item.fields), f"x-{plugin.target.name}"
    for key, value in item.fields.items():
        if key in _LIMITS or key.startswith("x-") or _is_valid(plugin, item._replace(fields={key: value})):
            continue
        del fields[key]
        fields[block] = fields.get(block, {}) | {key: value}
        plugin.leave(f"`{key}` in {path}", f"only {plugin.target.title} gets it")
    return item._replace(fields=fields)


def _resolved(plugin: Plugin, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _resolved(plugin, child) for key, child in value.items()}
    if isinstance(value, list):
        return [_resolved(plugin, child) for child in value]
    if isinstance(value, str) and "${" in value:
        return in_prompt(plugin, value)
    return value
