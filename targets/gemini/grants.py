"""Gemini asks before it runs a command or loads a skill, unless a policy allows that.

Two settings look simpler and will not do. `tools.allowed` denies every command that it does not list, and Gemini
does not start if a folder in `context.includeDirectories` is missing.
"""

from agnostic_ai import plugin as api

POLICY = api.At(".gemini/policies/agnostic-ai-builtins.toml", "policies/agnostic-ai-builtins.toml")
POLICY_PATHS = ("policyPaths",)
USER_POLICIES = "~/.gemini/policies"
LOWEST = 0  # Any rule of the user's has this priority or a higher one.


def write_grants(ctx: api.Context, target: api.Target, settings: str, needs: api.Needs) -> None:
    rules: list[api.Json] = []
    if needs.commands:
        rules.append({"toolName": "run_shell_command", "commandPrefix": list(needs.commands)})
    for command in needs.whole_commands:
        rules.append({"toolName": "run_shell_command", "commandRegex": f'{command}"'})  # It matches the call's JSON.
    if needs.skills:
        rules.append({"toolName": "activate_skill", "argsPattern": f'"name":"({"|".join(needs.skills)})"'})
    path = ctx.path(target, POLICY)
    if not rules or not path:
        return
    policy = api.dump_toml({"rule": [rule | {"decision": "allow", "priority": LOWEST} for rule in rules]})
    ctx.file([target], path, ctx.header([target], "# {}\n") + policy, api.GRANTS, [ctx.manifest.file])
    is_set_in_source = any(POLICY_PATHS[0] in spec.native(target.name) for spec in ctx.specs("settings", target))
    if ctx.is_global or is_set_in_source:
        return
    # Gemini loads a project's policy only from this list, and then loads the user's only if the list names them.
    for listed in (USER_POLICIES, path):
        ctx.entry(target, settings, (*POLICY_PATHS, api.member(listed)), listed, api.GRANTS, ctx.manifest.file)
