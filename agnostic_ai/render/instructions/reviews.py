"""Guidance for a harness's code reviewer."""

from __future__ import annotations

from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Target
from agnostic_ai.render.body import body_for
from agnostic_ai.render.instructions.entry_files import EntryFiles
from agnostic_ai.source.checks import scope_of


def add_reviews(files: EntryFiles) -> None:
    ctx = files.ctx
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
                _append(files, target, ctx.real(f"{scope}/{path}" if scope else path), text, group)
        elif specs:
            target.reviews.write(ctx, target, texts, [spec.file for spec in specs])


def _append(files: EntryFiles, target: Target, path: str, text: str, specs: list[Spec]) -> None:
    """The file may be one that harnesses load as their instructions."""
    if path not in files.texts:
        files.kinds[path] = "reviews"
    files.put(path, text, [target], [spec.file for spec in specs])
    loaders = [placement.target for placement in files.placements if path in placement.loads]
    for reader in (*files.readers[path], *loaders):
        for spec in specs if reader is not target else ():
            files.ctx.note_leak(reader, spec, path)
