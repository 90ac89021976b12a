"""Another tool's copies of its rules that no reader takes. Left in place, they would load a second time."""

from __future__ import annotations

from collections.abc import Iterator

from agnostic_ai.formats.address import canonical, lookup, member
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import FILE, Claim
from agnostic_ai.model.target import SHARED_FILE, At, Target

_RULE_FOLDERS = ("memories", "microagents", "rules")
_SHARED_FOLDER = ".agents"


def claim_converted_copies(job: Job) -> None:
    """The home is passed over, since a harness keeps its own memories there."""
    if not job.converted.specs or job.tree.is_global:
        return
    claimed = {claim.path for claim in job.claims}
    for target in job.team:
        with job.findings.collecting():
            candidates = _candidates(job, target)
            copies = [path for path in candidates if path not in claimed and _is_copy(job, path)]
            claimed.update(copies)
            slots = [*((path, FILE) for path in copies), *_listed_copies(job, target, candidates)]
            job.take_output([Claim(path, slot, (target.name,)) for path, slot in slots if job.tree.is_open(path, slot)])


def _candidates(job: Job, target: Target) -> list[str]:
    tree = job.tree
    found = []
    for folder in dict.fromkeys(filter(None, (target.folder, _SHARED_FOLDER))):
        found.append(tree.place(target, At(f"{folder}/{SHARED_FILE}")))
        for name in _RULE_FOLDERS:
            found += [path for _, path in tree.files(tree.place(target, At(f"{folder}/{name}")))]
    return [path for path in dict.fromkeys(found) if path and path.endswith(".md") and path not in tree.written]


def _is_copy(job: Job, path: str) -> bool:
    return job.converted.is_copy(job.tree.text(path))


def _listed_copies(job: Job, target: Target, candidates: list[str]) -> Iterator[tuple[str, str]]:
    """The entries by which the harness's settings load a copy."""
    tree = job.tree
    listing = target.instructions and target.instructions.listing
    own = listing and tree.place(target, listing.at)
    if not listing or not own:
        return
    for path in tree.with_siblings(own):
        listed = lookup(tree.data(path), listing.address)
        if isinstance(listed, list):
            copies = [name for name in listed if name in candidates and _is_copy(job, name)]
            yield from ((path, canonical((*listing.address, member(name)))) for name in copies)
