"""A plugin's root and data variables, for a plugin whose files are in a project or a home."""

from __future__ import annotations

import posixpath
import re

from agnostic_ai.base.errors import bad_input
from agnostic_ai.conversion.plugins.plugin import Plugin
from agnostic_ai.model.target import BUNDLES
from agnostic_ai.native.hook_words import ROOT_VARIABLE
from agnostic_ai.source.packs.published import PLUGIN_ROOT

# Claude Code refuses its own name for the root in a hook that is no plugin's, so commands use these neutral names.
ROOT, DATA = "${PLUGIN_ROOT}", "${PLUGIN_DATA}"
_ROOT = rf"\$?{PLUGIN_ROOT}|\$(?:CLAUDE_|CURSOR_|COPILOT_)?PLUGIN_ROOT\b"
_DATA = r"\$?\$\{(?:CLAUDE_|COPILOT_)?PLUGIN_DATA\}|\$(?:CLAUDE_|COPILOT_)?PLUGIN_DATA\b"
_PATH = r"[\w./-]*"


def bundle_folder(plugin: Plugin) -> str:
    """The plugin's files are here, from the project root or from the home."""
    return f"{BUNDLES.project}/{plugin.pin.name}"


def with_neutral_names(text: str) -> str:
    text = re.sub(r"\$\{(?:/|pathSeparator)\}", "/", text)
    text = text.replace("${workspacePath}", f"${{{ROOT_VARIABLE}}}")
    return re.sub(_DATA, DATA, re.sub(_ROOT, ROOT, text))


def check_references(text: str) -> None:
    """The text has the neutral names."""
    for path in re.findall(rf"{re.escape(ROOT)}\"?/({_PATH})", text):
        if posixpath.normpath(path).split("/")[0] == "..":
            raise bad_input(f"the path {path} leads out of the plugin")
    if found := re.search(r"\$\{user_config\.[^}]*\}", text):
        raise bad_input(f"it needs {found[0]}, which only Claude Code's own installer asks for")


def name_missing_files(plugin: Plugin, part: str, text: str) -> None:
    """Some plugins get a file only in their release archive. The part stays, since a script may also make the file."""
    for path in re.findall(rf"{re.escape(ROOT)}\"?/({_PATH})", text):
        if not _is_own_path(plugin, path):
            plugin.leave(path, f"{part} names it, but the plugin does not hold it")


def exports(plugin: Plugin, root: str) -> list[str]:
    """The shell steps that set the variables which the plugin's scripts may read. `root` is shell text."""
    steps = [f'export PLUGIN_ROOT="{root}"']
    if plugin.format.root_variable != "PLUGIN_ROOT":
        steps.append(f'export {plugin.format.root_variable}="$PLUGIN_ROOT"')
    if any(b"PLUGIN_DATA" in asset.data for asset in plugin.files.values()):
        steps.append(f'export PLUGIN_DATA="$HOME/{_data_folder(plugin)}"')
        steps += ['export CLAUDE_PLUGIN_DATA="$PLUGIN_DATA"', 'mkdir -p "$PLUGIN_DATA"']
    return steps


def in_prompt(plugin: Plugin, text: str) -> str:
    """The text with paths for the variables. A text that teaches how to write plugins keeps its examples."""
    pattern = rf"{PLUGIN_ROOT}(?=\"?/({_PATH})|)"
    paths = [found[1] for found in re.finditer(pattern, text) if found[1]]
    has_examples = any(not _is_own_path(plugin, path) for path in paths)
    folder = bundle_folder(plugin)
    if plugin.workspace.is_global:
        folder = (plugin.workspace.root / folder).as_posix()

    def resolved(found: re.Match[str]) -> str:
        if (found[1] and _is_own_path(plugin, found[1])) or not has_examples:
            return folder
        return found[0]

    text = re.sub(pattern, resolved, text)
    if has_examples:
        return text
    return re.sub(r"\$\{(?:CLAUDE_)?PLUGIN_DATA\}", f"~/{_data_folder(plugin)}", text)


def _is_own_path(plugin: Plugin, path: str) -> bool:
    """A path may end in a full stop, or break off at a placeholder."""
    path = path.rstrip(".")
    return plugin.holds(path) or any(name.startswith(path) for name in plugin.files)


def _data_folder(plugin: Plugin) -> str:
    return f".local/share/agnostic-ai/packs/{plugin.pin.name}"
