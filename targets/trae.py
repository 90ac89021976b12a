"""Trae."""

from agnostic_ai import plugin as api

TARGET = api.Target(
    name="trae",
    title="Trae",
    evidence=api.PEER_REPORTS,
    folder=".trae",
    home=api.Home(".trae"),
    # It reads AGENTS.md only if the user opts in, so everything goes to its rules folder.
    rules=api.Rules(api.At(".trae/rules"), api.mdc_frontmatter, unmarked="on request"),
    skills=api.Skills(api.inside(".trae", "skills")),
    agents=api.plain_agents(api.inside(".trae", "agents")),
    commands=api.plain_commands(api.inside(".trae", "commands")),
    hooks=api.Hooks(
        api.inside(".trae", "hooks.json"),
        api.common_events("pre-compact", "session-end"),
        {},
        api.inside(".trae", "hooks"),
        api.UNKNOWN_REPLIES,
        scaffold={"version": 1},
    ),
    mcp=api.Mcp(api.At(".trae/mcp.json"), types={"stdio": None, "http": None}, reference=""),
    ignore=api.At(".trae/.ignore"),
)
