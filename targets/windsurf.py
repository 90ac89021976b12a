"""Windsurf, now Devin."""

from agnostic_ai import plugin as api


def command_rule(rule: api.Permission) -> tuple[tuple[str, ...], str] | None:
    prefix = rule.capability.command_prefix
    return (("permissions", rule.decision), f"Exec({prefix})") if prefix else None


TARGET = api.Target(
    name="windsurf",
    title="Windsurf",
    evidence=api.PEER_REPORTS,
    folder=".devin",
    home=api.Home(".config/devin"),
    signs=(".devin", ".windsurf", ".windsurfrules"),
    aliases=("devin",),
    instructions=api.Instructions(api.At("AGENTS.md", "AGENTS.md"), nested="start"),
    rules=api.Rules(api.At(".devin/rules"), lambda rule: api.trigger_frontmatter(rule, list(rule.globs))),
    skills=api.Skills(api.At(".agents/skills", "skills")),
    agents=api.plain_agents(api.inside(".devin", "agents")),
    hooks=api.Hooks(
        api.At(".devin/hooks.v1.json"),
        api.common_events("pre-compact"),
        {},
        api.At(".devin/hooks"),
        api.UNKNOWN_REPLIES,
        address=(),
    ),
    mcp=api.Mcp(
        api.inside(".devin", "mcp_config.json"),
        reference="${{env:{}}}",
        defaults=False,
        finish=api.renaming(type="transport"),
    ),
    settings=api.Settings(api.inside(".devin", "config.json"), permissions=api.permission_lists(command_rule)),
    ignore=api.At(".devinignore"),
)
