"""A plugin's layout, given as other places for the targets that install it.

All three harnesses install Claude Code's format. Codex and Copilot prefer a manifest of their own, which leads them to
their own version of the parts that they would misread.
"""

from __future__ import annotations

from typing import NamedTuple

from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import At, Json, Target
from agnostic_ai.registry import get_target

# Render's paths start with this, so that a variable for a folder in a prompt leads into the installed plugin.
ROOT = "${CLAUDE_PLUGIN_ROOT}"
MARKETPLACE = ".claude-plugin/marketplace.json"
HOOKS = "hooks/hooks.json"
SCRIPTS = "scripts"
FORMAT = "claude"  # The parts that the harnesses share are written for this target.


class Installer(NamedTuple):
    target: str
    manifest: str
    install: str  # This command installs a plugin from a marketplace.
    places: dict[str, str]  # These are `outputs` options, as paths in the plugin.
    keys: dict[str, tuple[str, ...]] = {}  # The manifest names those of these paths that the plugin has.
    expands_root: bool = True  # The harness fills in the root variable in a server's entry.


_SHARED = {"skills-dir": "skills", "commands-dir": "commands", "mcp-file": ".mcp.json"}
INSTALLERS = (
    Installer("claude", ".claude-plugin/plugin.json", "plugin install", _SHARED | {"agents-dir": "agents"}),
    Installer(
        "codex",
        ".codex-plugin/plugin.json",
        "plugin add",
        {"skills-dir": "skills", "mcp-file": ".codex-plugin/mcp.json"},
        # Codex would turn each file in `commands/` into a skill that the model may invoke, so it is given none.
        {"skills": ("skills", ".codex-plugin/skills"), "commands": (), "mcpServers": (".codex-plugin/mcp.json",)},
        expands_root=False,
    ),
    Installer(
        "copilot",
        ".github/plugin/plugin.json",
        "plugin install",
        {"skills-dir": "skills", "agents-dir": ".github/plugin/agents", "mcp-file": ".github/plugin/mcp.json"},
        {"agents": (".github/plugin/agents",), "commands": ("commands",), "mcpServers": (".github/plugin/mcp.json",)},
    ),
)


def plugin_targets() -> list[Target]:
    return [_in_plugin(installer) for installer in INSTALLERS]


def _in_plugin(installer: Installer) -> Target:
    target = get_target(installer.target)
    assert target.mcp and target.commands
    mcp = target.mcp._replace(address=("mcpServers",), hidden_by=None, also_reads=())
    commands = target.commands
    if commands.skills_at:
        commands = commands._replace(skills_at=At(f"{ROOT}/{installer.keys['skills'][-1]}"))
    if installer.keys.get("commands"):
        commands = commands._replace(at=At(None), also_reads=(At(f"{ROOT}/commands"),))
    if "agents-dir" not in installer.places:
        target = target._replace(agents=None)
    return target._replace(mcp=mcp, commands=commands)


def plugin_manifest(manifest: Manifest) -> Manifest:
    """Of the project's settings, only the model tiers shape a plugin."""
    outputs: Json = {}
    for installer in INSTALLERS:
        places = {option: f"{ROOT}/{path}" for option, path in installer.places.items()}
        outputs[installer.target] = places | {"provenance-header": False}
    return Manifest(manifest.file, {"models": manifest.get("models", default={}), "outputs": outputs})
