"""Grok CLI. Its rules folder has no file filters and skips ignored files, so rules go with the instructions."""

from agnostic_ai import plugin as api

CONFIG = api.inside(".grok", "config.toml")
PATH_RULES = {"Read": "Read({})", "Edit": "Edit({})", "Write": "Edit({})", "NotebookEdit": "Edit({})"}
WHOLE_TOOLS = (*PATH_RULES, "Bash", "Grep", "Glob", "WebFetch", "WebSearch")
LISTS = {decision: ("permission", decision) for decision in api.DECISIONS}


def spell_command(rule: api.Permission) -> api.Spelling:
    """A pattern is a glob, or the start of a command with no regard for the end of a word."""
    glob = rule.capability.command_glob
    if rule.restricts and (prefix := rule.capability.command_prefix):
        return api.whole(f"{prefix}:*")
    if rule.restricts and glob.endswith(" *"):
        return api.whole(glob, glob.removesuffix(" *"))
    if rule.restricts or "*" in glob:
        return api.whole(glob)
    return api.LOST


def spell_path(rule: api.Permission) -> api.Spelling:
    """Grok matches a path as the model wrote it, which may be in full. So a restriction holds beneath any folder."""
    argument = rule.capability.argument
    pattern = api.path_pattern(argument, rule.restricts)
    if rule.restricts and pattern.base != api.SYSTEM:
        argument = "**/" + pattern.glob.removeprefix("**/")
    elif not rule.restricts and pattern.glob.startswith("*"):
        return api.LOST  # It could allow files outside the project too.
    spelling = api.path_globs(argument, rule.restricts, {api.PROJECT: "", api.SYSTEM: "/"})
    if pattern.may_enter_project:
        return api.in_part(*spelling.texts)
    return spelling


def spell(rule: api.Permission) -> api.Spelling:
    tool, argument = rule.capability
    if tool == "mcp":
        server, _, name = argument.partition("/")
        return api.whole(f"MCPTool({server}__{name or '*'})")
    if tool in WHOLE_TOOLS and argument in ("", "*"):
        return api.whole(tool)
    if tool == "Bash":
        return spell_command(rule).inside("Bash({})")
    if tool in PATH_RULES:
        return spell_path(rule).inside(PATH_RULES[tool])
    if tool == "WebFetch" and rule.restricts:  # A domain stands for its subdomains too.
        return api.whole(f"WebFetch({argument.replace('domain:*.', 'domain:')})")
    return api.LOST


TARGET = api.Target(
    name="grok",
    title="Grok",
    evidence=api.PEER_REPORTS,
    folder=".grok",
    home=api.Home(".grok", "GROK_HOME"),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        also_reads=(api.At("CLAUDE.md"), api.At(".claude/CLAUDE.md")),
        other_rules=(".claude/rules", ".cursor/rules"),
        nested="start",
    ),
    skills=api.Skills(api.inside(".grok", "skills")),
    agents=api.plain_agents(api.inside(".grok", "agents")),
    commands=api.plain_commands(api.inside(".grok", "commands")),
    hooks=api.Hooks(
        api.inside(".grok", "hooks/agnostic-ai.json"),
        api.COMMON_EVENTS,
        {
            "shell": "run_terminal_command",
            "edit": "search_replace|write",
            "read": "read_file",
            "web": "web_fetch|web_search",
            "mcp": "{}__.*",
        },
        api.inside(".grok", "scripts"),
        api.Wire(
            context_events=(),
            block={"decision": "deny", "reason": "$text"},
            resume={"decision": "block", "reason": "$text"},
            notice=None,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("run_terminal_command|run_terminal_cmd", "Bash"),
                api.Tool("search_replace", "Edit"),
                api.Tool("write", "Write"),
                api.Tool("read_file", "Read", {"target_file": "file_path"}),
                api.Tool("grep", "Grep"),
                api.Tool("web_fetch", "WebFetch"),
                api.Tool("web_search", "WebSearch"),
            ),
            payload={
                "session_id": "sessionId",
                "tool_name": "toolName",
                "tool_input": "toolInput",
                "stop_hook_active": "stopHookActive",
                "last_assistant_message": "lastAssistantMessage",
            },
            names_event=False,
        ),
        also_runs=(
            api.At(".claude/settings.json", "~/.claude/settings.json"),
            api.At(".cursor/hooks.json", "~/.cursor/hooks.json"),
        ),
        running_variable="GROK_HOOK_EVENT",
        # Windows has PowerShell, but Grok refuses a line with a `$name` that is no variable of its own.
    ),
    mcp=api.Mcp(CONFIG, ("mcp_servers",), types={"stdio": None, "http": None}, also_reads=(api.At(".mcp.json"),)),
    settings=api.Settings(CONFIG, permissions=api.strictest_wins(spell, LISTS), read_rules=True),
)
