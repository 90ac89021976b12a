"""Writes instructions and rules to the places that placement picked."""

from __future__ import annotations

import posixpath

from agnostic_ai.model.context import Context
from agnostic_ai.model.target import Target
from agnostic_ai.render.instructions import hiding, notes
from agnostic_ai.render.instructions.entry_files import EntryFiles, import_line, rebased
from agnostic_ai.render.instructions.entry_text import compose, joined
from agnostic_ai.render.instructions.loading import add_start_hook, list_file, load_live_files
from agnostic_ai.render.instructions.placement import Placement, place
from agnostic_ai.render.instructions.reviews import add_reviews
from agnostic_ai.render.instructions.rule_files import write_rest


def render_instructions(ctx: Context) -> None:
    def reads_same(target: Target, group: list[Target]) -> bool:
        return compose(ctx, [target], False, False) == compose(ctx, group, False, False)

    placements = place(ctx, reads_same)
    files = EntryFiles(ctx, placements)
    for text_file in dict.fromkeys(placement.text_file for placement in placements):
        _write_group(files, text_file, [placement for placement in placements if placement.text_file == text_file])
    text_files = {path: "\n\n".join(texts) for path, texts in files.texts.items()}
    for placement in placements:
        load_live_files(files, placement)
        _bridge(files, placement)
        if placement.spec.listed and placement.own in text_files:
            list_file(ctx, placement.target, placement.own, ctx.manifest.file)
    add_reviews(files)
    for placement in placements:
        hiding.keep_from_fallback(files, placement)
    for placement in placements:
        hiding.carry_hidden(files, placement)
        hiding.carry_hidden_below(files, placement)
        if placement.text_file in text_files:
            hiding.follow_replacement(files, placement, text_files[placement.text_file])
    files.write()
    for target in ctx.targets:
        write_rest(ctx, target, files.delivered)
    for placement in placements:
        notes.check_placement(ctx, placement, text_files)
        if ctx.is_global and placement.spec.injected and placement.own in text_files:
            add_start_hook(ctx, placement.target, ["--file", placement.own])


def _write_group(files: EntryFiles, text_file: str, placements: list[Placement]) -> None:
    ctx, readers = files.ctx, [placement.target for placement in placements]
    parts = compose(ctx, readers, text_file not in ctx.survey.committed, True)
    deciders = [placement for placement in placements if placement.target in ctx.deciders(readers)]
    name = _nested_name(ctx, next((placement for placement in deciders if placement.own == text_file), None))
    pointers = ""
    if any(placement.spec.nested == "start" and not placement.target.rules for placement in deciders):
        lines = (f"- Before working in `{folder}/`, read `{folder}/{name}`." for folder in sorted(parts) if folder)
        pointers = "\n".join(lines)
    for folder, inside in sorted(parts.items()):
        path = ctx.real(f"{folder}/{name}") if folder else text_file
        if text := rebased(joined(inside, "" if folder else pointers), "" if folder or ctx.is_global else path):
            reached = [
                placement.target
                for placement in placements
                if not folder or _reach_nested(files, placement, folder, name)
            ]
            files.put(path, text, reached, [part.spec.file for part in inside])
            files.parts[path] = inside
            files.record(inside, reached, path, folder)


def _nested_name(ctx: Context, placement: Placement | None) -> str:
    if placement is None or placement.text_file == ctx.real("AGENTS.md"):
        return "AGENTS.md"
    return posixpath.basename(placement.spec.at.project or "")


def _reach_nested(files: EntryFiles, placement: Placement, folder: str, name: str) -> bool:
    """Whether the target loads this subfolder's file, by itself or through an import beside it."""
    if placement.spec.imports_shared and (own := posixpath.basename(placement.spec.at.project or "")) != name:
        if files.ctx.real(f"{folder}/{own}") != files.ctx.real(f"{folder}/{name}"):
            files.put(f"{folder}/{own}", f"@{name}", [placement.target], [])
        return True
    names = {placement.spec.at.project, *(at.project for at in placement.spec.also_reads)}
    return name in names and (placement.spec.nested == "lazy" or not placement.target.rules)


def _bridge(files: EntryFiles, placement: Placement) -> None:
    """Import the shared file, unless the user's own text or a link does."""
    if placement.own == placement.text_file or placement.text_file not in files.texts:
        return
    if placement.text_file not in placement.loads or placement.text_file == placement.hidden:
        files.put(placement.own, import_line(placement.own, placement.text_file), [placement.target], [], first=True)
