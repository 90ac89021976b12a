"""The outputs that someone deleted. Import removes no spec, so the next sync writes them again."""

from __future__ import annotations

import posixpath

from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import BLOCK, Output
from agnostic_ai.model.spec import PROJECT, Spec

_MESSAGE = "an output of it was deleted, and sync will write that again; to remove it everywhere, delete it here"


def report_deleted_outputs(job: Job) -> None:
    specs = [spec for spec in job.drafts.source.shared.specs if spec.layer == PROJECT]
    labels = set()
    for verdict in job.tree.verdicts.values():
        output = verdict.output
        if output and job.tree.was_deleted(verdict) and job.asked.intersection(output.targets):
            labels.update(_files_behind(output, specs))
    changed = {label for label, draft in job.drafts.opened.items() if draft.data() != draft.before}
    job.report.notes += [Remark(label, _MESSAGE) for label in sorted(labels - changed)]


def _files_behind(output: Output, specs: list[Spec]) -> set[str]:
    """A block joins many specs, so only the rule that is scoped to its folder counts."""
    if output.slot == BLOCK:
        files = {spec.file for spec in specs if spec.fields.get("scope") == posixpath.dirname(output.path)}
    else:
        files = {spec.file for spec in specs} | {asset.file for spec in specs for asset in spec.assets.values()}
    return files.intersection(output.specs)
