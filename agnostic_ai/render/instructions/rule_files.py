"""Text that no shared instruction file carries: native rule files, and personal text."""

from __future__ import annotations

from collections.abc import Container

from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import PERSONAL_CONTEXT, WARNING
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.model.target import Target
from agnostic_ai.render.body import body_for
from agnostic_ai.render.fields import with_native
from agnostic_ai.render.instructions.entry_files import rebased
from agnostic_ai.render.instructions.entry_text import Part, rules_folder
from agnostic_ai.render.instructions.loading import add_start_hook, list_file
from agnostic_ai.render.instructions.rules import RULE_FIELDS, read_rule, section


def write_rest(ctx: Context, target: Target, delivered: Container[tuple[str, str, str]]) -> None:
    """What no instruction file carries goes to the target's rules folder, or else reaches it privately."""
    personal = []
    for spec in ctx.specs(INSTRUCTIONS, target) + ctx.specs("rules", target):
        if (target.name, spec.kind, spec.name) in delivered or not (body := body_for(ctx, spec, [target])):
            continue
        rule = read_rule(spec, target.name)
        if folder := rules_folder(ctx, target, rule):
            _write_rule(ctx, target, spec, folder, body)
        elif spec.is_personal and not ctx.is_global:
            personal.append(Part(spec, body if spec.kind == INSTRUCTIONS else section(spec.name, rule, body, True)))
        else:
            ctx.unsupported(target, spec)
    if personal:
        _write_personal(ctx, target, personal)


def _write_rule(ctx: Context, target: Target, spec: Spec, folder: str, body: str) -> None:
    assert target.rules
    rule = read_rule(spec, target.name)
    fields = target.rules.frontmatter(rule)
    if rule.on_request and fields == target.rules.frontmatter(rule._replace(on_request=False)):
        ctx.note(target, spec, "always loaded: it has no rules on request", "alwaysApply")
    for peer in ctx.peers(target):
        fields |= peer.rules.hidden_by.get(folder, {}) if peer.rules else {}
    unknown = {key: value for key, value in spec.shared_fields().items() if key not in RULE_FIELDS}
    own = {key: value for key, value in with_native(unknown, spec, target).items() if key not in RULE_FIELDS}
    fields = {key: value for key, value in (fields | own).items() if value is not None}
    if target.rules.cap and (size := len(body.encode())) > target.rules.cap:
        ctx.note(target, spec, f"{size:,} bytes, and it cuts a rule at {target.rules.cap:,}", "size", WARNING)
    path = f"{folder}/{spec.name}{target.rules.suffix}"
    if target.instructions and target.instructions.imports and not ctx.is_global:
        body = rebased(body, path)
    ctx.file([target], path, markdown(fields, ctx.header([target]) + body), INSTRUCTIONS, [spec.file])


def _write_personal(ctx: Context, target: Target, parts: list[Part]) -> None:
    path, sources = PERSONAL_CONTEXT.format(target.name), [part.spec.file for part in parts]
    if not list_file(ctx, target, path, sources[0]):
        hooks = target.hooks
        if not (hooks and hooks.at.project and hooks.wire.known and "session-start" in hooks.events):
            for part in parts:
                ctx.unsupported(target, part.spec, "its instruction file is shared with the team")
            return
        if "memory" not in ctx.manifest.builtins:  # that builtin's start hook prints the file as well
            add_start_hook(ctx, target, [], sources[0])
    ctx.file([target], path, "\n\n".join(part.text for part in parts) + "\n", INSTRUCTIONS, sources)
