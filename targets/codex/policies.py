"""Codex's command rules: `prefix_rule` calls in a Starlark file."""

import json
import shlex

from agnostic_ai import plugin as api

# Codex appends the user's own approvals to the default file in its home, so ours has another name there.
RULES = api.At(".codex/rules/default.rules", "rules/agnostic-ai.rules")
# Rules that the manifest did not ask for stay out of the default file, which the user may have written.
RESTRICTIONS = api.At(".codex/rules/agnostic-ai.rules", "rules/agnostic-ai-restrictions.rules")
DECISIONS = {"allow": "allow", "ask": "prompt", "deny": "forbidden"}


def write_declared(ctx: api.Context, target: api.Target) -> None:
    policies, source = _declared(ctx, target)
    _write(ctx, target, RULES, policies, [source])


def write_derived(ctx: api.Context, target: api.Target, permissions: list[api.Permission]) -> list[api.Permission]:
    """The strictest matching rule wins. An allow rule lets a command out of the sandbox, so it takes a request."""
    declared, _ = _declared(ctx, target)
    wish = ctx.option(target, "exec-policies-from-permissions")
    derives_all = bool(wish) and not declared
    known = [(own["pattern"], own["decision"]) for own in declared]
    wanted = [
        rule
        for rule in permissions
        if ((rule.capability.command_prefix or "").split(), DECISIONS[rule.decision]) not in known
    ]

    def spell(rule: api.Permission) -> api.Spelling:
        if rule.capability.tool != "Bash" or wish is False or not (derives_all or rule.restricts):
            return api.LOST
        return api.command_words(rule.capability, rule.restricts)

    written, lost = api.translate_rules(wanted, spell)
    derived = [{"pattern": _words(text), "decision": DECISIONS[rule.decision]} for rule, text in written]
    sources = list(dict.fromkeys(rule.spec.file for rule in permissions))
    _write(ctx, target, RULES if derives_all else RESTRICTIONS, derived, sources)
    return lost


def _words(command: str) -> list[str]:
    """Codex compares the words that the shell would pass, without their quotes."""
    try:
        return shlex.split(command)
    except ValueError:
        return command.split()


def _declared(ctx: api.Context, target: api.Target) -> tuple[list[api.Json], str]:
    if inline := ctx.option(target, "exec-policies"):
        return inline, ctx.manifest.file
    named = ctx.project.included.get(ctx.option(target, "exec-policies-file", ""))
    asset = named or ctx.project.overlays.get("codex.exec-policies.yaml")
    if asset is None:
        return [], ""
    if not isinstance(api.parse_yaml(api.read_text(asset.data, asset.file), asset.file).value, list | None):
        raise api.bad_input("expected a list of policies", "start each with `- pattern:`", asset.file, 1)
    return api.option_from_file(target, "exec-policies", asset) or [], asset.file


def _write(ctx: api.Context, target: api.Target, at: api.At, policies: list[api.Json], sources: list[str]) -> None:
    calls = []
    for policy in policies:
        given = [key for key in ("pattern", "decision", "justification", "match") if policy.get(key)]
        arguments = "".join(f"    {key} = {json.dumps(policy[key], ensure_ascii=False)},\n" for key in given)
        calls.append(f"prefix_rule(\n{arguments})\n")
    if calls:
        content = ctx.header([target], "# {}\n\n") + "\n".join(calls)
        ctx.file([target], str(ctx.path(target, at)), content, "settings", sources)
