"""All that a target needs, under one name. This is the documented plugin API."""

from agnostic_ai.formats.yaml.writer import Bare
from agnostic_ai.model.context import Context
from agnostic_ai.model.events import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.model.outputs import NOTE, WARNING
from agnostic_ai.model.request import FirstRequest, Listing
from agnostic_ai.model.target import (
    ROOT_ONLY,
    Agents,
    At,
    Commands,
    Environments,
    Evidence,
    Home,
    HookList,
    Hooks,
    Instructions,
    Json,
    Key,
    Machine,
    Mcp,
    Reviews,
    Rules,
    Settings,
    Skills,
    Target,
    Trust,
    Wire,
    same_names,
)
from agnostic_ai.model.values import Environment, Limits, NativeHook, Permission, Rule, Server
from agnostic_ai.native.generated_text import with_stated_globs
from agnostic_ai.render.agents import claude_limits, tool_list
from agnostic_ai.render.hooks.entries import one_list, write_entries
from agnostic_ai.render.hooks.plugins import plugin_writer
from agnostic_ai.render.instructions.rules import mdc_frontmatter, paths_frontmatter, trigger_frontmatter
from agnostic_ai.render.mcp import in_seconds, renaming, sole_reference
from agnostic_ai.render.settings import claude_permissions, permission_lists

PEER_REPORTS = Evidence("peer reports")
SHARED_SKILLS = At(".agents/skills", "~/.agents/skills")
UNKNOWN_REPLIES = Wire(known=False)


def inside(folder: str, name: str) -> At:
    """The same name in the harness's project folder and in its Home."""
    return At(f"{folder}/{name}", name)


def common_events(*without: str) -> dict[str, str]:
    """Claude's event names, less the portable events that the harness lacks."""
    return {on: native for on, native in COMMON_EVENTS.items() if on not in without}


def plain_agents(at: At, *fields: str) -> Agents:
    """Markdown agents with a name and a description, and no known way to limit their tools."""
    return Agents(at, same_names("name", "description", *fields))


def plain_commands(at: At, *fields: str) -> Commands:
    return Commands(at, same_names("description", *fields))


__all__ = [
    "COMMON_EVENTS",
    "COMMON_TOOLS",
    "NOTE",
    "PEER_REPORTS",
    "ROOT_ONLY",
    "SHARED_SKILLS",
    "UNKNOWN_REPLIES",
    "WARNING",
    "Agents",
    "At",
    "Bare",
    "Commands",
    "Context",
    "Environment",
    "Environments",
    "Evidence",
    "FirstRequest",
    "Home",
    "HookList",
    "Hooks",
    "Instructions",
    "Json",
    "Key",
    "Limits",
    "Listing",
    "Machine",
    "Mcp",
    "NativeHook",
    "Permission",
    "Reviews",
    "Rule",
    "Rules",
    "Server",
    "Settings",
    "Skills",
    "Target",
    "Trust",
    "Wire",
    "claude_limits",
    "claude_permissions",
    "common_events",
    "in_seconds",
    "inside",
    "mdc_frontmatter",
    "one_list",
    "paths_frontmatter",
    "permission_lists",
    "plain_agents",
    "plain_commands",
    "plugin_writer",
    "renaming",
    "same_names",
    "sole_reference",
    "tool_list",
    "trigger_frontmatter",
    "with_stated_globs",
    "write_entries",
]
