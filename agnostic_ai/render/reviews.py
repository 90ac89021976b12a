"""Guidance for a harness's code reviewer."""

from __future__ import annotations

from agnostic_ai.render.body import body_for
from agnostic_ai.render.context import Context
from agnostic_ai.render.outputs import BLOCK
from agnostic_ai.render.target import Target
from agnostic_ai.source.checks import scope_of
from agnostic_ai.source.model import Spec


def render_reviews(ctx: Context) -> None:
    for target in ctx.targets:
        path = target.reviews and ctx.named_path(target, target.reviews.at, "review-file")
        specs = ctx.specs("reviews", target)
        if not target.reviews or not path:
            for spec in specs:
                ctx.unsupported(target, spec)
            continue
        by_scope: dict[str, list[Spec]] = {}
        for spec in specs:
            by_scope.setdefault(scope_of(spec, spec.fields_for(target.name)), []).append(spec)
        texts = {scope: "\n\n".join(body_for(ctx, s, [target]) for s in group) for scope, group in by_scope.items()}
        if not target.reviews.write:
            for scope, group in by_scope.items():
                text = "\n\n".join(filter(None, (target.reviews.heading, texts[scope])))
                _append(ctx, target, ctx.real(f"{scope}/{path}" if scope else path), text, group)
        elif specs:
            target.reviews.write(ctx, target, texts, [spec.file for spec in specs])


def _append(ctx: Context, target: Target, path: str, text: str, specs: list[Spec]) -> None:
    earlier = ctx.outputs.pop((path, BLOCK), None)
    readers = [other for other in ctx.targets if other is target or (earlier and other.name in earlier.targets)]
    lead = f"{earlier.value}\n\n" if earlier else ctx.header(readers)
    sources = [*(earlier.specs if earlier else ()), *(spec.file for spec in specs)]
    ctx.block(readers, path, lead + text, earlier.kind if earlier else "reviews", sources)
    for reader in readers:
        if reader is not target:
            ctx.note_leak(reader, specs[0], path)
