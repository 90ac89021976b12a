"""Zed. It loads only the first instruction file that it finds."""

from agnostic_ai import plugin as api

SETTINGS = api.inside(".zed", "settings.json")
FOUND_EARLIER = (
    ".rules",
    ".cursorrules",
    ".windsurfrules",
    ".clinerules",
    ".github/copilot-instructions.md",
    "AGENT.md",
)

TARGET = api.Target(
    name="zed",
    title="Zed",
    evidence=api.PEER_REPORTS,
    folder=".zed",
    home=api.Home(".config/zed", "XDG_CONFIG_HOME", "zed", "%APPDATA%/Zed", variable_on=("linux",)),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        fallbacks=(api.At("CLAUDE.md"), api.At("GEMINI.md")),
        replaced_by=tuple(map(api.At, FOUND_EARLIER)),
        joins_replacement=True,
        nested="start",
    ),
    skills=api.Skills(api.SHARED_SKILLS),
    mcp=api.Mcp(SETTINGS, ("context_servers",), types={"stdio": None, "http": None}, reference=""),
    settings=api.Settings(SETTINGS),
)
