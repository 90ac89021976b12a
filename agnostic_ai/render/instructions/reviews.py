"""Guidance for a harness's code reviewer. It never loads in an ordinary session."""

from __future__ import annotations

from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Reviews, Target
from agnostic_ai.native.generated_text import review_pointer
from agnostic_ai.render.body import body_for
from agnostic_ai.render.instructions.entry_files import EntryFiles
from agnostic_ai.render.instructions.pointers import file_to_read, write_copy
from agnostic_ai.source.checks import scope_of


def add_reviews(files: EntryFiles) -> None:
    ctx = files.ctx
    for target in ctx.targets:
        path = target.reviews and ctx.named_path(target, target.reviews.at, "review-file")
        specs = ctx.specs("reviews", target)
        if not target.reviews or not path:
            for spec in specs:
                ctx.unsupported(target, spec)
        elif not specs:
            continue
        elif not target.reviews.write and _is_instruction_file(files, ctx.real(path)):
            _point(files, target, target.reviews, ctx.real(path), specs)
        else:
            _write_whole(files, target, target.reviews, path, specs)


def _is_instruction_file(files: EntryFiles, path: str) -> bool:
    return any(path in placement.loads for placement in files.placements)


def _scope(spec: Spec, target: Target) -> str:
    return scope_of(spec, spec.fields_for(target.name))


def _point(files: EntryFiles, target: Target, reviews: Reviews, path: str, specs: list[Spec]) -> None:
    """The reviewer reads the file that every session loads, so that file only says where the guidance is."""
    ctx, lines = files.ctx, []
    for spec in specs:
        lines.append(review_pointer(_scope(spec, target), file_to_read(ctx, spec, [target])))
        write_copy(ctx, spec, [target])
        ctx.note(target, spec, f"every session loads {path}, so that file only tells a reviewer where the text is")
    text = "\n\n".join(filter(None, [reviews.heading, "\n".join(lines)]))
    _append(files, target, path, text, specs)


def _write_whole(files: EntryFiles, target: Target, reviews: Reviews, path: str, specs: list[Spec]) -> None:
    ctx = files.ctx
    by_scope: dict[str, list[Spec]] = {}
    for spec in specs:
        by_scope.setdefault(_scope(spec, target), []).append(spec)
    texts = {scope: "\n\n".join(body_for(ctx, spec, [target]) for spec in group) for scope, group in by_scope.items()}
    if reviews.write:
        reviews.write(ctx, target, texts, [spec.file for spec in specs])
        return
    for scope, group in by_scope.items():
        text = "\n\n".join(filter(None, [reviews.heading, texts[scope]]))
        _append(files, target, ctx.real(f"{scope}/{path}" if scope else path), text, group)


def _append(files: EntryFiles, target: Target, path: str, text: str, specs: list[Spec]) -> None:
    if path not in files.texts:
        files.kinds[path] = "reviews"
    files.put(path, text, [target], [spec.file for spec in specs])
