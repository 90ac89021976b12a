"""CodeBuddy."""

from agnostic_ai import plugin as api

TOOLS = {
    "Read": ("Read",),
    "Grep": ("Grep",),
    "Glob": ("Glob",),
    "Edit": ("Edit",),
    "Write": ("Write",),
    "Bash": ("Bash",),
    "WebFetch": ("WebFetch",),
    "WebSearch": ("WebSearch",),
    "Skill": ("Skill",),
}
SETTINGS = api.inside(".codebuddy", "settings.json")
# It joins the plain output of an event's hooks, but keeps the JSON context of only the last one in the file.
PLAIN_EVENTS = ("session-start", "prompt-submit")


def server_tool(server: str, tool: str) -> str:
    return f"mcp__{server}__{tool}".removesuffix("__*")


TARGET = api.Target(
    name="codebuddy",
    title="CodeBuddy",
    evidence=api.Evidence("run", "2.192.0"),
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
    folder=".codebuddy",
    home=api.Home(".codebuddy", "CODEBUDDY_CONFIG_DIR"),
    signs=(".codebuddy", "CODEBUDDY.md"),
    instructions=api.Instructions(
        api.At("CODEBUDDY.md", "CODEBUDDY.md"),
        alternatives=(".codebuddy/CODEBUDDY.md",),
        fallbacks=(api.At("AGENTS.md"),),
        nested="start",
    ),
    rules=api.Rules(
        api.inside(".codebuddy", "rules"), lambda rule: api.paths_frontmatter(rule) | {"alwaysApply": not rule.globs}
    ),
    skills=api.Skills(api.inside(".codebuddy", "skills")),
    agents=api.Agents(
        api.inside(".codebuddy", "agents"),
        api.same_names("name", "description"),
        api.tool_list(TOOLS, server_tool, takes_empty=False),
    ),
    commands=api.plain_commands(api.inside(".codebuddy", "commands")),
    hooks=api.Hooks(
        SETTINGS,
        api.COMMON_EVENTS,
        api.COMMON_TOOLS,
        api.inside(".codebuddy", "hooks"),
        api.CLAUDE_REPLIES._replace(
            # It closes a hook's output as soon as the process ends, and may lose it. An exit status is never lost.
            block=None,
            linger=0.1,
            adapts=(*PLAIN_EVENTS, "before-tool"),
            plain_events=PLAIN_EVENTS,
            root_only=True,
            ask_modes=("default", "acceptEdits"),  # Where it bypasses permissions, it runs the call unasked.
        ),
        windows_shell="cmd",  # The editor uses cmd. The CLI uses Git Bash, which reads the other half of the line.
        in_desktop_app=True,
    ),
    mcp=api.Mcp(api.At(".mcp.json", ".mcp.json")),
    settings=api.Settings(SETTINGS, permissions=api.strictest_wins(api.claude_rule_with_globs), read_rules=True),
)
