"""The text that a group of targets shares in one instruction file and its copies in subfolders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import INSTRUCTIONS, PROJECT, Spec
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import Rule
from agnostic_ai.render.body import body_for
from agnostic_ai.render.instructions.rules import read_rule, section


class Part(NamedTuple):
    spec: Spec
    text: str
    rule: Rule | None = None
    is_pointer: bool = False  # says where the rule is, in place of its text


def rules_folder(ctx: Context, target: Target, rule: Rule) -> str | None:
    """The target's own folder for this rule. At user level, always-on rules stay with the instructions."""
    if target.rules is None or (
        ctx.is_global and not rule.globs and target.instructions and target.instructions.at.user
    ):
        return None
    return ctx.path(target, target.rules.at, "rules-dir")


def compose(ctx: Context, readers: Sequence[Target], with_personal: bool, report: bool) -> dict[str, list[Part]]:
    """The parts by folder; the root is ''. A rule is inlined only if a reader has no other place for it."""
    deciders = ctx.deciders(readers)
    parts: dict[str, list[Part]] = {"": []}
    for spec in ctx.specs(INSTRUCTIONS) + ctx.specs("rules"):
        if spec.is_personal and not with_personal:
            continue
        if spec.kind == INSTRUCTIONS:
            if text := body_for(ctx, spec, readers, report):
                parts[""].append(Part(spec, text))
            continue
        views = [(target, read_rule(spec, target.name)) for target in deciders if spec.reaches(target.name)]
        needy = [(target, rule) for target, rule in views if not rules_folder(ctx, target, rule)]
        if not needy or not (text := body_for(ctx, spec, readers, report)):
            continue
        rule = needy[0][1]
        folders = _folders(ctx, rule, [target for target, _ in needy])
        if rule.globs and not folders and _points(ctx, spec):
            pointer = section(spec.name, rule, f"Read `{spec.file}` before you work on such a file.", True)
            parts[""].append(Part(spec, pointer, rule, is_pointer=True))
            continue
        for folder in folders or [""]:
            parts.setdefault(folder, []).append(Part(spec, section(spec.name, rule, text, not folders), rule))
    return parts


def joined(parts: Sequence[Part], pointers: str = "") -> str:
    shared = [part.text for part in parts if not part.rule and not part.spec.is_personal]
    personal = [part.text for part in parts if not part.rule and part.spec.is_personal]
    rules = [*filter(None, [pointers]), *(part.text for part in parts if part.rule)]
    return "\n\n".join([*shared, *(["## Rules", *rules] if rules else []), *personal])


def _points(ctx: Context, spec: Spec) -> bool:
    """Only a project's own spec is sure to be in every clone."""
    return bool(ctx.manifest.get("sync", "glob-rules") == "pointer" and spec.layer == PROJECT)


def _folders(ctx: Context, rule: Rule, targets: list[Target]) -> list[str]:
    if ctx.is_global or not all(target.instructions and target.instructions.nested for target in targets):
        return []
    return rule.folders(all(ctx.option(target, "nested-glob-rules", True) for target in targets))
