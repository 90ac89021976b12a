"""Augment Code and its CLI."""

from agnostic_ai import plugin as api

SETTINGS, SCRIPTS = api.inside(".augment", "settings.json"), api.inside(".augment", "hooks")


def frontmatter(rule: api.Rule) -> api.Json:
    """Augment has no file filters, so the model is told when to ask for the rule."""
    description = api.with_stated_globs(rule.description, rule.globs) or None
    if rule.is_always:
        return {"type": "always_apply", "description": description}
    if rule.is_manual:
        return {"type": "manual", "description": description}
    return {"type": "agent_requested", "description": description}


def write_scripts(ctx: api.Context, target: api.Target, hooks: list[api.NativeHook]) -> None:
    """Augment runs script files only."""
    for hook in hooks:
        script = f"{ctx.path(target, SCRIPTS, 'hooks-dir')}/agnostic-ai-{hook.name}.sh"
        content = "#!/bin/sh\n" + ctx.header([target], "# {}\n") + hook.handler["command"] + "\n"
        ctx.file([target], script, content, "hooks", [hook.source], 0o755)
        hook.handler["command"] = script
    api.write_entries(ctx, target, hooks)


TARGET = api.Target(
    name="augment",
    title="Augment Code",
    evidence=api.PEER_REPORTS,
    folder=".augment",
    home=api.Home(".augment"),
    aliases=("auggie",),
    instructions=api.Instructions(api.At("AGENTS.md"), nested="start"),
    rules=api.Rules(api.inside(".augment", "rules"), frontmatter),
    skills=api.Skills(api.inside(".augment", "skills")),
    agents=api.plain_agents(api.inside(".augment", "agents")),
    commands=api.plain_commands(api.inside(".augment", "commands")),
    hooks=api.Hooks(
        SETTINGS,
        api.common_events("prompt-submit", "pre-compact"),
        {},
        SCRIPTS,
        api.UNKNOWN_REPLIES,
        timeout=("timeout", 1000),
        write=write_scripts,
    ),
    mcp=api.Mcp(SETTINGS, reference=""),
    settings=api.Settings(SETTINGS),
    ignore=api.At(".augmentignore"),
)
