"""Claude Code."""

from agnostic_ai import plugin as api

from .request import FIRST_REQUEST

SETTINGS = api.At(".claude/settings.json", "settings.json")
LAUNCH = api.At(".claude/launch.json")
LAUNCH_FIELDS = api.same_names("cwd", "port", "env", "url") | {"auto-port": "autoPort"}
START_HOOKS = {
    # Only a linked worktree has `commondir`. The mark has the Go program's name, so that its worktrees count as set up.
    "setup": 'own=$(git rev-parse --absolute-git-dir 2>/dev/null); mark="$own/agnostic-ai-worktree-setup"; '
    'if [ -f "$own/commondir" ] && [ ! -e "$mark" ]; then {} && : >"$mark"; fi',
    "install": 'if [ "$CLAUDE_CODE_REMOTE" = true ]; then {}; fi',
}
PROMPT_FIELDS = ("argument-hint", "allowed-tools", "disable-model-invocation", "model", "effort")
AGENT_FIELDS = ("model", "effort", "memory", "maxTurns", "background", "color", "skills", "mcpServers", "isolation")


def manifest_settings(ctx: api.Context, target: api.Target) -> None:
    if path := ctx.path(target, SETTINGS):
        api.merge_native(ctx, target, path, ctx.option(target, "settings", {}), ctx.manifest.file)


def write_in_overlay_order(ctx: api.Context, target: api.Target, hooks: list[api.NativeHook]) -> None:
    if overlay := ctx.project.overlays.get("claude.settings.hook-events.json"):
        listed = api.parse_json(api.read_text(overlay.data, overlay.file), overlay.file)
        if isinstance(listed, dict):
            listed = listed.get("events")
        order = api.canonical(listed)
        hooks = sorted(hooks, key=lambda hook: order.find(f'"{hook.event}"') % (len(order) + 1))
    api.write_entries(ctx, target, hooks)


def write_launch(ctx: api.Context, target: api.Target, environment: api.Environment) -> None:
    environment.write_keys(ctx, target, LAUNCH, {"version": "0.0.1"})
    for command in environment.fields["dev-commands"]:
        program, *arguments = api.argument_list(command["command"])
        entry = {"name": command["name"], "runtimeExecutable": program, "runtimeArgs": arguments}
        entry |= {native: command[key] for key, native in LAUNCH_FIELDS.items() if key in command}
        address = ("configurations", {"name": command["name"]})
        ctx.entry(target, str(ctx.path(target, LAUNCH)), address, entry, "environments", environment.sources[-1])


def read_launch(entry: api.Json) -> api.Json:
    arguments = entry.get("runtimeArgs")
    if not isinstance(arguments, list):
        arguments = []
    fields = {key: entry[native] for key, native in LAUNCH_FIELDS.items() if native in entry}
    return {"name": entry.get("name"), **fields, "command": [entry.get("runtimeExecutable"), *arguments]}


TARGET = api.Target(
    name="claude",
    title="Claude Code",
    evidence=api.Evidence("run", "2.1.358"),
    restrictions=api.Restrictions(
        read="holds",
        command="holds",
        subagent_read="holds",
        subagent_command="holds",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="holds",
    ),
    launch=api.Launch("claude"),
    folder=".claude",
    home=api.Home(".claude", "CLAUDE_CONFIG_DIR"),
    memory_reader="agnostic_ai.targets.claude.memory",
    signs=(".claude", "CLAUDE.md", ".mcp.json"),
    instructions=api.Instructions(
        api.At("CLAUDE.md", "CLAUDE.md"),
        alternatives=(".claude/CLAUDE.md",),
        fallbacks=(api.At("AGENTS.md"),),
        imports=True,
    ),
    rules=api.Rules(api.At(".claude/rules", "rules"), api.paths_frontmatter),
    skills=api.Skills(
        api.At(".claude/skills", "skills"),
        takes=(*PROMPT_FIELDS, "user-invocable", "context", "agent", "hooks", "paths"),
        scoped=True,
        claude_syntax=True,
        mention="/{}",
        follows_links=True,
    ),
    agents=api.Agents(
        api.At(".claude/agents", "agents"),
        api.same_names("name", "description", *AGENT_FIELDS, "permissionMode", "hooks"),
        api.claude_limits,
        takes_unknown=True,
        mention="the {} subagent",
    ),
    commands=api.Commands(
        api.At(".claude/commands", "commands"),
        api.same_names("description", *PROMPT_FIELDS, "agent"),
        positional=True,
        runs_shell=True,
        takes_unknown=True,
    ),
    hooks=api.Hooks(
        SETTINGS,
        api.COMMON_EVENTS,
        api.COMMON_TOOLS,
        scripts=api.At(".claude/hooks", "hooks"),
        wire=api.CLAUDE_REPLIES._replace(
            context_events=("session-start", "prompt-submit", "before-tool", "after-tool"),
            calls=(api.Tool("Edit", "Edit"), api.Tool("MultiEdit", "Edit", each=("edits",))),
            root_only=True,
            windows_shells=("bash",),
            powershell_tool="PowerShell",
            transcripts="agnostic_ai.targets.claude.transcripts",
        ),
        windows_shell="powershell",  # It prefers Git Bash, which reads the other half of the line.
        more_events=r"[A-Z]\w+",
        types=("command", "http", "mcp_tool", "prompt"),
        takes=("statusMessage", "async", "asyncRewake", "shell", "if", "once", "continueOnBlock"),
        root_variable="CLAUDE_PROJECT_DIR",
        environment=api.Key(SETTINGS, ("env",)),
        write=write_in_overlay_order,
    ),
    mcp=api.Mcp(
        api.At(".mcp.json", "^/.claude.json"),
        types={"stdio": None, "http": "http", "sse": "sse", "ws": "ws"},
        takes=api.same_names("timeout", "oauth", "headersHelper", "alwaysLoad"),
    ),
    settings=api.Settings(
        SETTINGS,
        model=("model",),
        effort=("effortLevel",),
        default_mode=("permissions", "defaultMode"),
        permissions=api.claude_permissions,
        path_rules=True,
        before=lambda ctx, target: api.merge_overlay(ctx, target, "claude.settings.json"),
    ),
    environments=api.Environments(
        (LAUNCH,),
        ("dev-commands",),
        write_launch,
        START_HOOKS,
        keys={"dev-commands": api.Key(LAUNCH, ("configurations",))},
        read_command=read_launch,
    ),
    memory=api.OwnMemory(
        (api.At(".claude/settings.local.json"), SETTINGS),
        "autoMemoryDirectory",
        "autoMemoryEnabled",
        "CLAUDE_CODE_DISABLE_AUTO_MEMORY",
    ),
    grants=api.Grants(api.claude_grants, is_personal=True),
    caveats={"hooks": api.ROOT_ONLY},
    refuses_models="",
    first_request=FIRST_REQUEST,
    personal_twins={".claude/settings.json": ".claude/settings.local.json"},
    worktree_include=".worktreeinclude",
    private=tuple(
        f".claude/{name}"
        for name in ("settings.local.json", "agent-memory-local/", "worktrees/", "scheduled_tasks.lock")
    ),
    overlays=("claude.settings.json", "claude.settings.hook-events.json"),
    extras=manifest_settings,
    extra_places=(api.At(".claude", "."),),
)
