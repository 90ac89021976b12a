"""Continue."""

from agnostic_ai import plugin as api

SKILLS = api.inside(".continue", "skills")


def warn_of_servers(ctx: api.Context, target: api.Target) -> None:
    """The folder is the one that its editor extension documents, so the servers are still written there."""
    for spec in ctx.specs("mcps", target):
        message = (
            "its CLI, `cn`, loads no servers from the `mcpServers` folder; for that, add them to its `config.yaml`"
        )
        ctx.note(target, spec, message, "cli", api.WARNING)


TARGET = api.Target(
    name="continue",
    title="Continue",
    evidence=api.Evidence("run", "1.5.47"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="no tool",
        subagent_command="no tool",
        hook_status="warns",
        hook_json="warns",
        guard="warns",
        subagent_guard="no tool",
    ),
    folder=".continue",
    home=api.Home(".continue", "CONTINUE_GLOBAL_DIR"),
    instructions=api.Instructions(
        api.At("AGENTS.md"), fallbacks=(api.At("AGENT.md"), api.At("CLAUDE.md")), nested="start"
    ),
    rules=api.Rules(
        api.inside(".continue", "rules"), lambda rule: api.mdc_frontmatter(rule) | {"globs": list(rule.globs) or None}
    ),
    skills=api.Skills(SKILLS, reads=(SKILLS, api.At(".claude/skills")), lists_once=False),
    commands=api.Commands(
        api.inside(".continue", "prompts"), api.same_names("name", "description"), always={"invokable": True}
    ),
    # Its CLI reads a hook file but fires no event. Earlier versions of sync wrote hooks to these places.
    extra_places=(api.inside(".continue", "settings.json"), api.inside(".continue", "hooks")),
    mcp=api.Mcp(
        api.inside(".continue", "mcpServers/agnostic-ai.json"), reference="${{{{ secrets.{} }}}}", defaults=False
    ),
    extras=warn_of_servers,
    ignore=api.At(".continueignore"),
)
