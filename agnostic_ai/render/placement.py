"""Picks the instruction file of each target so that, as a set, each loads the text once."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from agnostic_ai.render.context import Context
from agnostic_ai.render.target import Instructions, Target

SHARED_FILE = "AGENTS.md"


class Seat(NamedTuple):
    """One target's instruction files."""

    target: Target
    spec: Instructions
    own: str  # the file that it loads by itself
    holder: str  # the file with its text: `own`, or the shared file that `own` imports
    native: frozenset[str]  # the files that count as its own
    loads: frozenset[str]  # every root file that it loads, ours or not
    hidden: str | None  # the user's file that `own` would hide from it


def place(ctx: Context, reads_same: Callable[[Target, list[Target]], bool]) -> list[Seat]:
    """`reads_same` tells whether a target's text equals that of a group of targets."""
    seats = [seat for target in ctx.targets if (seat := _first_choice(ctx, target))]
    if ctx.is_global:
        return seats
    team = _settle(ctx, [seat for seat in seats if ctx.in_team(seat.target)], [], reads_same)
    return team + _settle(ctx, [seat for seat in seats if not ctx.in_team(seat.target)], team, reads_same)


def imported_by_hand(ctx: Context, path: str) -> set[str]:
    found = re.findall(r"(?<!\S)@(\S+\.md)\b", ctx.survey.hand_written.get(path, ""))
    return {ctx.real(posixpath.normpath(posixpath.join(posixpath.dirname(path), name))) for name in found}


def _first_choice(ctx: Context, target: Target) -> Seat | None:
    spec = target.instructions
    own = spec and ctx.path(target, spec.at, "file")
    if not spec or not own:
        return None
    native = {own, *ctx.paths(target, (spec.at,)), *_alternatives(ctx, spec)}
    loads = native | set(ctx.paths(target, spec.also_reads))
    if spec.imports:
        loads = loads.union(*(imported_by_hand(ctx, path) for path in native))
    written = ctx.survey.hand_written
    hidden = None
    if not native & written.keys():
        hidden = next((path for path in ctx.paths(target, spec.fallbacks) if path in written), None)
    return Seat(target, spec, own, own, frozenset(native), frozenset(loads | {hidden} if hidden else loads), hidden)


def _alternatives(ctx: Context, spec: Instructions) -> list[str]:
    return [] if ctx.is_global else [ctx.real(path) for path in spec.alternatives]


def _settle(
    ctx: Context, seats: list[Seat], fixed: list[Seat], reads_same: Callable[[Target, list[Target]], bool]
) -> list[Seat]:
    shared = ctx.real(SHARED_FILE)

    def overheard(seat: Seat, path: str) -> bool:
        return any(path in other.loads for other in seats + fixed if other.target is not seat.target)

    def is_free(seat: Seat) -> bool:
        return not ctx.option(seat.target, "file")

    must_import = [seat for seat in seats if seat.spec.imports_shared and overheard(seat, seat.own)]
    is_shared_used = bool(must_import) or any(seat.holder == shared for seat in seats + fixed)

    settled = []
    for seat in seats:
        if is_free(seat) and seat.own != shared:
            options = [seat.own, *_alternatives(ctx, seat.spec)]
            seat = seat._replace(own=next((path for path in options if not overheard(seat, path)), seat.own))
        if is_shared_used and (seat in must_import or shared in seat.loads) and (is_free(seat) or seat.spec.imports):
            seat = seat._replace(holder=shared, own=seat.own if seat.spec.imports else shared)
        else:
            seat = seat._replace(holder=seat.own)
        settled.append(seat)

    group = [seat.target for seat in settled + fixed if seat.holder == shared]
    return [
        seat._replace(holder=shared)
        if seat.spec.imports_shared and seat.holder != shared and group and reads_same(seat.target, group)
        else seat
        for seat in settled
    ]
