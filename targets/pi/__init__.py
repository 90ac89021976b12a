"""The pi coding agent."""

from agnostic_ai import plugin as api

SKILLS = api.inside(".pi", "skills")

TARGET = api.Target(
    name="pi",
    title="pi",
    evidence=api.Evidence("run", "1.12.0"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="no tool",
        subagent_command="no tool",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="no tool",
    ),
    launch=api.Launch("pi"),
    folder=".pi",
    home=api.Home(".pi/agent", "PI_CODING_AGENT_DIR"),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        fallbacks=(api.At("CLAUDE.md", "CLAUDE.md"),),
        replaced_by=(api.At("AGENTS.override.md", "AGENTS.override.md"),),
        nested="start",
    ),
    skills=api.Skills(SKILLS, (SKILLS, api.SHARED_SKILLS), ("disable-model-invocation",), mention="/skill:{}"),
    commands=api.Commands(
        api.inside(".pi", "prompts"), api.same_names("description", "argument-hint"), positional=True
    ),
    hooks=api.Hooks(
        api.inside(".pi", "extensions/agnostic-ai.js"),
        {
            "session-start": "session_start",
            "prompt-submit": "before_agent_start",
            "before-tool": "tool_call",
            "after-tool": "tool_result",
            "stop": "agent_settled",
            "pre-compact": "session_before_compact",
            "session-end": "session_shutdown",
        },
        {"shell": "bash", "edit": "edit|write", "read": "read"},
        scripts=api.inside(".pi", "scripts"),
        wire=api.Wire(
            root_only=True,
            cap=60_000,
            notice=None,
            adapts=api.TOOL_EVENTS,
            calls=(
                api.Tool("bash", "Bash"),
                api.Tool(
                    "edit", "Edit", {"path": "file_path", "oldText": "old_string", "newText": "new_string"}, ("edits",)
                ),
                api.Tool("write", "Write", {"path": "file_path"}),
                api.Tool("read", "Read", {"path": "file_path"}),
                api.Tool("grep", "Grep"),
                api.Tool("find", "Glob"),
            ),
            transcripts="agnostic_ai.targets.pi.transcripts",
        ),
        windows=("withoutShell", "none"),
        environment_field="env",
        write=api.plugin_writer(__file__, "extension.js.j2"),
    ),
    mcp=api.Mcp(
        api.inside(".pi", "mcp.json"),
        types={"stdio": None, "http": None},
        takes=api.same_names("cwd", "timeout", "exposure"),
        defaults=False,
        runs_prefix="!",
        expands_in=("env", "headers"),
        # By default it hides a server's tools, and names the server only if that has connected in time.
        finish=api.in_seconds("timeout", lambda entry: entry | {"exposure": entry.get("exposure", "direct")}),
    ),
    settings=api.Settings(api.inside(".pi", "settings.json"), ("defaultModel",), ("defaultThinkingLevel",)),
    trust=api.Trust("start pi here and approve the project"),
)
