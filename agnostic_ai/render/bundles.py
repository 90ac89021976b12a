"""Writes each plugin's own files once, for all the harnesses whose hooks, servers or prompts use them."""

from __future__ import annotations

from agnostic_ai.model.context import Context
from agnostic_ai.model.target import BUNDLES


def render_bundles(ctx: Context) -> None:
    for bundle in ctx.project.bundles:
        users = [spec for spec in ctx.project.specs if (spec.kind, spec.name) in bundle.users]
        readers = [target for target in ctx.targets if any(spec.reaches(target.name) for spec in users)]
        if not readers:
            continue
        folder = f"{ctx.named_path(readers[0], BUNDLES)}/{bundle.pack}"
        for path, asset in bundle.files.items():
            ctx.file(readers, f"{folder}/{path}", asset.data, users[0].kind, [asset.file], asset.mode)
