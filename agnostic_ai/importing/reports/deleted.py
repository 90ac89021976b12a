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
    files = {spec.file for spec in specs} | {asset.file for spec in specs for asset in spec.assets.values()}
    labels: set[str] = set()
    for verdict in job.tree.verdicts.values():
        output = verdict.output
        if not output or not job.tree.was_deleted(verdict) or job.asked.isdisjoint(output.targets):
            continue
        if output.slot == BLOCK:
            labels.update(_rules_of_its_folder(output, specs))
        else:
            labels.update(files.intersection(output.specs))
    drafts = job.drafts.opened
    changed = {label for label in labels & drafts.keys() if drafts[label].data() != drafts[label].before}
    job.report.notes += [Remark(label, _MESSAGE) for label in sorted(labels - changed)]


def _rules_of_its_folder(output: Output, specs: list[Spec]) -> set[str]:
    """A block joins many specs, so only the rule that is scoped to its folder counts."""
    scoped = {spec.file for spec in specs if spec.fields.get("scope") == posixpath.dirname(output.path)}
    return scoped.intersection(output.specs)
