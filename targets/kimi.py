"""Kimi Code."""

from agnostic_ai import plugin as api

SKILLS = api.inside(".kimi-code", "skills")
TOOLS = {
    "Read": ("Read", "ReadMediaFile"),
    "Grep": ("Grep",),
    "Glob": ("Glob",),
    "Edit": ("Edit",),
    "Write": ("Write",),
    "Bash": ("Bash",),
    "WebFetch": ("FetchURL",),
    "WebSearch": ("WebSearch",),
    "Skill": ("Skill",),
    "TodoWrite": ("TodoList",),
}


TARGET = api.Target(
    name="kimi",
    title="Kimi Code",
    evidence=api.Evidence("run", "2.12.0"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="warns",
        subagent_command="warns",
        hook_status="global",
        hook_json="global",
        guard="global",
        subagent_guard="global",
    ),
    folder=".kimi-code",
    home=api.Home(".kimi-code", "KIMI_CODE_HOME"),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"), also_reads=(api.At(None, "~/.agents/AGENTS.md"),), nested="start"
    ),
    skills=api.Skills(SKILLS, reads=(SKILLS, api.SHARED_SKILLS)),
    agents=api.Agents(
        api.inside(".kimi-code", "agents"),
        api.same_names("name", "description"),
        api.tool_list(TOOLS, lambda server, tool: f"mcp__{server}__{tool}"),
        also_reads=(api.At(".agents/agents"),),
    ),
    hooks=api.Hooks(
        api.At(None, "config.toml"),
        api.COMMON_EVENTS,
        {"shell": "Bash", "edit": "Edit|Write", "read": "Read", "web": "FetchURL|WebSearch", "mcp": "mcp__{}__.*"},
        api.At(None, "hooks"),
        api.Wire(
            context="$text",
            context_events=("prompt-submit",),
            notice=None,
            adapts=("prompt-submit", "stop", *api.TOOL_EVENTS),
            calls=(
                api.Tool("Edit", "Edit", {"path": "file_path"}),
                api.Tool("Write", "Write", {"path": "file_path"}),
                api.Tool("Read", "Read", {"path": "file_path"}),
                api.Tool("Grep", "Grep"),
                api.Tool("Glob", "Glob"),
                api.Tool("FetchURL", "WebFetch"),
            ),
            payload={"tool_response": "tool_output"},
        ),
        names_type=False,
        write=api.one_list(lambda hook: {"event": hook.event, "matcher": hook.matcher, **hook.handler}),
        listed=api.HookList(("event", "matcher", "command")),
        windows_shell="cmd",  # Some versions use Git Bash, which reads the other half of the line.
    ),
    trust=api.Trust("start Kimi here and trust the folder"),
    caveats={"mcps": "loaded only once you trust the folder in Kimi"},
    mcp=api.Mcp(
        api.inside(".kimi-code", "mcp.json"),
        types={"stdio": None, "http": None},
        reference="",
        lift=api.bearer_token_in("bearerTokenEnvVar"),
        variable_keys=("bearerTokenEnvVar",),
        also_reads=(api.At(".mcp.json"),),
    ),
    first_request=api.FirstRequest(more_places={"instructions": (api.At(".kimi-code/AGENTS.md"),)}),
)
