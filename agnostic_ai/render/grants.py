"""Grants each harness the least that the builtins need. Saving a fact is never among it."""

from __future__ import annotations

from agnostic_ai.formats.address import member
from agnostic_ai.model.capabilities import Capability
from agnostic_ai.model.context import Context
from agnostic_ai.model.grants import GRANTS, Needs
from agnostic_ai.model.patterns import may_overlap
from agnostic_ai.model.spec import BUILTIN, Spec
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import Permission
from agnostic_ai.render.permissions import rules_for

OUTBOX_HOOK = "agnostic-ai hook outbox"
_RECALL = ("memory search", "memory show")
_RESUME = ("handoff resume", "handoff board", "handoff list", "switch --print", "switch --list", "memory show")
_COMMANDS = {
    "memory": (*_RECALL, "memory list", "memory related", "memory path", "memory lint", "memory health"),
    "vault": (*_RECALL, "vault path", "vault links", "vault index"),
    "handoff": (*_RESUME, "handoff write", "handoff done", "memory search"),
    "handoff-hook": _RESUME,
    "archive": ("memory search", "archive list", "archive show"),
    "workflow": ("gate pass", "gate reset", "gate status"),
}
_WHOLE_COMMANDS = {"memory": ("memory review",)}


def needs_of(ctx: Context, target: Target) -> Needs | None:
    """None if grants are off, or no builtin needs one. A command that the source restricts is left out."""
    wanted = sorted({words for name in ctx.manifest.builtins for words in _COMMANDS.get(name, ())})
    if not wanted or not ctx.manifest.get(GRANTS, default=True):
        return None
    restrictions = [rule for rule in rules_for(ctx, target) if rule.restricts]
    whole = [words for name in ctx.manifest.builtins for words in _WHOLE_COMMANDS.get(name, ())]
    skills = [spec.name for spec in ctx.specs("skills", target) if spec.layer == BUILTIN]
    if any(rule.capability.tool == "Skill" for rule in restrictions):
        skills = []
    commands = _unrestricted(wanted, restrictions)
    return Needs(commands, _unrestricted(whole, restrictions), skills, restrictions=restrictions)


def _unrestricted(wanted: list[str], restrictions: list[Permission]) -> list[str]:
    commands = []
    for words in wanted:
        call = Capability("Bash", f"agnostic-ai {words}:*")
        if not any(may_overlap(call, rule.capability) for rule in restrictions):
            commands.append(f"agnostic-ai {words}")
    return commands


def render_grants(ctx: Context) -> None:
    """Write the grants that are the same on every machine. Sync adds the personal ones."""
    for target in ctx.targets:
        needs = needs_of(ctx, target)
        if needs is None or target.grants is None or not _may_change_settings(ctx, target):
            continue
        if target.grants.is_sandboxed:
            ctx.added_hooks.append(_outbox_hook(ctx, target))
        path = target.settings and ctx.path(target, target.settings.at)
        if path and target.grants.write and not target.grants.is_personal:
            target.grants.write(ctx, target, path, needs)


def _may_change_settings(ctx: Context, target: Target) -> bool:
    """The team's files take a grant only if a builtin's hook is written in them anyway."""
    return ctx.is_global or any(spec.layer == BUILTIN for spec in ctx.specs("hooks", target))


def _outbox_hook(ctx: Context, target: Target) -> Spec:
    fields = {"on": "after-tool", "match": ["shell"], "command": [OUTBOX_HOOK], "timeout": 30, "target": [target.name]}
    return Spec("hooks", "outbox", ctx.manifest.file, BUILTIN, fields)


def claude_grants(ctx: Context, target: Target, path: str, needs: Needs) -> None:
    """A rule that asks or denies beats these, wherever the user has it."""
    rules = [f"Bash({command}:*)" for command in needs.commands]
    rules += [f"Bash({command})" for command in needs.whole_commands]
    for folder in needs.folders:
        if folder.startswith("~/"):
            rules.append(f"Read({folder}/**)")
        else:
            rules.append(f"Read(//{folder.lstrip('/')}/**)")
    for rule in rules:
        ctx.entry(target, path, ("permissions", "allow", member(rule)), rule, GRANTS, ctx.manifest.file)
