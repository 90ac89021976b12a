"""Tells an edit that was committed from an output that is merely behind its source. Sync calls both stale."""

from __future__ import annotations

from agnostic_ai.base.errors import InputError
from agnostic_ai.sync.planning.verdicts import STALE, Verdict
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import digest, holds, open_document

_COMMITS_SEARCHED = 20


def is_committed_edit(disk: Disk, verdict: Verdict) -> bool:
    """It is one if the output once was what the source gives now, and its specs have not changed since."""
    output = verdict.output
    if verdict.state != STALE or not verdict.needs_backup or not output or verdict.path in disk.git.unmerged:
        return False
    if digest(output.value) in verdict.record.digests[:1]:
        return True
    specs = [spec for spec in output.specs if not spec.startswith("builtin:")]
    log = ("--literal-pathspecs", "log", "--format=%H")
    for commit in disk.git.run(*log, f"-{_COMMITS_SEARCHED}", "--", output.path).decode().split():
        data = disk.git.run("cat-file", "blob", f"{commit}:./{output.path}")
        try:
            if holds(open_document(output.path, output.slot, data).get(output.slot), output.value):
                return bool(specs) and not disk.git.run(*log, f"{commit}..HEAD", "--", *specs)
        except InputError:
            continue
    return False
