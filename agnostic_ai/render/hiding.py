"""One instruction file can hide another from a harness. Neither the user's text nor ours may go missing that way."""

from __future__ import annotations

import posixpath

from agnostic_ai.render.entry_files import EntryFiles, import_line, rebased
from agnostic_ai.render.loading import list_file
from agnostic_ai.render.outputs import CONFLICT, WARNING
from agnostic_ai.render.placement import Seat


def keep_from_fallback(files: EntryFiles, seat: Seat) -> None:
    """With no file of its own, it would load another harness's beside its rule files."""
    ctx, target = files.ctx, seat.target
    if not target.rules or _hider(files, seat) or seat.native & ctx.survey.hand_written.keys():
        return
    fallbacks = set(ctx.paths(target, seat.spec.fallbacks)) - seat.native
    if any(posixpath.basename(path) in fallbacks for path in files.texts):
        folder = ctx.named_path(target, target.rules.at, "rules-dir")
        files.put(seat.own, f"This project's rules load from `{folder}/`.", [target], [])


def carry_hidden(files: EntryFiles, seat: Seat) -> None:
    """Keep loading the user's file that a new file of ours hides."""
    ctx, hider = files.ctx, _hider(files, seat)
    if seat.hidden is None or hider is None or _replacement(files, seat):
        return
    if seat.spec.imports:
        files.put(hider, import_line(hider, seat.hidden), [seat.target], [], first=True)
    elif not list_file(ctx, seat.target, seat.hidden, ctx.manifest.file):
        message = f"a new {hider} would hide your {seat.hidden} from it; `agnostic-ai import` moves that text over"
        ctx.note(seat.target, None, message, level=CONFLICT)


def carry_hidden_below(files: EntryFiles, seat: Seat) -> None:
    """A file at the root hides the fallbacks in every subfolder as well."""
    ctx, written = files.ctx, files.ctx.survey.hand_written
    if not seat.spec.imports or not _hider(files, seat) or ctx.is_global:
        return
    names = {at.project for at in seat.spec.fallbacks}
    for path in written:
        folder, name = posixpath.split(path)
        if not folder or name not in names or ctx.real(f"{folder}/{seat.spec.at.project}") in written:
            continue
        bridge = f"{folder}/{seat.own if seat.own in seat.spec.alternatives else seat.spec.at.project}"
        files.put(bridge, import_line(bridge, path), [seat.target], [])
        files.record(files.parts.get(path, []), [seat.target], path, folder)


def follow_replacement(files: EntryFiles, seat: Seat, text: str) -> None:
    """The user's file is loaded in place of ours, so the text goes there as well, unless it would arrive twice."""
    path = _replacement(files, seat)
    if path is None or path == seat.holder:
        return
    others = [peer.target.title for peer in files.peers(seat) if path in (*peer.loads, *peer.spec.may_read)]
    if seat.spec.joins_replacement and not others:
        files.put(path, rebased(text, path), [seat.target], files.sources[seat.holder])
        return
    message = f"loads {path} in place of {seat.own}, so nothing arrives; move its text to the source"
    files.ctx.note(seat.target, None, message, level=WARNING)


def _replacement(files: EntryFiles, seat: Seat) -> str | None:
    places = files.ctx.paths(seat.target, seat.spec.replaced_by)
    return next((path for path in places if path in files.ctx.survey.hand_written), None)


def _hider(files: EntryFiles, seat: Seat) -> str | None:
    """The new file that ends the target's use of its fallbacks, if there is one."""
    if seat.native & files.ctx.survey.hand_written.keys():
        return None
    return next((path for path in (seat.own, *sorted(seat.native)) if path in files.texts), None)
