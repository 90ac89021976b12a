"""OpenHands."""

from agnostic_ai import plugin as api

TOOLS = {
    "Read": ("file_editor",),
    "Edit": ("file_editor",),
    "Write": ("file_editor",),
    "Bash": ("terminal",),
    "TodoWrite": ("task_tracker",),
}


def limit(limits: api.Limits) -> api.Json:
    """One tool both reads and edits, so an agent that may only read does not get it."""
    if limits.allowed is not None and not any(capability.tool in api.WRITING_TOOLS for capability in limits.allowed):
        limits = limits._replace(denied=[*limits.denied, api.Capability("Edit")])
    return api.tool_list(TOOLS)(limits)


def listed_tools(fields: api.Json) -> list[str] | None:
    if not isinstance(listed := fields.get("tools"), list):
        return None
    return [tool for tool, names in TOOLS.items() if names[0] in listed]


TARGET = api.Target(
    name="openhands",
    title="OpenHands",
    evidence=api.Evidence("run", "1.16.0"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="warns",
        subagent_command="warns",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="warns",
    ),
    folder=".openhands",
    home=api.Home(".openhands"),
    instructions=api.Instructions(
        api.At("AGENTS.md"),
        also_reads=(api.At("CLAUDE.md"), api.At("GEMINI.md"), api.At(".cursorrules")),
        replaced_by=(api.At("AGENT.md"),),  # It loads whichever of the two names its folder lists first.
        joins_replacement=True,
        nested="start",
    ),
    skills=api.Skills(api.SHARED_SKILLS, reads=(api.SHARED_SKILLS, api.inside(".openhands", "skills"))),
    agents=api.Agents(
        api.At(".agents/agents"),
        api.same_names("name", "description"),
        limit,
        always={"tools": ["terminal", "file_editor", "task_tracker"]},  # An agent without the field gets no tools.
        listed_tools=listed_tools,
    ),
    mcp=api.Mcp(
        api.At(None, "mcp.json"),
        types={"stdio": "stdio", "http": "http", "sse": "sse"},
        reference="",
        finish=api.renaming(type="transport"),
    ),
    hooks=api.Hooks(
        api.At(".openhands/hooks.json"),
        api.common_events("pre-compact"),
        {"shell": "terminal", "edit": "file_editor", "read": "file_editor"},
        api.At(".openhands/hooks"),
        api.Wire(
            context={"additionalContext": "$text"},
            context_events=("prompt-submit",),
            block={"decision": "deny", "reason": "$text"},
            resume={"decision": "deny", "reason": "$text"},
            refuse_prompt={"decision": "deny", "reason": "$text"},
            notice=None,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("terminal", "Bash"),
                api.Tool("file_editor", "Read", {"path": "file_path"}, when={"command": "view"}),
                api.Tool(
                    "file_editor", "Write", {"path": "file_path", "file_text": "content"}, when={"command": "create"}
                ),
                api.Tool(
                    "file_editor", "Edit", {"path": "file_path", "old_str": "old_string", "new_str": "new_string"}
                ),
            ),
            payload={"prompt": "message", "cwd": "working_dir"},
            names_event=False,
        ),
        gap="in a subagent, whose tool calls do not run the project's hooks",
        windows_shell="cmd",
        may_be_bare=True,
    ),
    first_request=api.FirstRequest(more_places={"instructions": (api.At(".openhands/microagents/repo.md"),)}),
)
