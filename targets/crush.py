"""Crush."""

from agnostic_ai import plugin as api

CONFIG = api.At("crush.json", "crush.json")

TARGET = api.Target(
    name="crush",
    title="Crush",
    evidence=api.PEER_REPORTS,
    folder=".crush",
    home=api.Home(".config/crush"),
    signs=(".crush", "crush.json", "CRUSH.md"),
    instructions=api.Instructions(api.At("AGENTS.md", "CRUSH.md"), nested="start"),
    skills=api.Skills(api.At(".agents/skills", "skills")),
    hooks=api.Hooks(
        CONFIG,
        {"before-tool": "PreToolUse"},
        {},
        api.inside(".crush", "hooks"),
        api.UNKNOWN_REPLIES,
        grouped=False,
        names_type=False,
    ),
    mcp=api.Mcp(CONFIG, ("mcp",), {"stdio": "stdio", "http": "http", "sse": "sse"}, reference=""),
    settings=api.Settings(CONFIG),
    ignore=api.At(".crushignore"),
)
