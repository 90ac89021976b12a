"""What an import passed over or made public, so that neither happens in silence."""

from __future__ import annotations

import glob
import os
import posixpath
from collections.abc import Iterable

from agnostic_ai.importing.converters import CONVERTERS
from agnostic_ai.importing.job import Job
from agnostic_ai.render.target import Target
from agnostic_ai.sync.handover import Claim
from agnostic_ai.sync.report import some

_GENERAL_FOLDERS = (".github", ".vscode")  # most of what they hold is not a harness's


def report_unread(job: Job) -> None:
    tree = job.tree
    known = {claim.path for claim in job.claims + job.claims_if_wanted} | tree.written
    for target in (target for target in job.readers if target.name in job.asked):
        for at in target.instructions.replaced_by if target.instructions else ():
            if (path := tree.place(target, at)) and path not in known and tree.read(path):
                tree.leave(path, f"{target.title} gives it precedence; move its text to the source, and delete it")
                known.add(path)
        known |= {remark.origin for remark in job.report.left}
        unread = [path for path in _documents(job, target) if path not in known]
        if unread:
            job.tree.leave(some(unread), f"import does not know what {target.title} does with it")
        known.update(unread)


def report_other_sources(job: Job) -> None:
    """`all` reads harnesses, and another tool's source is richer than the files that it generated."""
    for name in CONVERTERS:
        if os.path.isdir(job.tree.disk.locate(f".{name}")):
            job.tree.leave(f".{name}", f"it is another tool's source; `agnostic-ai import {name}` converts it")


def _documents(job: Job, target: Target) -> list[str]:
    """The Markdown files near the top of the harness's folders, outside the places that import reads."""
    tree = job.tree
    if tree.is_global:
        return []
    folders = {name for name in (target.folder, *target.signs) if name and name not in _GENERAL_FOLDERS}
    places = (tree.place(other, at, option) for other in job.team for at, option in other.places())
    read = tuple(f"{place}/" for place in places if place)
    patterns = [f"{glob.escape(folder)}/{depth}*.md" for folder in sorted(folders) for depth in ("", "*/")]
    found = (name.replace("\\", "/") for one in patterns for name in glob.glob(one, root_dir=tree.disk.locate("")))
    paths = (tree.real(name) for name in sorted(found) if posixpath.basename(name).lower() != "readme.md")
    return [path for path in paths if path and not path.startswith(read)]


def report_ignored(job: Job, claims: Iterable[Claim]) -> None:
    """A file that git ignores may be personal, and the source is shared."""
    if not job.tree.is_global:
        job.report.ignored += sorted(job.tree.disk.git.ignored({claim.path for claim in claims if claim.is_users}))
