"""The user's links among the folders of skills, which make one copy serve several harnesses."""

from __future__ import annotations

import os
from collections.abc import Sequence

from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Project
from agnostic_ai.model.target import Target
from agnostic_ai.source.checks import scope_of
from agnostic_ai.sync.state.disk import Disk


def skill_links(disk: Disk, paths: Paths, project: Project, targets: Sequence[Target]) -> set[str]:
    """The paths that may be links: each folder of skills, in a package too, and each single skill that is one."""
    scopes = {scope_of(spec, spec.fields) for spec in project.of_kind("skills")} - {""}
    folders: set[str] = set()
    for target in targets:
        if not target.skills:
            continue
        own = paths.named_path(target, target.skills.at, "skills-dir")
        read = list(filter(None, [own, *paths.paths(target, target.skills.reads)]))
        folders.update(read)
        if target.skills.scoped and not paths.is_global:
            folders.update(f"{scope}/{folder}" for scope in scopes for folder in read)
    real = {disk.follow(folder) for folder in folders}
    inside = [folder for folder in real if paths.is_global or not os.path.isabs(folder)]
    return folders | {link for folder in inside for link in disk.links_in(folder)}
