"""Writes instructions and rules to the places that placement picked."""

from __future__ import annotations

import posixpath

from agnostic_ai.render import hiding, instruction_notes
from agnostic_ai.render.context import Context
from agnostic_ai.render.entry_files import EntryFiles, import_line, rebased
from agnostic_ai.render.entry_text import compose, joined
from agnostic_ai.render.loading import add_start_hook, list_file, load_live_files
from agnostic_ai.render.placement import Seat, place
from agnostic_ai.render.reviews import add_reviews
from agnostic_ai.render.rule_files import write_rest
from agnostic_ai.render.target import Target


def render_instructions(ctx: Context) -> None:
    def reads_same(target: Target, group: list[Target]) -> bool:
        return compose(ctx, [target], False, False) == compose(ctx, group, False, False)

    seats = place(ctx, reads_same)
    files = EntryFiles(ctx, seats)
    for holder in dict.fromkeys(seat.holder for seat in seats):
        _write_group(files, holder, [seat for seat in seats if seat.holder == holder])
    holders = {path: "\n\n".join(texts) for path, texts in files.texts.items()}
    for seat in seats:
        load_live_files(files, seat)
        _bridge(files, seat)
        if seat.spec.listed and seat.own in holders:
            list_file(ctx, seat.target, seat.own, ctx.manifest.file)
    add_reviews(files)
    for seat in seats:
        hiding.keep_from_fallback(files, seat)
    for seat in seats:
        hiding.carry_hidden(files, seat)
        hiding.carry_hidden_below(files, seat)
        if seat.holder in holders:
            hiding.follow_replacement(files, seat, holders[seat.holder])
    files.write()
    for target in ctx.targets:
        write_rest(ctx, target, files.delivered)
    for seat in seats:
        instruction_notes.check_seat(ctx, seat, holders)
        if ctx.is_global and seat.spec.injected and seat.own in holders:
            add_start_hook(ctx, seat.target, ["--file", seat.own])


def _write_group(files: EntryFiles, holder: str, seats: list[Seat]) -> None:
    ctx, readers = files.ctx, [seat.target for seat in seats]
    parts = compose(ctx, readers, holder not in ctx.survey.committed, True)
    deciders = [seat for seat in seats if seat.target in ctx.deciders(readers)]
    name = _nested_name(ctx, next((seat for seat in deciders if seat.own == holder), None))
    pointers = ""
    if any(seat.spec.nested == "start" and not seat.target.rules for seat in deciders):
        lines = (f"- Before working in `{folder}/`, read `{folder}/{name}`." for folder in sorted(parts) if folder)
        pointers = "\n".join(lines)
    for folder, inside in sorted(parts.items()):
        path = ctx.real(f"{folder}/{name}") if folder else holder
        if text := rebased(joined(inside, "" if folder else pointers), "" if folder or ctx.is_global else path):
            reached = [seat.target for seat in seats if not folder or _reach_nested(files, seat, folder, name)]
            files.put(path, text, reached, [part.spec.file for part in inside])
            files.parts[path] = inside
            files.record(inside, reached, path, folder)


def _nested_name(ctx: Context, seat: Seat | None) -> str:
    if seat is None or seat.holder == ctx.real("AGENTS.md"):
        return "AGENTS.md"
    return posixpath.basename(seat.spec.at.project or "")


def _reach_nested(files: EntryFiles, seat: Seat, folder: str, name: str) -> bool:
    """Whether the target loads this subfolder's file, by itself or through an import beside it."""
    if seat.spec.imports_shared and (own := posixpath.basename(seat.spec.at.project or "")) != name:
        if files.ctx.real(f"{folder}/{own}") != files.ctx.real(f"{folder}/{name}"):
            files.put(f"{folder}/{own}", f"@{name}", [seat.target], [])
        return True
    names = {seat.spec.at.project, *(at.project for at in seat.spec.also_reads)}
    return name in names and (seat.spec.nested == "lazy" or not seat.target.rules)


def _bridge(files: EntryFiles, seat: Seat) -> None:
    """Import the shared file, unless the user's own text or a link does."""
    if seat.own == seat.holder or seat.holder not in files.texts:
        return
    if seat.holder not in seat.loads or seat.holder == seat.hidden:
        files.put(seat.own, import_line(seat.own, seat.holder), [seat.target], [], first=True)
