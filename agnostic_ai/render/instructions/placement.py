"""Picks the instruction file of each target so that, as a set, each loads the text once and no kept file goes."""

from typing import NamedTuple

from agnostic_ai.formats.markdown.imports import without_import_lines
from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import SHARED_FILE, Instructions, Target
from agnostic_ai.render.instructions.entry_text import Part, compose
from agnostic_ai.render.instructions.file_names import chosen_names
from agnostic_ai.render.instructions.kept_places import has_kept_rule_file, imported_by_hand, kept_instruction_files


class Placement(NamedTuple):
    """One target's instruction files."""

    target: Target
    instructions: Instructions
    own: str  # The target loads this file by itself.
    text_file: str  # This file has its text: `own`, or the shared file that `own` imports or copies.
    native: frozenset[str]  # These files count as its own.
    loads: frozenset[str]  # It loads each of these root files, ours or not.
    hidden: str | None  # `own` would hide this file of the user's from it.
    had_own: bool  # The user had a file of its own, so it never loaded its fallbacks.
    kept: tuple[str, ...]  # The manifest says that these files go on holding the text.

    @property
    def copies(self) -> list[str]:
        """The kept files that repeat `text_file`."""
        return [path for path in self.kept if path != self.text_file]


def place(ctx: Context) -> list[Placement]:
    placements = [placement for target in ctx.targets if (placement := _first_choice(ctx, target))]
    if ctx.is_global:
        return placements
    shared = [placement for placement in placements if ctx.is_shared(placement.target)]
    personal = [placement for placement in placements if not ctx.is_shared(placement.target)]
    team = _Settling(ctx, shared, []).settled()
    return team + _Settling(ctx, personal, team).settled()


def _first_choice(ctx: Context, target: Target) -> Placement | None:
    instructions = target.instructions
    own = instructions and ctx.path(target, instructions.at, "file")
    if not instructions or not own:
        return None
    native = {own, *ctx.paths(target, (instructions.at,)), *_alternatives(ctx, instructions)}
    loads = native | set(ctx.paths(target, instructions.also_reads))
    loads.update(map(ctx.real, chosen_names(ctx, target)))
    if instructions.imports:
        loads = loads.union(*(imported_by_hand(ctx, path) for path in native))
    written = ctx.survey.hand_written
    kept = tuple(ctx.kept_files(target))
    kept_rules = (path for spec in ctx.specs("rules") for path in kept_instruction_files(ctx, spec, target))
    had_own = not native.isdisjoint([*written, *kept, *kept_rules])
    hidden = None
    if not had_own:
        fallbacks = ctx.paths(target, instructions.fallbacks)
        hidden = next((path for path in fallbacks if _says_more(ctx, path, native)), None)
    if hidden:
        loads.add(hidden)
    return Placement(target, instructions, own, own, frozenset(native), frozenset(loads), hidden, had_own, kept)


def _says_more(ctx: Context, path: str, native: set[str]) -> bool:
    """Whether the user's text in the file is more than an import of one of the `native` files."""
    text = ctx.survey.hand_written.get(path, "")
    return bool(without_import_lines(text, lambda found: ctx.real(found.seen_from(path)) in native).strip())


def _alternatives(ctx: Context, instructions: Instructions) -> list[str]:
    if ctx.is_global:
        return []
    return [ctx.real(path) for path in instructions.alternatives]


class _Settling:
    """Moves each of the `placements` out of the others' way. The `fixed` ones count, and do not move."""

    def __init__(self, ctx: Context, placements: list[Placement], fixed: list[Placement]) -> None:
        self.ctx = ctx
        self.placements = placements
        self.fixed = fixed
        self.shared = ctx.real(SHARED_FILE)

    def settled(self) -> list[Placement]:
        is_shared_used = any(self.uses_shared(placement) for placement in self.placements + self.fixed)
        settled = []
        for first in self.placements:
            own = self.own_file(first)
            placement = first._replace(own=own, text_file=own)
            if is_shared_used and self.must_share(first):
                own = own if first.instructions.imports else self.shared
                placement = first._replace(own=own, text_file=self.shared)
            settled.append(placement)
        group = [placement.target for placement in settled + self.fixed if placement.text_file == self.shared]
        for index, placement in enumerate(settled):
            if group and placement.text_file != self.shared and self.gains_by_sharing(placement, group):
                settled[index] = placement._replace(text_file=self.shared)
        return settled

    def other_readers(self, placement: Placement, path: str) -> list[Placement]:
        others = (other for other in self.placements + self.fixed if other.target is not placement.target)
        return [other for other in others if path in other.loads]

    def is_free(self, placement: Placement) -> bool:
        return not self.ctx.option(placement.target, "file")

    def must_import(self, placement: Placement) -> bool:
        """A copy in its own file would reach another harness a second time."""
        return placement.instructions.imports_shared and bool(self.other_readers(placement, placement.own))

    def uses_shared(self, placement: Placement) -> bool:
        return self.shared in (placement.text_file, *placement.kept) or self.must_import(placement)

    def own_file(self, placement: Placement) -> str:
        if not self.is_free(placement) or placement.own == self.shared:
            return placement.own
        options = [placement.own, *_alternatives(self.ctx, placement.instructions)]
        kept = [path for path in options if path in placement.kept]
        return min(kept[:1] or options, key=lambda path: len(self.other_readers(placement, path)))

    def must_share(self, placement: Placement) -> bool:
        """Whether the target gets the shared file's text in any case, so that its own would come second."""
        if not self.is_free(placement) and not placement.instructions.imports:
            return False
        return self.shared in (*placement.loads, *placement.kept) or self.must_import(placement)

    def gains_by_sharing(self, placement: Placement, group: list[Target]) -> bool:
        if placement.own in placement.kept:
            return self.gains_by_copying(placement, group)
        return placement.instructions.imports_shared and self.parts([placement.target]) == self.parts(group)

    def gains_by_copying(self, placement: Placement, group: list[Target]) -> bool:
        """A harness that loads this kept file beside the shared one skips it, if the two are identical.

        The price is that the target also gets the always-on rules that it has in kept files of its own.
        """
        target = placement.target
        if not any(other.instructions.skips_copies for other in self.other_readers(placement, placement.own)):
            return False
        own = [part for part in self.parts([target])[""] if part.spec.kind == INSTRUCTIONS]
        shared = self.parts(group)[""]
        if own != [part for part in shared if part.spec.kind == INSTRUCTIONS]:
            return False
        if not all(part.spec.reaches(target.name) for part in shared):
            return False
        doubled = [part for part in shared if not part.is_pointer and has_kept_rule_file(self.ctx, part.spec, target)]
        return _size(doubled) < _size(own)

    def parts(self, targets: list[Target]) -> dict[str, list[Part]]:
        return compose(self.ctx, targets, with_personal=False, report=False)


def _size(parts: list[Part]) -> int:
    return sum(len(part.text) for part in parts)
