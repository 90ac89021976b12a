"""Mistral Vibe."""

from agnostic_ai import plugin as api

TOOLS = {
    "Read": ("read_file",),
    "Grep": ("grep",),
    "Edit": ("edit",),
    "Write": ("write_file",),
    "Bash": ("bash",),
    "WebFetch": ("web_fetch",),
    "WebSearch": ("web_search",),
    "Skill": ("skill",),
    "TodoWrite": ("todo",),
}
CONFIG = api.inside(".vibe", "config.toml")
SKILLS = api.inside(".vibe", "skills")


def hook_entry(hook: api.NativeHook) -> api.Json:
    """It reads a matcher as a glob, unless that starts with `re:`."""
    matcher = hook.matcher
    if not matcher.startswith("re:") and ("|" in matcher or ".*" in matcher):
        matcher = f"re:{matcher}"
    return {"name": hook.name, "type": hook.event, "match": matcher, **hook.handler}


TARGET = api.Target(
    name="vibe",
    title="Mistral Vibe",
    evidence=api.Evidence("run", "3.0.2"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="warns",
        subagent_command="warns",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="holds",
    ),
    folder=".vibe",
    home=api.Home(".vibe", "VIBE_HOME"),
    instructions=api.Instructions(api.At("AGENTS.md", "AGENTS.md"), nested="start"),
    skills=api.Skills(SKILLS, reads=(SKILLS, api.SHARED_SKILLS)),
    agents=api.Agents(
        api.inside(".vibe", "agents"),
        api.same_names("description", name="display_name"),
        api.tool_list(TOOLS, lambda server, tool: f"{server}_{tool}", "enabled_tools", takes_empty=False),
        always={"agent_type": "subagent"},
        suffix=".toml",
        body_key="instructions",
    ),
    hooks=api.Hooks(
        api.inside(".vibe", "hooks.toml"),
        {"before-tool": "pre_tool", "after-tool": "post_tool", "stop": "post_agent"},
        {
            "shell": "bash|file_system.bash",
            "edit": "edit|write_file|search_replace|file_system.edit|file_system.write_file|file_system.search_replace",
            "read": "read_file|file_system.read_file",
            "web": "web_fetch|web_search",
            "mcp": "{}_.*",
        },
        api.inside(".vibe", "hooks"),
        api.Wire(
            context={"hook_specific_output": {"additional_context": "$text"}},
            context_events=("after-tool",),
            block={"decision": "deny", "reason": "$text"},
            resume={"decision": "deny", "reason": "$text"},
            rewrite={"hook_specific_output": {"tool_input": "$text"}},
            notice={"system_message": "$text"},
            adapts=api.EVERY_EVENT,  # Exit status 2 and plain output are failures there, which block nothing.
            calls=(
                api.Tool("bash|file_system.bash", "Bash"),
                api.Tool("edit|file_system.edit", "Edit"),
                api.Tool(
                    "search_replace|file_system.search_replace",
                    "Edit",
                    {"old_str": "old_string", "new_str": "new_string"},
                    ("content",),
                ),
                api.Tool("write_file|file_system.write_file", "Write", {"path": "file_path"}),
                api.Tool("read_file|file_system.read_file", "Read", {"path": "file_path"}),
                api.Tool("grep", "Grep"),
                api.Tool("web_fetch", "WebFetch"),
                api.Tool("web_search", "WebSearch"),
            ),
            payload={"tool_response": "tool_output"},
        ),
        has_shell=False,
        windows_shell="sh on PATH",
        names_type=False,
        write=api.one_list(hook_entry),
        listed=api.HookList(("name",), event="type", matcher="match"),
    ),
    mcp=api.Mcp(
        CONFIG,
        ("mcp_servers",),
        {"stdio": "stdio", "http": "streamable-http"},
        reference="",
        lift=api.bearer_token_in("api_key_env"),
        variable_keys=("api_key_env",),
        name_key="name",
        listed=True,
        finish=api.renaming(type="transport"),
    ),
    settings=api.Settings(CONFIG),
    ignore=api.At(".vibeignore"),
)
