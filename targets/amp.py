"""Amp."""

from agnostic_ai import plugin as api

SETTINGS = api.inside(".amp", "settings.json")

TARGET = api.Target(
    name="amp",
    title="Amp",
    evidence=api.PEER_REPORTS,
    folder=".amp",
    home=api.Home(".config/amp", "XDG_CONFIG_HOME", "amp"),
    instructions=api.Instructions(api.At("AGENTS.md", "AGENTS.md"), nested="start"),
    skills=api.Skills(api.SHARED_SKILLS),
    mcp=api.Mcp(SETTINGS, ("amp.mcpServers",), types={"stdio": None, "http": None}, defaults=False),
    settings=api.Settings(SETTINGS),
)
