"""Claude Code."""

from agnostic_ai.formats import jsonc
from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.text import read_text
from agnostic_ai.hooks.names import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.render.agents import claude_limits
from agnostic_ai.render.context import Context
from agnostic_ai.render.environments import Environment, argument_list
from agnostic_ai.render.hooks import NativeHook, write_entries
from agnostic_ai.render.rules import paths_frontmatter
from agnostic_ai.render.settings import claude_permissions, merge_native, merge_overlay
from agnostic_ai.render.target import (
    ROOT_ONLY,
    Agents,
    At,
    Commands,
    Environments,
    Evidence,
    Home,
    Hooks,
    Instructions,
    Key,
    Mcp,
    OwnMemory,
    Rules,
    Settings,
    Skills,
    Target,
    Wire,
    same_names,
)

SETTINGS = At(".claude/settings.json", "settings.json")
LAUNCH = At(".claude/launch.json")
LAUNCH_FIELDS = same_names("cwd", "port", "env", "url") | {"auto-port": "autoPort"}
PROMPT_FIELDS = ("argument-hint", "allowed-tools", "disable-model-invocation", "model", "effort")
AGENT_FIELDS = ("model", "effort", "memory", "maxTurns", "background", "color", "skills", "mcpServers", "isolation")


def manifest_settings(ctx: Context, target: Target) -> None:
    if path := ctx.path(target, SETTINGS):
        merge_native(ctx, target, path, ctx.option(target, "settings", {}), ctx.manifest.file)


def write_in_overlay_order(ctx: Context, target: Target, hooks: list[NativeHook]) -> None:
    if overlay := ctx.project.overlays.get("claude.settings.hook-events.json"):
        listed = jsonc.parse(read_text(overlay.data, overlay.file), overlay.file)
        order = canonical(listed.get("events") if isinstance(listed, dict) else listed)
        hooks = sorted(hooks, key=lambda hook: order.find(f'"{hook.event}"') % (len(order) + 1))
    write_entries(ctx, target, hooks)


def write_launch(ctx: Context, target: Target, environment: Environment) -> None:
    environment.write_keys(ctx, target, LAUNCH, {"version": "0.0.1"})
    for command in environment.fields["dev-commands"]:
        program, *arguments = argument_list(command["command"])
        entry = {"name": command["name"], "runtimeExecutable": program, "runtimeArgs": arguments}
        entry |= {native: command[key] for key, native in LAUNCH_FIELDS.items() if key in command}
        address = ("configurations", {"name": command["name"]})
        ctx.entry(target, str(ctx.path(target, LAUNCH)), address, entry, "environments", environment.sources[-1])


TARGET = Target(
    name="claude",
    title="Claude Code",
    evidence=Evidence("run", "2.1.358"),
    folder=".claude",
    home=Home(".claude", "CLAUDE_CONFIG_DIR"),
    signs=(".claude", "CLAUDE.md", ".mcp.json"),
    instructions=Instructions(
        At("CLAUDE.md", "CLAUDE.md"),
        alternatives=(".claude/CLAUDE.md",),
        fallbacks=(At("AGENTS.md"),),
        imports=True,
    ),
    rules=Rules(At(".claude/rules", "rules"), paths_frontmatter),
    skills=Skills(
        At(".claude/skills", "skills"),
        takes=(*PROMPT_FIELDS, "user-invocable", "context", "agent", "hooks", "paths"),
        scoped=True,
        claude_syntax=True,
        mention="/{}",
    ),
    agents=Agents(
        At(".claude/agents", "agents"),
        same_names("name", "description", *AGENT_FIELDS, "permissionMode", "hooks"),
        claude_limits,
        takes_unknown=True,
        mention="the {} subagent",
    ),
    commands=Commands(
        At(".claude/commands", "commands"),
        same_names("description", *PROMPT_FIELDS, "agent"),
        positional=True,
        runs_shell=True,
        takes_unknown=True,
    ),
    hooks=Hooks(
        SETTINGS,
        COMMON_EVENTS,
        COMMON_TOOLS,
        scripts=At(".claude/hooks", "hooks"),
        wire=Wire(root_only=True, transcripts="agnostic_ai.targets._transcripts.claude"),
        more_events=r"[A-Z]\w+",
        types=("command", "http", "mcp_tool", "prompt"),
        takes=("statusMessage", "async", "asyncRewake", "shell", "if", "once", "continueOnBlock"),
        root_variable="CLAUDE_PROJECT_DIR",
        environment=Key(SETTINGS, ("env",)),
        write=write_in_overlay_order,
    ),
    mcp=Mcp(
        At(".mcp.json", "^/.claude.json"),
        types={"stdio": None, "http": "http", "sse": "sse", "ws": "ws"},
        takes=same_names("timeout", "oauth", "headersHelper", "alwaysLoad"),
    ),
    settings=Settings(
        SETTINGS,
        model=("model",),
        effort=("effortLevel",),
        default_mode=("permissions", "defaultMode"),
        permissions=claude_permissions,
        path_rules=True,
        before=lambda ctx, target: merge_overlay(ctx, target, "claude.settings.json"),
    ),
    environments=Environments((LAUNCH,), ("dev-commands",), write_launch),
    memory=OwnMemory(
        (At(".claude/settings.local.json"), SETTINGS),
        "autoMemoryDirectory",
        "autoMemoryEnabled",
        "CLAUDE_CODE_DISABLE_AUTO_MEMORY",
    ),
    caveats={"hooks": ROOT_ONLY},
    refuses_models="",
    personal_twins={".claude/settings.json": ".claude/settings.local.json"},
    worktree_include=".worktreeinclude",
    overlays=("claude.settings.json", "claude.settings.hook-events.json"),
    extras=manifest_settings,
    extra_places=(At(".claude", "."),),
)
