"""Crush."""

from agnostic_ai import plugin as api

CONFIG = api.At("crush.json", "crush.json")
OTHER_FILES = ("CRUSH.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md", ".cursorrules")

TARGET = api.Target(
    name="crush",
    title="Crush",
    evidence=api.Evidence("run", "0.46.1"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="warns",
        subagent_command="no tool",
        hook_status="warns",
        hook_json="warns",
        guard="warns",
        subagent_guard="no tool",
    ),
    folder=".crush",
    home=api.Home(".config/crush", "XDG_CONFIG_HOME", "crush"),
    signs=(".crush", "crush.json", "CRUSH.md"),
    instructions=api.Instructions(
        api.At("AGENTS.md", "CRUSH.md"),
        also_reads=tuple(map(api.At, OTHER_FILES)),
        other_rules=(".cursor/rules",),
        nested="start",
    ),
    skills=api.Skills(api.At(".agents/skills", "skills")),
    hooks=api.Hooks(
        CONFIG,
        {"before-tool": "PreToolUse"},
        {"shell": "bash", "edit": "edit|multiedit|write", "read": "view", "web": "fetch", "mcp": "mcp_{}_.*"},
        api.inside(".crush", "hooks"),
        api.Wire(
            context={"context": "$text"},
            context_events=("before-tool",),
            block={"decision": "deny", "reason": "$text"},
            allow={"decision": "allow"},
            notice=None,
            adapts=("before-tool",),
            calls=(
                api.Tool("bash", "Bash"),
                api.Tool("edit|multiedit", "Edit", each=("edits",)),
                api.Tool("write", "Write"),
                api.Tool("view", "Read"),
                api.Tool("grep", "Grep", {"include": "glob"}),
                api.Tool("glob", "Glob"),
                api.Tool("fetch", "WebFetch"),
            ),
            names_event=False,
        ),
        windows_shell="sh",  # It has a POSIX shell built in.
        gap="before version 0.63.0, which brought hooks",
        grouped=False,
        names_type=False,
    ),
    mcp=api.Mcp(
        CONFIG, ("mcp",), {"stdio": "stdio", "http": "http", "sse": "sse"}, defaults=False, expands_any_dollar=True
    ),
    settings=api.Settings(CONFIG),
    ignore=api.At(".crushignore"),
    caveats={"skills": "older versions, such as 0.46, do not read `.agents/skills`"},
    first_request=api.FirstRequest(more_places={"instructions": (api.At("CLAUDE.local.md"),)}),
)
