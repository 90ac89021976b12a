"""All that a target's declaration needs. Targets use these names as `agnostic_ai.plugin.NAME`."""

from agnostic_ai.base.errors import bad_input
from agnostic_ai.formats.address import canonical, lookup, member
from agnostic_ai.formats.jsonc import parse as parse_json
from agnostic_ai.formats.text import read_text
from agnostic_ai.formats.toml import dump as dump_toml
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.formats.yaml.writer import Bare, dump_yaml
from agnostic_ai.model.capabilities import Capability
from agnostic_ai.model.context import Context
from agnostic_ai.model.events import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.model.grants import GRANTS, Grants, Needs
from agnostic_ai.model.launch import Launch
from agnostic_ai.model.outputs import NOTE, WARNING
from agnostic_ai.model.patterns import (
    HOME,
    LOST,
    PATH_TOOLS,
    PROJECT,
    SYSTEM,
    PathPattern,
    Spelling,
    command_globs,
    command_words,
    in_part,
    path_globs,
    path_pattern,
    path_wildcards,
    whole,
    wildcard_covers,
    wildcards_meet,
)
from agnostic_ai.model.request import FirstRequest, Listing
from agnostic_ai.model.restrictions import Restrictions
from agnostic_ai.model.switches import Switches
from agnostic_ai.model.target import (
    CLAUDE_MODELS,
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
    OwnMemory,
    Reviews,
    Rules,
    Settings,
    Skills,
    Target,
    Tool,
    Trust,
    Wire,
    same_names,
)
from agnostic_ai.model.values import (
    DECISIONS,
    WRITING_TOOLS,
    Environment,
    Limits,
    NativeHook,
    Permission,
    Policy,
    Rule,
    Server,
)
from agnostic_ai.native.generated_text import with_stated_globs
from agnostic_ai.native.hook_events import TOOL_EVENTS
from agnostic_ai.render.environments import argument_list
from agnostic_ai.render.grants import claude_grants
from agnostic_ai.render.hooks.entries import one_list, write_entries
from agnostic_ai.render.hooks.plugins import plugin_writer
from agnostic_ai.render.instructions.rules import mdc_frontmatter, paths_frontmatter, trigger_frontmatter
from agnostic_ai.render.mcp import in_seconds, renaming, write_servers
from agnostic_ai.render.permissions import (
    claude_permissions,
    claude_rule_with_globs,
    permission_lists,
    rules_for,
    strictest_wins,
    translate_rules,
)
from agnostic_ai.render.references import bearer_token_in, sole_reference
from agnostic_ai.render.settings import merge_native, merge_overlay
from agnostic_ai.render.tool_lists import claude_limits, tool_list
from agnostic_ai.source.layers import merge_fields
from agnostic_ai.source.options import option_from_file

PEER_REPORTS = Evidence("peer reports")
SHARED_SKILLS = At(".agents/skills", "~/.agents/skills")
UNKNOWN_REPLIES = Wire(known=False)
EVERY_EVENT = tuple(COMMON_EVENTS)
CLAUDE_REPLIES = Wire(
    resume={"decision": "block", "reason": "$text"},
    refuse_prompt={"decision": "block", "reason": "$text"},
    ask={
        "hookSpecificOutput": {
            "hookEventName": "$event",
            "permissionDecision": "ask",
            "permissionDecisionReason": "$text",
        }
    },
    allow={"hookSpecificOutput": {"hookEventName": "$event", "permissionDecision": "allow"}},
    rewrite={"hookSpecificOutput": {"hookEventName": "$event", "updatedInput": "$text"}},
    halt={"continue": False, "stopReason": "$text"},
    takes_plain_output=True,
)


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
    "CLAUDE_MODELS",
    "CLAUDE_REPLIES",
    "COMMON_EVENTS",
    "COMMON_TOOLS",
    "DECISIONS",
    "EVERY_EVENT",
    "GRANTS",
    "HOME",
    "LOST",
    "NOTE",
    "PATH_TOOLS",
    "PEER_REPORTS",
    "PROJECT",
    "ROOT_ONLY",
    "SHARED_SKILLS",
    "SYSTEM",
    "TOOL_EVENTS",
    "UNKNOWN_REPLIES",
    "WARNING",
    "WRITING_TOOLS",
    "Agents",
    "At",
    "Bare",
    "Capability",
    "Commands",
    "Context",
    "Environment",
    "Environments",
    "Evidence",
    "FirstRequest",
    "Grants",
    "Home",
    "HookList",
    "Hooks",
    "Instructions",
    "Json",
    "Key",
    "Launch",
    "Limits",
    "Listing",
    "Machine",
    "Mcp",
    "NativeHook",
    "Needs",
    "OwnMemory",
    "PathPattern",
    "Permission",
    "Policy",
    "Restrictions",
    "Reviews",
    "Rule",
    "Rules",
    "Server",
    "Settings",
    "Skills",
    "Spelling",
    "Switches",
    "Target",
    "Tool",
    "Trust",
    "Wire",
    "argument_list",
    "bad_input",
    "bearer_token_in",
    "canonical",
    "claude_grants",
    "claude_limits",
    "claude_permissions",
    "claude_rule_with_globs",
    "command_globs",
    "command_words",
    "common_events",
    "dump_toml",
    "dump_yaml",
    "in_part",
    "in_seconds",
    "inside",
    "lookup",
    "mdc_frontmatter",
    "member",
    "merge_fields",
    "merge_native",
    "merge_overlay",
    "one_list",
    "option_from_file",
    "parse_json",
    "parse_yaml",
    "path_globs",
    "path_pattern",
    "path_wildcards",
    "paths_frontmatter",
    "permission_lists",
    "plain_agents",
    "plain_commands",
    "plugin_writer",
    "read_text",
    "renaming",
    "rules_for",
    "same_names",
    "sole_reference",
    "strictest_wins",
    "tool_list",
    "translate_rules",
    "trigger_frontmatter",
    "whole",
    "wildcard_covers",
    "wildcards_meet",
    "with_stated_globs",
    "write_entries",
    "write_servers",
]
