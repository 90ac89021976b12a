"""What it takes to write an item back at the place where a harness had it before import."""

from __future__ import annotations

import posixpath

from agnostic_ai.formats.markdown.links import flattened, nested
from agnostic_ai.model.context import Context
from agnostic_ai.model.kinds import (
    has_part,
)
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Target
from agnostic_ai.native.forms import known_folders
from agnostic_ai.render.body import body_for


def body_at(ctx: Context, spec: Spec, readers: list[Target], path: str) -> str:
    """The source's links start at the harness's folder, so a file in a subfolder needs them moved."""
    body = body_for(ctx, spec, readers)
    if "](../" in body and (folder := _folder_above(ctx, readers[0], spec.kind, path)):
        return nested(body, folder, posixpath.dirname(path))
    return body


def source_body(paths: Paths, target: Target, kind: str, path: str, body: str) -> str:
    """The text of the file at this path, with its links as the source has them."""
    if kind != "skills" and (folder := _folder_above(paths, target, kind, path)):
        return flattened(body, folder, posixpath.dirname(path))
    return body


def _folder_above(paths: Paths, target: Target, kind: str, path: str) -> str | None:
    """The target's folder for this kind, if the file lies in one of its subfolders."""
    for folder in map(paths.real, known_folders(target, kind)):
        package, found, _ = f"/{posixpath.dirname(path)}".partition(f"/{folder}/")
        if found:
            return f"{package}/{folder}".lstrip("/")
    return None


def keepers_by_path(ctx: Context, spec: Spec) -> dict[str, list[Target]]:
    """Each kept place of the item, with the targets that had it there."""
    keepers: dict[str, list[Target]] = {}
    for target in ctx.targets:
        if has_part(target, spec.kind):
            for path in ctx.kept_places(spec, target):
                keepers.setdefault(path, []).append(target)
    return keepers


def has_own_version(ctx: Context, spec: Spec, target: Target, keepers: list[Target]) -> bool:
    """Whether the source gives the target something that the keepers' file does not hold."""
    if spec.native(target.name):
        return True
    if any(isinstance(spec.fields.get(key), dict) and target.name in spec.fields[key] for key in ("model", "effort")):
        return True
    return body_for(ctx, spec, [target], report=False) != body_for(ctx, spec, keepers, report=False)
