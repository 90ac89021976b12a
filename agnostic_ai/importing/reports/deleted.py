"""The outputs that someone deleted. Import removes no spec, so the next sync writes them again."""

from __future__ import annotations

from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import BLOCK
from agnostic_ai.model.spec import INSTRUCTIONS, PROJECT

_MESSAGE = "an output of it was deleted, and sync will write that again; to remove it everywhere, delete it here"


def report_deleted_outputs(job: Job) -> None:
    specs = [spec for spec in job.drafts.source.shared.specs if spec.layer == PROJECT and spec.kind != INSTRUCTIONS]
    own = {spec.file for spec in specs} | {asset.file for spec in specs for asset in spec.assets.values()}
    labels = set()
    for verdict in job.tree.verdicts.values():
        output = verdict.output
        if output and output.slot != BLOCK and job.tree.was_deleted(verdict) and job.asked.intersection(output.targets):
            labels.update(own.intersection(output.specs))
    changed = {label for label, draft in job.drafts.opened.items() if draft.data() != draft.before}
    job.report.notes += [Remark(label, _MESSAGE) for label in sorted(labels - changed)]
