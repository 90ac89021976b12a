"""Factory Droid."""

from agnostic_ai.hooks.names import COMMON_EVENTS
from agnostic_ai.render.agents import tool_list
from agnostic_ai.render.settings import Permission, permission_lists
from agnostic_ai.render.target import (
    Agents,
    At,
    Commands,
    Evidence,
    Home,
    Hooks,
    Instructions,
    Key,
    Mcp,
    Settings,
    Skills,
    Target,
    Wire,
    same_names,
)

SETTINGS = At(".factory/settings.json", "settings.json")
SKILLS = At(".factory/skills", "skills")
TOOLS = {
    "Read": ("Read",),
    "Grep": ("Grep",),
    "Glob": ("Glob", "LS"),
    "Edit": ("Edit", "ApplyPatch"),
    "Write": ("Create",),
    "Bash": ("Execute",),
    "WebFetch": ("FetchUrl",),
    "WebSearch": ("WebSearch",),
}
# Its "denylist" only prompts.
LISTS = {"allow": "commandAllowlist", "ask": "commandDenylist", "deny": "commandBlocklist"}


def command_list(rule: Permission) -> tuple[tuple[str, ...], str] | None:
    return ((LISTS[rule.decision],), rule.capability.command_glob) if rule.capability.tool == "Bash" else None


TARGET = Target(
    name="factory",
    title="Factory Droid",
    evidence=Evidence("run", "0.225.2"),
    folder=".factory",
    home=Home(".factory"),
    aliases=("droid",),
    instructions=Instructions(At("AGENTS.md", "AGENTS.md"), also_reads=(At("CLAUDE.md"),), cap=80_000),
    skills=Skills(
        SKILLS,
        reads=(SKILLS, At(".agents/skills", "~/.agents/skills")),
        takes=("disable-model-invocation", "user-invocable"),
    ),
    agents=Agents(
        At(".factory/droids", "droids"),
        same_names("name", "description", "model", "mcpServers", effort="reasoningEffort"),
        tool_list(TOOLS),
        name_pattern="a-z0-9_-",
    ),
    commands=Commands(At(".factory/commands", "commands"), same_names("description", "argument-hint")),
    hooks=Hooks(
        At(".factory/hooks.json", "hooks.json"),
        COMMON_EVENTS,
        {
            "shell": "Execute",
            "edit": "Edit|Create|ApplyPatch",
            "read": "Read",
            "web": "FetchUrl|WebSearch",
            "mcp": "{}___.*",
        },
        scripts=At(".factory/hooks", "hooks"),
        wire=Wire(cap=60_000, transcripts="agnostic_ai.targets._transcripts.factory"),
        more_events="SubagentStop|Notification",
        address=(),
        fallback=Key(SETTINGS, ("hooks",)),
    ),
    mcp=Mcp(
        At(".factory/mcp.json", "mcp.json"),
        types={"stdio": "stdio", "http": "http", "sse": "sse"},
        takes=same_names("timeout", "enabledTools", "disabledTools"),
        expands_in=("env", "headers"),
    ),
    settings=Settings(SETTINGS, ("model",), ("reasoningEffort",), permissions=permission_lists(command_list)),
)
