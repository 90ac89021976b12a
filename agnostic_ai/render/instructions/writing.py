"""Writes instructions and rules to the places that placement picked."""

from __future__ import annotations

import posixpath

from agnostic_ai.formats.markdown.imports import import_line, rebased
from agnostic_ai.model.context import Context
from agnostic_ai.model.target import SHARED_FILE, Target
from agnostic_ai.native.generated_text import folder_pointer
from agnostic_ai.render.body import body_for
from agnostic_ai.render.instructions import hiding, notes
from agnostic_ai.render.instructions.entry_files import EntryFiles
from agnostic_ai.render.instructions.entry_text import Part, compose, joined
from agnostic_ai.render.instructions.file_names import chosen_names
from agnostic_ai.render.instructions.kept_places import as_kept_text, instruction_readers, kept_instruction_files
from agnostic_ai.render.instructions.loading import add_start_hook, list_file, load_live_files
from agnostic_ai.render.instructions.placement import Placement, place
from agnostic_ai.render.instructions.pointers import write_copy
from agnostic_ai.render.instructions.reviews import add_reviews
from agnostic_ai.render.instructions.rule_files import write_rest
from agnostic_ai.render.instructions.rules import read_rule


def render_instructions(ctx: Context) -> None:
    placements = place(ctx)
    files = EntryFiles(ctx, placements)
    for text_file in dict.fromkeys(placement.text_file for placement in placements):
        _write_group(files, text_file, [placement for placement in placements if placement.text_file == text_file])
    text_files = {path: "\n\n".join(texts) for path, texts in files.texts.items()}
    _write_kept_rules(files)
    add_reviews(files)
    for placement in placements:
        _write_copies(files, placement)
    for placement in placements:
        load_live_files(files, placement)
        _bridge(files, placement)
        if placement.instructions.listed and placement.own in text_files:
            list_file(ctx, placement.target, placement.own, ctx.manifest.file)
    hiding.mend_hiding(files, text_files)
    files.write()
    for target in ctx.targets:
        write_rest(ctx, target, files.delivered)
    for placement in placements:
        notes.check_placement(ctx, placement, placements, text_files)
        if ctx.is_global and placement.instructions.injected and placement.own in text_files:
            add_start_hook(ctx, placement.target, placement.own)


def _write_group(files: EntryFiles, text_file: str, placements: list[Placement]) -> None:
    """Fill the file that these targets share, and its namesakes in subfolders."""
    ctx, readers = files.ctx, [placement.target for placement in placements]
    parts = compose(ctx, readers, with_personal=text_file not in ctx.survey.committed, report=True)
    deciders = [placement for placement in placements if placement.target in ctx.deciders(readers)]
    name = _nested_name(ctx, next((placement for placement in deciders if placement.own == text_file), None))
    root = parts.pop("")

    pointers = _folder_pointers(ctx, deciders, {folder: f"{folder}/{name}" for folder in parts})
    if text := joined(root, pointers):
        _put_parts(files, text_file, text if ctx.is_global else rebased(text, text_file), root, readers, "")
    for part in root:
        if part.is_pointer:
            write_copy(ctx, part.spec, readers)
    for folder, inside in sorted(parts.items()):
        reached = [placement.target for placement in placements if _reach_nested(files, placement, folder, name)]
        _put_parts(files, ctx.real(f"{folder}/{name}"), joined(inside), inside, reached, folder)


def _put_parts(files: EntryFiles, path: str, text: str, parts: list[Part], reached: list[Target], folder: str) -> None:
    files.put(path, text, reached, [part.spec.file for part in parts])
    files.parts[path] = parts
    files.record(parts, reached, path, folder)


def _folder_pointers(ctx: Context, placements: list[Placement], nested: dict[str, str]) -> list[str]:
    """Lines for the harnesses that load a subfolder's file only when they are started there."""
    needy = [p.target for p in placements if p.instructions.nested == "start" and not p.target.rules]
    if not needy:
        return []
    nested = dict(nested)
    for spec in ctx.specs("rules"):
        for path, readers in instruction_readers(ctx, spec).items():
            # A harness that had the file before import needs no new line for it.
            is_new = any(target in readers and not kept_instruction_files(ctx, spec, target) for target in needy)
            if is_new:
                nested.setdefault(read_rule(spec, "").scope, path)
    return [folder_pointer(folder, path) for folder, path in sorted(nested.items())]


def _nested_name(ctx: Context, placement: Placement | None) -> str:
    if placement is None or placement.text_file == ctx.real(SHARED_FILE):
        return SHARED_FILE
    return posixpath.basename(placement.instructions.at.project or "")


def _reach_nested(files: EntryFiles, placement: Placement, folder: str, name: str) -> bool:
    """Whether the target loads this subfolder's file, by itself or through an import beside it."""
    instructions = placement.instructions
    own = posixpath.basename(instructions.at.project or "")
    if name in chosen_names(files.ctx, placement.target):
        return True
    if instructions.imports_shared and own != name:
        if files.ctx.real(f"{folder}/{own}") != files.ctx.real(f"{folder}/{name}"):
            files.put(f"{folder}/{own}", f"@{name}", [placement.target], [])
        return True
    names = {at.project for at in instructions.own_and_borrowed}
    return name in names and (instructions.nested == "lazy" or not placement.target.rules)


def _write_kept_rules(files: EntryFiles) -> None:
    """A rule that was an instruction file stands there as it was written, with no title and no header."""
    ctx = files.ctx
    for spec in reversed(ctx.specs("rules")):
        for path, readers in instruction_readers(ctx, spec).items():
            if spec.is_personal and path in ctx.survey.committed:
                continue
            if body := body_for(ctx, spec, readers):
                files.put(path, as_kept_text(spec, body, path), readers, [spec.file], first=True)
                files.headerless.add(path)
                for target in readers:
                    notes.check_kept_file(ctx, spec, target, path)
                files.delivered.update((target.name, spec.kind, spec.name) for target in readers)


def _write_copies(files: EntryFiles, placement: Placement) -> None:
    source = placement.text_file
    if source not in files.texts:
        return
    text = "\n\n".join(files.texts[source])
    for path in placement.copies:
        files.put(path, text if "/" in source else rebased(text, path), [placement.target], files.sources[source])


def _bridge(files: EntryFiles, placement: Placement) -> None:
    """Import the shared file, unless a copy, a link or the user's own text brings it in."""
    if placement.own in (placement.text_file, *placement.copies) or placement.text_file not in files.texts:
        return
    if placement.text_file not in placement.loads or placement.text_file == placement.hidden:
        files.put(placement.own, import_line(placement.own, placement.text_file), [placement.target], [], first=True)
