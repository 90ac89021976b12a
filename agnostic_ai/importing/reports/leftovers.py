"""Other tools' files that an import passed over, and what it made public, so that neither happens in silence."""

from __future__ import annotations

import os
from collections.abc import Iterable

from agnostic_ai import registry
from agnostic_ai.importing.converters import other_sources
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import Claim

# These have no declaration to read. A plugin that adds one takes its paths off this list.
_WITHOUT_TARGET = {
    "Roo Code": (".roo", ".roomodes", ".roorules", ".rooignore"),
    "Amazon Q": (".amazonq",),
    "JetBrains AI Assistant": (".aiassistant",),
    "Rovo Dev": (".rovodev",),
    "IBM Bob": (".bob",),
    "Command Code": (".commandcode",),
    "Deep Agents": (".deepagents",),
    "Poolside": (".poolside",),
    "Tabnine": (".tabnine", "TABNINE.md"),
    "Replit": ("replit.md",),
    "Firebase Studio": (".idx/airules.md", ".idx/mcp.json"),
    "Firebender": ("firebender.json",),
}


def report_other_sources(job: Job) -> None:
    """`all` reads harnesses, and another tool's source is richer than the files that it generated."""
    for name, converter in other_sources(job.tree.disk).items():
        folder = converter.path(converter.folder)
        job.tree.leave(folder, f"it is another tool's source; {job.command_for(name)} converts it")


def report_other_harnesses(job: Job) -> None:
    declared = {sign for target in registry.all_targets() for sign in (target.folder, *target.signs)}
    for title, paths in _WITHOUT_TARGET.items():
        if not declared.isdisjoint(paths):
            continue
        for path in paths:
            if os.path.lexists(job.tree.disk.locate(path)):
                job.tree.leave(path, f"there is no target for {title}, so sync could not write it back")


def report_ignored(job: Job, claims: Iterable[Claim]) -> None:
    """A file that git ignores may be personal, and the source is shared."""
    if not job.tree.is_global:
        taken = {claim.path for claim in claims if claim.is_users and claim[:2] not in job.converted.outputs}
        job.report.ignored += sorted(job.tree.disk.git.ignored(taken))
