"""Qwen Code."""

from agnostic_ai import plugin as api

SETTINGS = api.inside(".qwen", "settings.json")
SKILLS = api.inside(".qwen", "skills")
TOOLS = {
    "Read": ("read_file",),
    "Grep": ("grep_search",),
    "Glob": ("glob", "list_directory"),
    "Edit": ("edit",),
    "Write": ("write_file",),
    "Bash": ("run_shell_command",),
    "WebFetch": ("web_fetch",),
    "WebSearch": ("web_search",),
}
MATCHERS = {
    "shell": "run_shell_command",
    "edit": "edit|write_file",
    "read": "read_file",
    "web": "web_fetch|web_search",
    "mcp": "mcp__{}__.*",
}


def spell(rule: api.Permission) -> api.Spelling:
    """Qwen takes a command with no `*` for a prefix, so one exact command cannot be allowed."""
    tool, argument = rule.capability
    if tool == "Bash" and argument and "*" not in argument and not rule.restricts:
        return api.LOST
    return api.claude_rule_with_globs(rule)


def write_hooks(ctx: api.Context, target: api.Target, hooks: list[api.NativeHook]) -> None:
    """Qwen reads a timeout of 1000 or more as milliseconds."""
    for hook in hooks:
        if hook.handler.get("timeout", 0) >= 1000:
            hook.handler["timeout"] *= 1000
    api.write_entries(ctx, target, hooks)


TARGET = api.Target(
    name="qwen",
    title="Qwen Code",
    evidence=api.Evidence("run", "0.35.1"),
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
    launch=api.Launch("qwen", "-i", ("-p", "--prompt")),
    folder=".qwen",
    home=api.Home(".qwen", "QWEN_HOME"),
    signs=(".qwen", "QWEN.md"),
    instructions=api.Instructions(
        api.At("QWEN.md", "QWEN.md"),
        also_reads=(api.At("AGENTS.md", "AGENTS.md"),),
        nested="start",
        imports_in=("QWEN.md", "AGENTS.md"),
    ),
    rules=api.Rules(api.inside(".qwen", "rules"), api.paths_frontmatter),
    skills=api.Skills(SKILLS, reads=(SKILLS, api.SHARED_SKILLS), takes=("argument-hint", "disable-model-invocation")),
    agents=api.Agents(
        api.inside(".qwen", "agents"),
        api.same_names("name", "description", "model", "color"),
        api.tool_list(TOOLS, lambda server, tool: f"mcp__{server}__{tool}", takes_empty=False),
    ),
    commands=api.Commands(
        api.inside(".qwen", "commands"),
        api.same_names("description"),
        arguments="{{args}}",
        braces=True,
        older={"suffix": ".toml", "body_key": "prompt"},
    ),
    hooks=api.Hooks(
        SETTINGS,
        api.COMMON_EVENTS,
        MATCHERS,
        scripts=api.inside(".qwen", "hooks"),
        wire=api.CLAUDE_REPLIES._replace(
            windows_shells=("cmd", "powershell", "bash"),
            rewrite=None,
            cap=60_000,
            root_only=True,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("run_shell_command", "Bash"),
                api.Tool("edit", "Edit"),
                api.Tool("write_file", "Write"),
                api.Tool("read_file", "Read"),
                api.Tool("grep_search", "Grep"),
                api.Tool("glob", "Glob"),
                api.Tool("web_fetch", "WebFetch"),
                api.Tool("web_search", "WebSearch"),
            ),
            transcripts="agnostic_ai.targets.qwen.transcripts",
        ),
        windows_shell="cmd",
        more_events="SubagentStart|SubagentStop|Notification|PermissionRequest|PostCompact|PostToolUseFailure",
        root_variable="QWEN_PROJECT_DIR",
        write=write_hooks,
    ),
    mcp=api.Mcp(
        SETTINGS,
        types={"stdio": None, "http": None, "sse": None},
        url_keys={"http": "httpUrl"},
        takes=api.same_names("cwd", "timeout", "oauth", "trust", "includeTools", "excludeTools"),
        defaults=False,
        also_reads=(api.At(".mcp.json"),),
    ),
    settings=api.Settings(
        SETTINGS,
        model=("model", "name"),
        permissions=api.strictest_wins(spell),
        path_rules=True,
        switches=api.Switches(
            servers_off=("mcp", "excluded"),
            servers_on=("mcp", "allowed"),
            tool_lists=(("tools", "core"), ("tools", "exclude")),
        ),
    ),
    caveats=dict.fromkeys(("skills", "hooks", "mcps"), api.ROOT_ONLY),
    ignore=api.At(".qwenignore"),
    trust=api.Trust("start Qwen here and approve its hooks after each change; `qwen mcp approve` does so for servers"),
)
