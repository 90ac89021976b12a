"""Keeps in git what git had: the tracked files themselves, and the specs that were made of them."""

from __future__ import annotations

import posixpath
import re
import stat
from collections.abc import Container, Sequence

from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.text import decode
from agnostic_ai.importing.items import Remark, Write
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import Claim, is_entry
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.lockfile import LOCK

_IGNORE_FILE = f"{SOURCE}/.gitignore"
_EXPLANATION = "# The project's ignore patterns would hide these parts of the source."


def without_deletions(job: Job, claims: Sequence[Claim], wanted: Container[tuple[str, str]]) -> list[Claim]:
    """The claims, less those on a kept file that sync would then delete. Such a file stays the user's."""
    remaining = []
    for claim in claims:
        if claim.is_users and job.keeps_file(claim.path) and not is_entry(claim.slot) and claim[:2] not in wanted:
            job.tree.leave(claim.path, "the source has its content, but sync would not write this file; delete it")
        else:
            remaining.append(claim)
    return remaining


def keep_source_tracked(job: Job, claims: Sequence[Claim], writes: Sequence[Write]) -> list[Write]:
    """The write that exempts new source files from the project's ignore patterns, if any needs it."""
    tree = job.tree
    if tree.is_global or not tree.disk.git.top:
        return []
    git = tree.disk.git
    paths = [LOCK, *(write.label for write in writes if not _is_from_ignored(job, claims, write))]
    hidden = git.ignored([f"{SOURCE}/", *paths])
    if f"{SOURCE}/" in hidden and LOCK in hidden:
        message = "git ignores the source, so a clone would have the outputs without it; stop ignoring it"
        job.report.notes.append(Remark(f"{SOURCE}/", message))
        return []
    inside = sorted(path for path in hidden.intersection(paths) if path.startswith(f"{SOURCE}/"))
    for path in sorted(hidden.intersection(paths).difference(inside)):
        job.report.notes.append(Remark(path, "git ignores it, so a clone would lack it; add it with `git add -f`"))
    return [_exemption(job, inside)] if inside else []


def keep_executable_bits(disk: Disk, writes: Sequence[Write]) -> None:
    """Where only git holds the bit, a script's copy in the source is staged with it. Else sync would take it away."""
    if disk.index.holds_modes:
        scripts = [disk.follow(write.label) for write in writes if (write.mode or 0) & stat.S_IXUSR]
        disk.index.record_modes(disk.index.differing(dict.fromkeys(scripts, True)))


def _is_from_ignored(job: Job, claims: Sequence[Claim], write: Write) -> bool:
    """Whether the write is personal, or a copy of a file that git does not track, such as a skill's build output."""
    if write.label.startswith(f"{SOURCE}/local/"):
        return True
    if write.mode is None:
        return False
    disk, name = job.tree.disk, posixpath.basename(write.label)
    namesakes = (claim.path for claim in claims if claim.path.endswith(f"/{name}") and claim.path in disk.git.tracked)
    return not any(found and found.data == write.after for found in map(disk.read, namesakes))


def _exemption(job: Job, paths: Sequence[str]) -> Write:
    folders = {path[:end] for path in paths for end in range(len(SOURCE) + 2, len(path)) if path[end - 1] == "/"}
    # Git does not look inside an ignored folder, so such a folder needs a line before its files.
    exempt = sorted({*job.tree.disk.git.ignored(sorted(folders)), *paths})
    lines = ["!" + re.sub(r"[\\*?\[]", r"\\\g<0>", path.removeprefix(SOURCE)) for path in exempt]
    file = job.drafts.locate(_IGNORE_FILE)
    before = read_bytes(file)
    saved = decode(before or b"", _IGNORE_FILE)
    old = saved.text.splitlines()
    new = [line for line in (_EXPLANATION, *lines) if line not in old]
    after = saved.encode("".join(line + saved.newline for line in (*old, *new)))
    return Write(file, _IGNORE_FILE, before, after, None, [])
