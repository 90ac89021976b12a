"""Kimi Code."""

from agnostic_ai import plugin as api


def name_token(server: api.Server) -> api.Server:
    """Kimi expands nothing, but has a field that names a token's variable."""
    name = api.sole_reference(server.headers.get("Authorization", ""), "Bearer ")
    headers = {key: value for key, value in server.headers.items() if not name or key != "Authorization"}
    return server._replace(headers=headers, lifted={"bearerTokenEnvVar": name})


TARGET = api.Target(
    name="kimi",
    title="Kimi Code",
    evidence=api.PEER_REPORTS,
    folder=".kimi-code",
    home=api.Home(".kimi-code", "KIMI_CODE_HOME"),
    instructions=api.Instructions(api.At("AGENTS.md", "AGENTS.md"), nested="start"),
    skills=api.Skills(api.inside(".kimi-code", "skills")),
    agents=api.plain_agents(api.inside(".kimi-code", "agents")),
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
    ),
    mcp=api.Mcp(
        api.inside(".kimi-code", "mcp.json"),
        types={"stdio": None, "http": None},
        reference="",
        lift=name_token,
        variable_keys=("bearerTokenEnvVar",),
    ),
)
