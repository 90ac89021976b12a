"""Picks the instruction file of each target so that, as a set, each loads the text once."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from agnostic_ai.model.context import Context
from agnostic_ai.model.target import Instructions, Target

SHARED_FILE = "AGENTS.md"


class Placement(NamedTuple):
    """One target's instruction files."""

    target: Target
    spec: Instructions
    own: str  # the file that it loads by itself
    text_file: str  # the file with its text: `own`, or the shared file that `own` imports
    native: frozenset[str]  # the files that count as its own
    loads: frozenset[str]  # every root file that it loads, ours or not
    hidden: str | None  # the user's file that `own` would hide from it


def place(ctx: Context, reads_same: Callable[[Target, list[Target]], bool]) -> list[Placement]:
    """`reads_same` tells whether a target's text equals that of a group of targets."""
    placements = [placement for target in ctx.targets if (placement := _first_choice(ctx, target))]
    if ctx.is_global:
        return placements
    team = _settle(ctx, [placement for placement in placements if ctx.is_shared(placement.target)], [], reads_same)
    return team + _settle(
        ctx, [placement for placement in placements if not ctx.is_shared(placement.target)], team, reads_same
    )


def imported_by_hand(ctx: Context, path: str) -> set[str]:
    found = re.findall(r"(?<!\S)@(\S+\.md)\b", ctx.survey.hand_written.get(path, ""))
    return {ctx.real(posixpath.normpath(posixpath.join(posixpath.dirname(path), name))) for name in found}


def _first_choice(ctx: Context, target: Target) -> Placement | None:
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
    return Placement(
        target, spec, own, own, frozenset(native), frozenset(loads | {hidden} if hidden else loads), hidden
    )


def _alternatives(ctx: Context, spec: Instructions) -> list[str]:
    return [] if ctx.is_global else [ctx.real(path) for path in spec.alternatives]


def _settle(
    ctx: Context,
    placements: list[Placement],
    fixed: list[Placement],
    reads_same: Callable[[Target, list[Target]], bool],
) -> list[Placement]:
    shared = ctx.real(SHARED_FILE)

    def read_by_another(placement: Placement, path: str) -> bool:
        return any(path in other.loads for other in placements + fixed if other.target is not placement.target)

    def is_free(placement: Placement) -> bool:
        return not ctx.option(placement.target, "file")

    must_import = [
        placement
        for placement in placements
        if placement.spec.imports_shared and read_by_another(placement, placement.own)
    ]
    is_shared_used = bool(must_import) or any(placement.text_file == shared for placement in placements + fixed)

    settled = []
    for placement in placements:
        if is_free(placement) and placement.own != shared:
            options = [placement.own, *_alternatives(ctx, placement.spec)]
            placement = placement._replace(
                own=next((path for path in options if not read_by_another(placement, path)), placement.own)
            )
        if (
            is_shared_used
            and (placement in must_import or shared in placement.loads)
            and (is_free(placement) or placement.spec.imports)
        ):
            placement = placement._replace(text_file=shared, own=placement.own if placement.spec.imports else shared)
        else:
            placement = placement._replace(text_file=placement.own)
        settled.append(placement)

    group = [placement.target for placement in settled + fixed if placement.text_file == shared]
    return [
        placement._replace(text_file=shared)
        if placement.spec.imports_shared
        and placement.text_file != shared
        and group
        and reads_same(placement.target, group)
        else placement
        for placement in settled
    ]
