"""Says where instructions arrive twice, cut, unscoped or not at all."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping, Sequence

from agnostic_ai.formats.address import ABSENT, lookup
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import BLOCK, WARNING
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.model.target import Instructions, Target
from agnostic_ai.render.instructions.entry_text import Part
from agnostic_ai.render.instructions.kept_places import imported_by_hand, nested_names
from agnostic_ai.render.instructions.placement import Placement
from agnostic_ai.render.instructions.rules import read_rule, rules_folder

_MARKER_BYTES = 100


def check_part(ctx: Context, target: Target, part: Part, path: str, folder: str) -> None:
    if not part.spec.reaches(target.name):
        ctx.note_leak(target, part.spec, path)
    elif part.is_pointer and part.rule and part.rule.globs:
        ctx.note(target, part.spec, f"it has no file filters, so {path} tells it when to read the rule", "globs")
    elif part.is_pointer:
        message = f"it has no rules on request, so {path} tells it when to read the rule"
        ctx.note(target, part.spec, message, "alwaysApply")
    elif part.rule and part.rule.globs and not folder:
        if rules_folder(ctx, target, part.rule):
            why = "another harness needs it there"
        else:
            why = "it has no file filters"
        message = f"always loaded from {path}, with its condition stated, as {why}"
        ctx.note(target, part.spec, f"{message}; `sync.glob-rules: pointer` keeps the filter", "globs")
    elif folder and target.instructions and target.instructions.nested == "start":
        message = f"{path} is sure to load only in a session started in {folder}/, so the root file points to it"
        ctx.note(target, part.spec, message, "scope")


def check_kept_file(ctx: Context, spec: Spec, target: Target, path: str) -> None:
    """An instruction file applies to its own folder, whatever the rule's scope says by now."""
    scope = read_rule(spec, "").scope
    folder = posixpath.dirname(path)
    if not scope or scope in (folder, _above_hidden_folder(folder)) or path not in ctx.kept_places(spec, target):
        return
    if path not in (ctx.real(f"{scope}/{name}") for name in (posixpath.basename(path), *nested_names(target))):
        message = f"`places` keeps it in {path}, though its scope is {scope}/; change or remove that place"
        ctx.note(target, spec, message, "places", WARNING)


def _above_hidden_folder(folder: str) -> str:
    return folder.partition("/.")[0]


def check_placement(
    ctx: Context, placement: Placement, placements: Sequence[Placement], text_files: Mapping[str, str]
) -> None:
    """`text_files` are the files with source text in them, less the kept copies."""
    _check_other_rules(ctx, placement)
    if placement.text_file not in text_files:
        return
    target = placement.target
    for path in _second_files(placement, placements, text_files):
        message = f"loads both {placement.text_file} and {path}, so it gets the instructions twice"
        ctx.note(target, None, _with_remedy(message, placement), "duplicate")
    usual = {
        *ctx.paths(target, (placement.instructions.at, *placement.instructions.also_reads)),
        *map(ctx.real, placement.instructions.alternatives),
    }
    imported = {file for path in usual for file in imported_by_hand(ctx, path)}
    if ctx.option(target, "file") and not placement.instructions.listed and placement.own not in usual | imported:
        ctx.note(target, None, f"it is not known to load {placement.own} by itself, so point it there", "file")
    for path in map(ctx.real, placement.instructions.imports_in):
        if path != placement.text_file and placement.text_file in imported_by_hand(ctx, path, with_bold=False):
            message = f"loads {placement.text_file} by itself and through your `@` line in {path}, so it gets it twice"
            ctx.note(target, None, message, "duplicate")
    for path in sorted(set(placement.instructions.may_read) & text_files.keys() - {placement.text_file}):
        remedy = placement.instructions.other_files_remedy or f"`outputs.<target>.file` can move {path} out of its way"
        ctx.note(target, None, f"may load {path} beside {placement.text_file}; {remedy}", "duplicate")
    if placement.instructions.cap:
        _check_cap(ctx, placement, placement.instructions.cap)


def _check_other_rules(ctx: Context, placement: Placement) -> None:
    target = placement.target
    own = {spec.file for spec in ctx.specs("rules", target)}
    for folder in placement.instructions.other_rules:
        outputs = (output for output in ctx.outputs.values() if output.path.startswith(f"{folder}/"))
        if any(own.intersection(output.specs) for output in outputs):
            message = f"may load {folder} too, and so get those rules twice or without their conditions"
            ctx.note(target, None, _with_remedy(message, placement), "duplicate")


def _with_remedy(message: str, placement: Placement) -> str:
    return "; ".join(filter(None, [message, placement.instructions.other_files_remedy]))


def _second_files(placement: Placement, placements: Sequence[Placement], text_files: Mapping[str, str]) -> list[str]:
    """The other files with the instructions that the target loads beside its own."""
    if placement.text_file not in placement.loads:
        return []
    second = set(text_files)
    for other in placements:
        if not (placement.instructions.skips_copies and other.text_file == placement.text_file):
            second.update(other.copies)
    return sorted((second & placement.loads) - {placement.text_file})


def _check_cap(ctx: Context, placement: Placement, cap: int) -> None:
    target, unit = placement.target, placement.instructions.cap_unit
    total = _largest_load(ctx, placement.text_file, placement.instructions)
    key = placement.instructions.cap_key
    path = key and ctx.path(target, key.at)
    chosen = ABSENT
    if key and path:
        chosen = lookup(ctx.survey.foreign.get(path, {}), key.address)
    if isinstance(chosen, int):
        cap = chosen
    if total <= cap:
        return
    message = f"its instructions come to {total:,} {unit} and it cuts them at {cap:,}"
    if key and path and chosen is ABSENT:
        ctx.entry(target, path, key.address, 1 << total.bit_length(), INSTRUCTIONS, ctx.manifest.file)
        message += f"; sync raises `{key.address[-1]}` in {path}, which counts only once the project is trusted"
    else:
        message += "; shorten them, or move parts into skills"
    ctx.note(target, None, message, "size", WARNING)


def _largest_load(ctx: Context, root_file: str, spec: Instructions) -> int:
    """The root file and its namesakes on the way to a subfolder share one budget."""
    if ctx.is_global:
        return _size(ctx, root_file, spec)
    ending = "/" + posixpath.basename(root_file)
    paths = {*ctx.survey.hand_written, *(path for path, slot in ctx.outputs if slot == BLOCK)} - {root_file}
    nested = {posixpath.dirname(path) + "/": _size(ctx, path, spec) for path in paths if path.endswith(ending)}
    chains = (sum(size for above, size in nested.items() if folder.startswith(above)) for folder in nested)
    return _size(ctx, root_file, spec) + max(chains, default=0)


def _size(ctx: Context, path: str, spec: Instructions) -> int:
    text = ctx.survey.hand_written.get(path, "")
    if block := ctx.outputs.get((path, BLOCK)):
        text += block.value
    return spec.size(text) + _MARKER_BYTES
