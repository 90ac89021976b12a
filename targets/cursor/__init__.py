"""Cursor: the editor and `cursor-agent`."""

from agnostic_ai import plugin as api

CLI = api.At(".cursor/cli.json", "cli-config.json")
WORKTREES, CLOUD = api.At(".cursor/worktrees.json"), api.At(".cursor/environment.json")
ENVIRONMENT_KEYS = {
    "setup": api.Key(WORKTREES, ("setup-worktree",)),
    "setup-windows": api.Key(WORKTREES, ("setup-worktree-windows",)),
    "install": api.Key(CLOUD, ("install",)),
    "terminals": api.Key(CLOUD, ("terminals",)),
}
SKILLS = api.At(".cursor/skills", "skills")
LISTS = {"allow": ("permissions", "allow"), "deny": ("permissions", "deny")}


def frontmatter(rule: api.Rule) -> api.Json:
    """Cursor takes quotes as part of a pattern, so the patterns stand bare."""
    return api.mdc_frontmatter(rule) | {"globs": api.Bare(rule.joined_globs) or None}


def limit(limits: api.Limits) -> api.Json:
    limits.warn_lists_lost()
    can_write = limits.allowed is None or any(c.tool in (*api.WRITING_TOOLS, "Bash", "mcp") for c in limits.allowed)
    if limits.readonly or not can_write:
        return {"readonly": True}
    return {}


def spell_command(rule: api.Permission) -> api.Spelling:
    """Cursor matches the first word, and after a colon a glob of the arguments."""
    word, _, arguments = rule.capability.command_glob.partition(" ")
    if (word, arguments) == ("*", ""):
        return api.whole("*")
    if ":" in word or "*" in word:
        return api.LOST
    if arguments == "*" or (rule.restricts and not arguments):
        return api.whole(word)
    if not arguments:
        return api.LOST
    if not arguments.endswith(" *"):
        return api.whole(f"{word}:{arguments}")
    bare = f"{word}:{arguments.removesuffix(' *')}"
    if rule.restricts:
        return api.whole(f"{bare}*")
    return api.whole(f"{bare} *", bare)


def spell_path(rule: api.Permission) -> api.Spelling:
    """Cursor's globs start at the project, or at `/`. That it knows `~` is not documented."""
    argument = rule.capability.argument
    spelling = api.path_globs(argument, rule.restricts, {api.PROJECT: "", api.HOME: "~/", api.SYSTEM: "/"})
    return spelling._replace(is_whole=not argument.startswith(api.HOME))


def spell(rule: api.Permission) -> api.Spelling:
    tool, argument = rule.capability
    if tool == "Bash":
        return spell_command(rule).inside("Shell({})")
    if tool == "mcp":
        server, _, name = argument.partition("/")
        return api.whole(f"Mcp({server}:{name or '*'})")
    if tool == "WebFetch":
        return api.whole(f"WebFetch({argument.removeprefix('domain:') or '*'})")
    if tool == "Read":
        return spell_path(rule).inside("Read({})")
    if tool in ("Edit", "Write"):
        return spell_path(rule).inside("Write({})")
    return api.LOST


def write_permissions(ctx: api.Context, target: api.Target, permissions: list[api.Permission]) -> list[api.Permission]:
    """Cursor has no `ask` list, and refuses a file that lacks one of the other two."""
    path = str(ctx.path(target, CLI))
    lost = api.strictest_wins(spell, LISTS)(ctx, target, permissions)
    if any(output.path == path for output in ctx.outputs.values()):
        for address in LISTS.values():
            ctx.require_list(target, path, address, "settings")
    return lost


def write_environment(ctx: api.Context, target: api.Target, environment: api.Environment) -> None:
    get = environment.fields.get
    setup = {"setup-worktree": get("setup"), "setup-worktree-windows": get("setup-windows")}
    environment.write_keys(ctx, target, WORKTREES, setup)
    environment.write_keys(
        ctx, target, CLOUD, {"install": " && ".join(get("install", ())), "terminals": get("terminals")}
    )


