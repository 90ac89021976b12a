"""The files that the next sync removes, and the texts that would then name a path which is gone."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Collection, Container, Iterable

from agnostic_ai.base.spelling import some
from agnostic_ai.base.workspace import MANIFEST_NAMES
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import BLOCK, FILE, Claim
from agnostic_ai.sync.state.lockfile import LOCK

_PATH = r"[\w./-]*\w"


def report_moves(job: Job, claims: Iterable[Claim], wanted: Container[tuple[str, str]]) -> None:
    """Text is the user's to reword, so a file that names a path which is about to go is only pointed out."""
    if job.tree.is_global:
        return
    going = _going_files(job, claims, wanted)
    if not going:
        return
    job.report.moved += sorted(going)
    going |= _emptied_folders(job, going)
    for draft in job.drafts.opened.values():
        folders = {"", *map(posixpath.dirname, draft.origins)}
        _report(job, draft.label, _named(draft.body, folders, going.difference(draft.origins)))
    for path in _tracked_candidates(job, going):
        found = job.tree.disk.read(path)
        if found and path not in job.drafts.opened:
            _report(job, path, _named(found.data.decode(errors="replace"), {"", posixpath.dirname(path)}, going))


def _going_files(job: Job, claims: Iterable[Claim], wanted: Container[tuple[str, str]]) -> set[str]:
    """The shared files whose content the source now holds, and which the next sync does not write."""
    slots = {(claim.path, claim.slot) for claim in claims}
    if job.is_tidying:
        slots.update(key for key, verdict in job.tree.verdicts.items() if verdict.output and verdict.output.specs)
    unwanted = {path for path, slot in slots if slot in (FILE, BLOCK) and (path, slot) not in wanted}
    return {path for path in unwanted if job.tree.disk.read(path) and path not in job.tree.personal_outputs}


def _report(job: Job, file: str, named: list[str]) -> None:
    if named:
        job.report.notes.append(Remark(file, f"names {some(named)}, which sync will move; reword that"))


def _emptied_folders(job: Job, going: Collection[str]) -> set[str]:
    """The harnesses' folders, such as `.github/instructions`, whose tracked files all go."""
    folders = {path[:end] for path in going for end in range(len(path)) if path[end] == "/" and "/" in path[:end]}
    staying = job.tree.disk.git.tracked.difference(going)
    return {folder for folder in folders if not any(path.startswith(f"{folder}/") for path in staying)}


def _tracked_candidates(job: Job, going: Collection[str]) -> list[str]:
    """The tracked files that hold one of the names. Outputs are left out, since their text comes from the specs."""
    names = "\n".join(sorted({posixpath.basename(path) for path in going}))
    listed = job.tree.disk.git.run("grep", "-zlIF", "-f", "-", stdin=os.fsencode(names))
    outputs = {*job.tree.written, *(claim.path for claim in job.claims)}
    found = set(os.fsdecode(listed).split("\0")) - {"", LOCK, *MANIFEST_NAMES}
    return [
        path for path in sorted(found) if not (path in outputs and path.endswith((".md", ".mdc", ".gitattributes")))
    ]


def _named(text: str, folders: Collection[str], going: Collection[str]) -> list[str]:
    """The paths that the text names from one of the folders, or at the end of a longer address such as a URL."""
    named = set()
    for word in set(re.findall(_PATH, text)):
        paths = {posixpath.normpath(posixpath.join(folder, word)) for folder in folders}
        ends = (word[start + 1 :] for start in range(len(word)) if word[start] == "/")
        paths.update(end for end in ends if "/" in end or word == f"/{end}")
        named.update(paths.intersection(going))
    return sorted(named)
