"""JetBrains Junie."""

from agnostic_ai import plugin as api

EARLIER_FILE = ".junie/guidelines.md"

TARGET = api.Target(
    name="junie",
    title="Junie",
    evidence=api.PEER_REPORTS,
    folder=".junie",
    home=api.Home(".junie", "JUNIE_HOME"),
    signs=(".junie", ".junie/AGENTS.md", EARLIER_FILE),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        fallbacks=(api.At(EARLIER_FILE),),
        nested="start",
        replaced_by=(api.At(".junie/AGENTS.md"),),
        joins_replacement=True,
    ),
    skills=api.Skills(api.inside(".junie", "skills")),
    agents=api.plain_agents(api.inside(".junie", "agents")),
    commands=api.plain_commands(api.inside(".junie", "commands")),
    hooks=api.Hooks(
        api.At(None, "config.json"),
        api.common_events("after-tool", "pre-compact"),
        {},
        api.At(None, "hooks"),
        api.UNKNOWN_REPLIES,
    ),
    mcp=api.Mcp(api.inside(".junie", "mcp/mcp.json"), types={"stdio": None, "http": None}, reference=""),
    ignore=api.At(".aiignore"),
)
