"""Cline."""

import shlex

from agnostic_ai import plugin as api

HOOKS = api.At(".clinerules/hooks")
STEP = """printf %s "$payload" | sh -c {} >&2\n[ $? -ne 2 ] || {{ echo '{{"cancel":true}}'; exit 0; }}\n"""


def write_scripts(ctx: api.Context, target: api.Target, hooks: list[api.NativeHook]) -> None:
    """Cline runs one executable an event, named for the event, and has no matchers."""
    for event in dict.fromkeys(hook.event for hook in hooks):
        group = [hook for hook in hooks if hook.event == event]
        steps = "".join(STEP.format(shlex.quote(hook.handler["command"])) for hook in group)
        content = f"#!/bin/sh\n{ctx.header([target], '# {}')}\npayload=$(cat)\n{steps}echo '{{\"cancel\":false}}'\n"
        path = f"{ctx.path(target, HOOKS, 'hooks-file')}/{event}"
        ctx.file([target], path, content, "hooks", [hook.source for hook in group], 0o755)
        if any(hook.matcher for hook in group):
            ctx.note(target, None, f"it has no matchers, so every {event} hook runs for every tool", "matcher")


TARGET = api.Target(
    name="cline",
    title="Cline",
    evidence=api.PEER_REPORTS,
    folder=".cline",
    home=api.Home(".cline", "CLINE_DIR"),
    signs=(".cline", ".clinerules"),
    instructions=api.Instructions(api.At("AGENTS.md", "~/.agents/AGENTS.md"), nested="start"),
    rules=api.Rules(api.At(".clinerules"), api.paths_frontmatter),
    skills=api.Skills(api.inside(".cline", "skills")),
    agents=api.plain_agents(api.inside(".cline", "agents"))._replace(suffix=".yml"),
    commands=api.Commands(api.At(".clinerules/workflows")),
    hooks=api.Hooks(
        HOOKS,
        api.common_events() | {"session-start": "TaskStart", "stop": "TaskComplete", "session-end": "SessionShutdown"},
        {},
        api.At(".cline/scripts"),
        api.UNKNOWN_REPLIES,
        write=write_scripts,
    ),
    mcp=api.Mcp(
        api.At(None, "data/settings/cline_mcp_settings.json"), types={"stdio": None, "http": None}, reference=""
    ),
    ignore=api.At(".clineignore"),
)