TARGET = api.Target(
    name="cursor",
    title="Cursor",
    evidence=api.Evidence("vendor docs"),
    launch=api.Launch("cursor-agent"),
    folder=".cursor",
    home=api.Home(".cursor"),
    signs=(".cursor", ".cursorrules"),
    aliases=("cursor-agent",),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        also_reads=(api.At("CLAUDE.md"),),
        may_read=(".cursorrules",),
        injected=True,
        skips_copies=True,
    ),
    rules=api.Rules(
        api.At(".cursor/rules"),
        frontmatter,
        ".mdc",
        unmarked="on request",
        scoped=True,
        # Cursor does not read this folder, but teams keep its rules there and link to them.
        older={"at": api.At(".agents/rules")},
    ),
    skills=api.Skills(
        SKILLS,
        reads=(SKILLS, api.At(".agents/skills", "~/.agents/skills"), api.At(".claude/skills", "~/.claude/skills")),
        takes=("disable-model-invocation", "workspaces", "paths"),
        lists_once=False,
        scoped=True,
        mention="/{}",
    ),
    agents=api.Agents(
        api.At(".cursor/agents", "agents"),
        api.same_names("name", "description", "model", background="is_background"),
        limit,
        also_reads=(api.At(".claude/agents", "~/.claude/agents"),),
        mention="the {} subagent",
    ),
    commands=api.Commands(api.At(".cursor/commands", "commands")),
    hooks=api.Hooks(
        api.At(".cursor/hooks.json", "hooks.json"),
        {
            "session-start": "sessionStart",
            "prompt-submit": "beforeSubmitPrompt",
            "before-tool": "preToolUse",
            "after-tool": "postToolUse",
            "stop": "stop",
            "pre-compact": "preCompact",
            "session-end": "sessionEnd",
        },
        {"shell": "Shell", "edit": "Write|Delete", "read": "Read", "mcp": "MCP:.*"},
        scripts=api.At(".cursor/hooks", "hooks"),
        wire=api.Wire(
            context={"additional_context": "$text"},
            context_events=("session-start", "prompt-submit", "after-tool"),
            block={"permission": "deny", "agent_message": "$text", "user_message": "$text"},
            refuse_prompt={"continue": False, "user_message": "$text"},
            rewrite={"updated_input": "$text"},
            notice=None,
            resume={"followup_message": "$text"},
            transcripts="agnostic_ai.targets.cursor.transcripts",
            adapts=api.EVERY_EVENT,  # Output that is no valid reply blocks.
            calls=(
                api.Tool("Shell", "Bash"),
                api.Tool("Write", "Write", {"path": "file_path", "contents": "content"}),
                api.Tool("Write", "Edit"),
                api.Tool("Read", "Read", {"path": "file_path"}),
                api.Tool("Delete", "Edit", {"path": "file_path"}),
                api.Tool("Grep", "Grep"),
            ),
            payload={
                "session_id": "conversation_id",
                "cwd": "workspace_roots.0",
                "tool_response": "tool_output",
                "stop_hook_active": "loop_count",
            },
        ),
        windows_shell="piped powershell",
        in_desktop_app=True,
        caveats={"prompt-submit": "only some of its versions pass a prompt hook's text on to the model"},
        more_events=r"(before|after)[A-Z]\w+|subagent(Start|Stop)|postToolUseFailure",
        grouped=False,
        scaffold={"version": 1},
        types=("command", "prompt"),
        names_type=False,
        takes=("failClosed", "loop_limit"),
        root_variable="CURSOR_PROJECT_DIR",
        also_runs=(api.At(".claude/settings.json", "~/.claude/settings.json"),),
        narrow_events={
            "beforeShellExecution": ("before-tool", "shell"),
            "afterShellExecution": ("after-tool", "shell"),
            "afterFileEdit": ("after-tool", "edit"),
        },
        obeys_borrowed=True,
        running_variable="CURSOR_PROJECT_DIR",
    ),
    mcp=api.Mcp(
        api.At(".cursor/mcp.json", "mcp.json"),
        types={"stdio": "stdio", "http": None, "sse": None},
        takes=api.same_names("envFile", "auth"),
        reference="${{env:{}}}",
        defaults=False,
        editor_variables=True,
    ),
    settings=api.Settings(CLI, permissions=write_permissions),
    ignore=api.At(".cursorignore"),
    reviews=api.Reviews(api.At(".cursor/BUGBOT.md")),
    environments=api.Environments(
        (WORKTREES, CLOUD), tuple(ENVIRONMENT_KEYS), write_environment, keys=ENVIRONMENT_KEYS
    ),
)
