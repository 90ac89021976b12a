"""Grok CLI. Its rules folder has no file filters and skips ignored files, so rules go with the instructions."""

from agnostic_ai import plugin as api

CONFIG = api.inside(".grok", "config.toml")

TARGET = api.Target(
    name="grok",
    title="Grok",
    evidence=api.PEER_REPORTS,
    folder=".grok",
    home=api.Home(".grok", "GROK_HOME"),
    instructions=api.Instructions(api.At("AGENTS.md", "AGENTS.md"), nested="start"),
    skills=api.Skills(api.inside(".grok", "skills")),
    agents=api.plain_agents(api.inside(".grok", "agents")),
    commands=api.plain_commands(api.inside(".grok", "commands")),
    hooks=api.Hooks(
        api.inside(".grok", "hooks/agnostic-ai.json"),
        api.COMMON_EVENTS,
        {},
        api.inside(".grok", "scripts"),
        api.UNKNOWN_REPLIES,
    ),
    mcp=api.Mcp(CONFIG, ("mcp_servers",), types={"stdio": None, "http": None}, reference=""),
    settings=api.Settings(
        CONFIG, permissions=api.permission_lists(lambda rule: (("permission", rule.decision), str(rule.capability)))
    ),
)
