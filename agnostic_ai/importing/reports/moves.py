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


class _GoingPaths:
    def __init__(self, paths: set[str]) -> None:
        self.paths = paths
        self.names = set(map(posixpath.basename, paths))

    def named_in(self, text: str, folders: Collection[str]) -> set[str]:
        """Those that the text names from one of the folders, or at the end of a longer address such as a URL."""
        named = set()
        for word in set(re.findall(_PATH, text)):
            if word.rpartition("/")[2] not in self.names:
                continue
            paths = {posixpath.normpath(posixpath.join(folder, word)) for folder in folders}
            ends = (word[start + 1 :] for start in range(len(word)) if word[start] == "/")
            paths.update(end for end in ends if "/" in end or word == f"/{end}")
            named.update(paths & self.paths)
        return named


def report_moves(job: Job, claims: Iterable[Claim], wanted: Container[tuple[str, str]]) -> None:
    """Text is the user's to reword, so a file that names a path which is about to go is only pointed out."""
    going = _going_files(job, claims, wanted)
    job.report.moved += sorted(map(job.tree.label, going))
    if not going or job.tree.is_global:
        return
    paths = _GoingPaths(going | _emptied_folders(job, going))
    for draft in job.drafts.opened.values():
        folders = {"", *map(posixpath.dirname, draft.origins)}
        _report(job, draft.label, paths.named_in(draft.body, folders).difference(draft.origins))
    for path in _tracked_candidates(job, paths):
        found = job.tree.disk.read(path)
        if not found or path in job.drafts.opened:
            continue
        folders = {""}
        if path not in going:  # The files of a skill move together, so they still find each other.
            folders.add(posixpath.dirname(path))
        _report(job, path, paths.named_in(found.data.decode(errors="replace"), folders))


def _going_files(job: Job, claims: Iterable[Claim], wanted: Container[tuple[str, str]]) -> set[str]:
    """The shared files whose content the source now holds, and which the next sync does not write."""
    slots = {(claim.path, claim.slot) for claim in claims}
    if job.is_tidying:
        slots.update(key for key, verdict in job.tree.verdicts.items() if verdict.output and verdict.output.specs)
    unwanted = {path for path, slot in slots if slot in (FILE, BLOCK) and (path, slot) not in wanted}
    return {path for path in unwanted if job.tree.disk.read(path) and path not in job.tree.personal_outputs}


def _report(job: Job, file: str, named: set[str]) -> None:
    if named:
        job.report.notes.append(Remark(file, f"names {some(sorted(named))}, which sync will move; reword that"))


def _emptied_folders(job: Job, going: Collection[str]) -> set[str]:
    """The harnesses' folders, such as `.github/instructions`, whose tracked files all go."""
    staying = job.tree.disk.git.tracked.difference(going)
    return {folder for folder in _folders_above(going) - _folders_above(staying) if "/" in folder}


def _folders_above(paths: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for path in paths:
        folder = posixpath.dirname(path)
        while folder not in folders:
            folders.add(folder)
            folder = posixpath.dirname(folder)
    return folders


def _tracked_candidates(job: Job, going: _GoingPaths) -> list[str]:
    """The tracked files that hold one of the names. Outputs are left out, since their text comes from the specs."""
    names = "\n".join(sorted(going.names))
    listed = job.tree.disk.git.run("grep", "-zlIF", "-f", "-", stdin=os.fsencode(names))
    outputs = {*job.tree.written, *(claim.path for claim in job.claims)}
    found = set(os.fsdecode(listed).split("\0")) - {"", LOCK, *MANIFEST_NAMES} - (going.paths & job.tree.written)
    return [
        path for path in sorted(found) if not (path in outputs and path.endswith((".md", ".mdc", ".gitattributes")))
    ]
