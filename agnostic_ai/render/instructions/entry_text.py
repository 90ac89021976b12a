"""The text that a group of targets shares in one instruction file and its copies in subfolders."""

from collections.abc import Sequence
from typing import NamedTuple

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import Rule
from agnostic_ai.native.generated_text import RULES_HEADING
from agnostic_ai.render.body import body_for
from agnostic_ai.render.instructions.kept_places import has_kept_rule_file, instruction_readers
from agnostic_ai.render.instructions.pointers import rule_pointer
from agnostic_ai.render.instructions.rules import rule_for, rules_folder, section


class Part(NamedTuple):
    spec: Spec
    text: str
    rule: Rule | None = None
    is_pointer: bool = False  # The text says when to read the rule, in place of the rule.


def compose(ctx: Context, readers: Sequence[Target], with_personal: bool, report: bool) -> dict[str, list[Part]]:
    """The parts by folder; the root is ''. A rule takes part only if a reader has no other place for it."""
    parts: dict[str, list[Part]] = {"": []}
    for spec in ctx.specs(INSTRUCTIONS) + ctx.specs("rules"):
        if spec.is_personal and not with_personal:
            continue
        if spec.kind == INSTRUCTIONS:
            if text := body_for(ctx, spec, readers, report):
                parts[""].append(Part(spec, text))
            continue
        needy = [target for target in ctx.deciders(readers) if needs_entry_file(ctx, spec, target)]
        if not needy or not (text := body_for(ctx, spec, _without_keepers(ctx, spec, readers), report)):
            continue
        rule = rule_for(ctx, spec, needy[0])
        if folders := _folders(ctx, spec, rule, needy):
            for folder in folders:
                parts.setdefault(folder, []).append(Part(spec, section(spec.name, rule, text, False), rule))
        elif not rule.is_manual:
            parts[""].append(root_part(ctx, spec, rule, text, readers))
    return parts


def _without_keepers(ctx: Context, spec: Spec, readers: Sequence[Target]) -> Sequence[Target]:
    """Text that is fenced for a harness with a kept file loads from there, under that file's own condition."""
    if "places" not in spec.fields:
        return readers
    return [target for target in readers if not has_kept_rule_file(ctx, spec, target)]


def needs_entry_file(ctx: Context, spec: Spec, target: Target) -> bool:
    """Whether the rule is meant for the target, which has neither a rule file nor a kept place for it."""
    if not spec.reaches(target.name) or rules_folder(ctx, target, rule_for(ctx, spec, target)):
        return False
    if "places" not in spec.fields:
        return True
    if has_kept_rule_file(ctx, spec, target):
        return False
    return not any(target in readers for readers in instruction_readers(ctx, spec).values())


def root_part(ctx: Context, spec: Spec, rule: Rule, body: str, readers: Sequence[Target]) -> Part:
    """The rule in a file that always loads. A condition stays one, unless the manifest asks for globs inline."""
    is_inline = bool(rule.globs) and ctx.manifest.get("sync", "glob-rules") == "inline"
    if rule.is_always or is_inline:
        return Part(spec, section(spec.name, rule, body, True), rule)
    return Part(spec, rule_pointer(ctx, spec, rule, readers), rule, is_pointer=True)


def joined(parts: Sequence[Part], folder_pointers: Sequence[str] = ()) -> str:
    shared = [part.text for part in parts if not part.rule and not part.spec.is_personal]
    personal = [part.text for part in parts if not part.rule and part.spec.is_personal]
    rules = [part.text for part in parts if part.rule and not part.is_pointer]
    if pointers := [*folder_pointers, *(part.text for part in parts if part.is_pointer)]:
        rules.insert(0, "\n".join(pointers))
    if rules:
        rules.insert(0, RULES_HEADING)
    return "\n\n".join([*shared, *rules, *personal])


def _folders(ctx: Context, spec: Spec, rule: Rule, targets: list[Target]) -> list[str]:
    """The subfolders whose instruction files can hold the rule. Empty if it must be named at the root."""
    if ctx.is_global or not all(target.instructions and target.instructions.nested for target in targets):
        return []
    # The harness that keeps its own file for the rule would load a subfolder's file as well.
    if any(ctx.kept_places(spec, target) for target in ctx.shared_targets):
        return []
    folders = rule.folders(all(ctx.option(target, "nested-glob-rules", True) for target in targets))
    if not ctx.survey.closed_folders.isdisjoint(folders):
        return []
    return folders
