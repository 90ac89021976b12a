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
    # Its CLI reads a hook file but fires no event. Earlier versions of sync wrote hooks to these places.
    extra_places=(api.inside(".continue", "settings.json"), api.inside(".continue", "hooks")),
    mcp=api.Mcp(
        api.inside(".continue", "mcpServers/agnostic-ai.json"), reference="${{{{ secrets.{} }}}}", defaults=False
    ),
    ignore=api.At(".continueignore"),
)
