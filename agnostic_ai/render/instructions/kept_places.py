"""The places that import recorded for a rule: rule files, and instruction files such as `apps/web/CLAUDE.md`."""

from __future__ import annotations

import posixpath

from agnostic_ai.formats.markdown.imports import imports_in, rebased
from agnostic_ai.model.context import Context
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import SHARED_FILE, Target
from agnostic_ai.native.forms import is_in_harness_folder, known_folders
from agnostic_ai.render.instructions.file_names import chosen_names
from agnostic_ai.render.instructions.rules import read_rule


def kept_instruction_files(ctx: Context, spec: Spec, target: Target) -> list[str]:
    return [ctx.real(path) for path in ctx.kept_places(spec, target) if _is_instruction_file(ctx, target, path)]


def kept_rule_files(ctx: Context, spec: Spec, target: Target) -> list[str]:
    return [path for path in ctx.kept_places(spec, target) if not _is_instruction_file(ctx, target, path)]


def has_kept_rule_file(ctx: Context, spec: Spec, target: Target) -> bool:
    """Whether the target loads the rule from a kept file. A file elsewhere is kept only for people and other tools."""
    return any(is_in_own_folder(ctx, target, path) for path in kept_rule_files(ctx, spec, target))


def is_in_own_folder(paths: Paths, target: Target, path: str) -> bool:
    """Whether the rule file lies in the harness's rules folder, or in another folder of the harness."""
    if target.rules is None:
        return False
    own = [paths.path(target, target.rules.at, "rules-dir"), target.rules.at.project]
    return is_in_harness_folder(target, path) or any(f"/{folder}/" in f"/{path}" for folder in own if folder)


def _is_instruction_file(paths: Paths, target: Target, path: str) -> bool:
    """Whether the file has the name of one of the target's instruction files, or such a file beside it links to it."""
    if target.rules and any(f"/{folder}/" in f"/{path}" for folder in known_folders(target, "rules")):
        return False
    names = {SHARED_FILE, *target.signs}
    if target.instructions:
        names.update(posixpath.basename(at.project or "") for at in target.instructions.own_and_borrowed)
    if path in names or posixpath.basename(path) in names:
        return True
    return any(paths.real(posixpath.join(posixpath.dirname(path), name)) == path for name in names)


def imported_by_hand(ctx: Context, path: str, with_bold: bool = True) -> set[str]:
    """The files that the user's own text in this instruction file imports, be it outside the block or in a rule."""
    texts = [ctx.survey.hand_written.get(path, "")]
    for spec in ctx.specs("rules"):
        if "places" in spec.fields and any(path in kept_instruction_files(ctx, spec, t) for t in ctx.targets):
            texts.append(as_kept_text(spec, spec.body, path))
    imports = [found for text in texts for found in imports_in(text)]
    return {ctx.real(found.seen_from(path)) for found in imports if with_bold or not found.is_bold}


def as_kept_text(spec: Spec, body: str, path: str) -> str:
    """A scoped rule's imports start at its folder already. Those of any other start at the project root."""
    if read_rule(spec, "").scope:
        return body
    return rebased(body, path)


def instruction_readers(ctx: Context, spec: Spec) -> dict[str, list[Target]]:
    """The instruction files that hold this rule as it was written, each with the targets that load it there.

    A subfolder's file gets a twin under each other name that a harness needs. Twins are identical, so that a
    harness which reads both can tell that they are one text.
    """
    readers: dict[str, list[Target]] = {}
    if "places" not in spec.fields:
        return readers
    lacking = []
    for target in ctx.targets:
        paths = kept_instruction_files(ctx, spec, target)
        for path in paths:
            readers.setdefault(path, []).append(target)
        if not paths and spec.reaches(target.name):
            lacking.append(target)
    folder = read_rule(spec, "").scope
    if not readers or not folder:
        return readers
    # A harness that reads several names goes last, since another's twin may serve it.
    for target in sorted(lacking, key=lambda target: len(nested_names(target))):
        if twin := _twin(ctx, target, folder, set(readers)):
            readers.setdefault(twin, []).append(target)
    return readers


def _twin(ctx: Context, target: Target, folder: str, existing: set[str]) -> str | None:
    own = [ctx.real(f"{folder}/{name}") for name in nested_names(target)]
    loaded = [*own, *(ctx.real(f"{folder}/{name}") for name in chosen_names(ctx, target))]
    if target.instructions and target.instructions.imports:
        loaded += sorted(file for path in own for file in imported_by_hand(ctx, path))
    for path in loaded:
        if path in existing:
            return path
    return next(iter(own), None)


def nested_names(target: Target) -> list[str]:
    """The names of the instruction files that serve the target in a subfolder, the shared name first."""
    instructions = target.instructions
    if instructions is None or not instructions.nested:
        return []
    if instructions.nested == "start" and target.rules:
        return []  # Its rule files load after a read in the folder, and an instruction file would not.
    names = [at.project for at in instructions.own_and_borrowed if at.project and "/" not in at.project]
    return sorted(names, key=lambda name: name != SHARED_FILE)
