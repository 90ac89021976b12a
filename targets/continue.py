"""Continue."""

from agnostic_ai import plugin as api

TARGET = api.Target(
    name="continue",
    title="Continue",
    evidence=api.PEER_REPORTS,
    folder=".continue",
    home=api.Home(".continue"),
    instructions=api.Instructions(api.At("AGENTS.md"), nested="start"),
    rules=api.Rules(
        api.inside(".continue", "rules"), lambda rule: api.mdc_frontmatter(rule) | {"globs": list(rule.globs) or None}
    ),
    skills=api.Skills(api.inside(".continue", "skills")),
    commands=api.Commands(
        api.inside(".continue", "prompts"), api.same_names("name", "description"), always={"invokable": True}
    ),
    hooks=api.Hooks(
        api.inside(".continue", "settings.json"),
        api.COMMON_EVENTS,
        {},
        api.inside(".continue", "hooks"),
        api.UNKNOWN_REPLIES,
    ),
    mcp=api.Mcp(
        api.inside(".continue", "mcpServers/agnostic-ai.json"), reference="${{{{ secrets.{} }}}}", defaults=False
    ),
    ignore=api.At(".continueignore"),
)
