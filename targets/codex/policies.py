"""Codex's command rules: `prefix_rule` calls in a Starlark file."""

import json

from agnostic_ai import plugin as api

# Codex appends the user's own approvals to the default file in its home, so ours has another name there.
RULES = api.At(".codex/rules/default.rules", "rules/agnostic-ai.rules")
DECISIONS = {"allow": "allow", "ask": "prompt", "deny": "forbidden"}


def write_declared(ctx: api.Context, target: api.Target) -> None:
    policies, source = _declared(ctx, target)
    _write(ctx, target, policies, [source])


def write_derived(ctx: api.Context, target: api.Target, permissions: list[api.Permission]) -> list[api.Permission]:
    """An allow rule lets a command out of the sandbox, so permissions become rules only on request."""
    declared, _ = _declared(ctx, target)
    derives = not declared and ctx.option(target, "exec-policies-from-permissions")
    derived, lost = [], []
    for rule in permissions:
        words = (rule.capability.command_prefix or "").split()
        if words and derives:
            derived.append({"pattern": words, "decision": DECISIONS[rule.decision]})
        elif not any((own["pattern"], own["decision"]) == (words, DECISIONS[rule.decision]) for own in declared):
            lost.append(rule)
    _write(ctx, target, derived, list(dict.fromkeys(rule.spec.file for rule in permissions)))
    return lost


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


def _write(ctx: api.Context, target: api.Target, policies: list[api.Json], sources: list[str]) -> None:
    calls = []
    for policy in policies:
        given = [key for key in ("pattern", "decision", "justification", "match") if policy.get(key)]
        arguments = "".join(f"    {key} = {json.dumps(policy[key], ensure_ascii=False)},\n" for key in given)
        calls.append(f"prefix_rule(\n{arguments})\n")
    if calls:
        content = ctx.header([target], "# {}\n\n") + "\n".join(calls)
        ctx.file([target], str(ctx.path(target, RULES)), content, "settings", sources)
