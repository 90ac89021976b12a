"""Mistral Vibe."""

from agnostic_ai import plugin as api

CONFIG = api.inside(".vibe", "config.toml")

TARGET = api.Target(
    name="vibe",
    title="Mistral Vibe",
    evidence=api.PEER_REPORTS,
    folder=".vibe",
    home=api.Home(".vibe", "VIBE_HOME"),
    instructions=api.Instructions(api.At("AGENTS.md", "AGENTS.md"), nested="start"),
    skills=api.Skills(api.inside(".vibe", "skills")),
    agents=api.Agents(
        api.inside(".vibe", "agents"),
        api.same_names("description", name="display_name"),
        always={"agent_type": "subagent"},
        suffix=".toml",
        body_key="system_prompt",
    ),
    hooks=api.Hooks(
        api.inside(".vibe", "hooks.toml"),
        {"before-tool": "pre_tool", "after-tool": "post_tool", "stop": "post_agent"},
        {},
        api.inside(".vibe", "hooks"),
        api.UNKNOWN_REPLIES,
        has_shell=False,
        names_type=False,
        write=api.one_list(lambda hook: {"name": hook.name, "type": hook.event, "match": hook.matcher, **hook.handler}),
        listed=api.HookList(("name",), event="type", matcher="match"),
    ),
    mcp=api.Mcp(
        CONFIG,
        ("mcp_servers",),
        {"stdio": "stdio", "http": "streamable-http"},
        reference="",
        name_key="name",
        listed=True,
        finish=api.renaming(type="transport"),
    ),
    settings=api.Settings(CONFIG),
    ignore=api.At(".vibeignore"),
)
