"""Kiro."""

from agnostic_ai import plugin as api


def frontmatter(rule: api.Rule) -> api.Json:
    if rule.globs:
        inclusion = "fileMatch"
    elif rule.is_manual:
        inclusion = "manual"
    elif rule.on_request:
        inclusion = "auto"
    else:
        inclusion = "always"
    return {
        "inclusion": inclusion,
        "description": rule.description or None,
        "fileMatchPattern": list(rule.globs) or None,
    }


def hook_entry(hook: api.NativeHook) -> api.Json:
    action = {"type": "command", "command": hook.handler["command"]}
    return {
        "name": hook.name,
        "trigger": hook.event,
        "matcher": hook.matcher,
        "action": action,
        "timeout": hook.handler.get("timeout"),
    }


TARGET = api.Target(
    name="kiro",
    title="Kiro",
    evidence=api.PEER_REPORTS,
    folder=".kiro",
    home=api.Home(".kiro", "KIRO_HOME"),
    instructions=api.Instructions(api.At("AGENTS.md", "steering/AGENTS.md"), nested="start"),
    rules=api.Rules(api.inside(".kiro", "steering"), frontmatter),
    skills=api.Skills(api.inside(".kiro", "skills")),
    agents=api.plain_agents(api.inside(".kiro", "agents")),
    commands=api.Commands(api.inside(".kiro", "prompts")),
    hooks=api.Hooks(
        api.inside(".kiro", "hooks/agnostic-ai.json"),
        api.common_events("pre-compact", "session-end"),
        {},
        api.inside(".kiro", "scripts"),
        api.UNKNOWN_REPLIES,
        scaffold={"version": "v1"},
        write=api.one_list(hook_entry),
        listed=api.HookList(("name",), event="trigger", command=("action", "command")),
    ),
    mcp=api.Mcp(
        api.inside(".kiro", "settings/mcp.json"),
        types={"stdio": None, "http": None},
        defaults=False,
        expands_in=("env", "headers"),
    ),
    ignore=api.At(".kiroignore"),
)
