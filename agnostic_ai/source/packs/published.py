"""The layouts in which plugins are published, and what reading one gives."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from agnostic_ai.model.spec import Project

# A pack's copy holds this file beside the published ones. It has the marketplace's entry and what could not be taken.
LISTING = ".pack-listing.json"
PLUGIN_ROOT = r"\$\{(?:(?:CLAUDE_|CURSOR_|CODEX_|COPILOT_)?PLUGIN_ROOT|extensionPath)\}"
OPEN_SCHEMA = "agent-plugins.org"  # The manifest of an Agent Plugins package names a schema on this host.


class Format(NamedTuple):
    manifest: str
    dialect: str  # The plugin's files are written in the words of this target.
    hook_files: tuple[str, ...]
    server_files: tuple[str, ...]
    root_variable: str = "CLAUDE_PLUGIN_ROOT"
    has_rules: bool = False
    starts_in_root: bool = True  # A path that starts with `./` is one of the plugin's own.


CLAUDE = Format(".claude-plugin/plugin.json", "claude", ("hooks/hooks.json",), (".mcp.json",), starts_in_root=False)
OPEN = Format("plugin.json", "claude", (), ("mcp.json",))
_COPILOT = Format("plugin.json", "copilot", ("hooks.json", "hooks/hooks.json"), (".mcp.json", ".github/mcp.json"))
# A repository with several manifests is read by the first of these.
FORMATS = (
    CLAUDE,
    _COPILOT,
    Format(".codex-plugin/plugin.json", "claude", ("hooks/hooks.json", "hooks.json"), (".mcp.json",)),
    _COPILOT._replace(manifest=".github/plugin/plugin.json"),
    _COPILOT._replace(manifest=".plugin/plugin.json"),
    Format(
        ".cursor-plugin/plugin.json",
        "cursor",
        ("hooks/hooks.json",),
        ("mcp.json", ".mcp.json"),
        "CURSOR_PLUGIN_ROOT",
        has_rules=True,
    ),
    Format("gemini-extension.json", "gemini", ("hooks/hooks.json",), (), "PLUGIN_ROOT", starts_in_root=False),
)
# Each marketplace file, with the manifest whose format its plugins have when they have none of their own.
MARKETPLACES = {
    ".claude-plugin/marketplace.json": CLAUDE.manifest,
    ".agents/plugins/marketplace.json": ".codex-plugin/plugin.json",
    ".github/plugin/marketplace.json": ".github/plugin/plugin.json",
    ".cursor-plugin/marketplace.json": ".cursor-plugin/plugin.json",
}


class LeftOut(NamedTuple):
    part: str
    why: str


class Converted(NamedTuple):
    project: Project
    left_out: tuple[LeftOut, ...] = ()
    as_published: Mapping[tuple[str, str], Mapping[str, Any]] = {}  # These are a hook's or server's own words.
    licence: str = ""  # The manifest states this.
