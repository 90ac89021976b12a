"""Goose."""

from agnostic_ai import plugin as api

PLUGIN = ".agents/plugins/agnostic-ai"

TARGET = api.Target(
    name="goose",
    title="Goose",
    evidence=api.PEER_REPORTS,
    folder=".goose",
    home=api.Home(".config/goose"),
    signs=(".goose", ".goosehints"),
    instructions=api.Instructions(api.At("AGENTS.md", ".goosehints"), nested="start"),
    skills=api.Skills(api.SHARED_SKILLS),
    agents=api.plain_agents(api.At(".agents/agents")),
    commands=api.Commands(as_skills=True),
    hooks=api.Hooks(
        api.At(f"{PLUGIN}/hooks/hooks.json", f"~/{PLUGIN}/hooks/hooks.json"),
        api.common_events("pre-compact"),
        {},
        api.At(f"{PLUGIN}/scripts", f"~/{PLUGIN}/scripts"),
        api.UNKNOWN_REPLIES,
    ),
    mcp=api.Mcp(
        api.At(None, "config.yaml"),
        ("extensions",),
        {"stdio": "stdio", "http": "streamable_http", "sse": "sse"},
        reference="",
        name_key="name",
        finish=lambda entry: api.renaming(command="cmd", env="envs", url="uri")(entry) | {"enabled": True},
    ),
    reviews=api.Reviews(api.At(".agents/REVIEW.md")),
)
