"""Takes back a hook or a server that was removed from a harness's file: its spec no longer reaches that harness."""

from __future__ import annotations

import json

from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.hook_files import handler_at
from agnostic_ai.model.outputs import Claim, Output, is_entry
from agnostic_ai.model.spec import PROJECT, Spec
from agnostic_ai.sync.planning.verdicts import Verdict


def take_removed_entries(job: Job) -> None:
    specs = {spec.file: spec for spec in job.drafts.source.shared.specs if spec.layer == PROJECT}
    entries: dict[tuple[str, tuple[str, ...]], list[Verdict]] = {}
    for verdict in job.tree.verdicts.values():
        output = verdict.output
        if output and _is_hook_or_server(output) and not job.asked.isdisjoint(output.targets):
            entries.setdefault((output.specs[0], output.targets), []).append(verdict)
    rewritten = {(file, claim.targets) for claim in job.claims for file in claim.specs}
    for (file, targets), verdicts in entries.items():
        if file not in specs or specs[file].kind not in ("hooks", "mcps") or (file, targets) in rewritten:
            continue
        if all(job.tree.was_removed_here(verdict, json.loads(verdict.slot)[:1]) for verdict in verdicts):
            _take(job, specs[file], targets, verdicts)


def _is_hook_or_server(output: Output) -> bool:
    """A key that a hook file needs beside its hooks is neither."""
    if not is_entry(output.slot) or not output.specs:
        return False
    if output.kind == "hooks":
        return handler_at(*output.key, output.value) is not None
    return output.kind == "mcps"


def _take(job: Job, spec: Spec, targets: tuple[str, ...], verdicts: list[Verdict]) -> None:
    draft = job.drafts.open(spec)
    for name in targets:
        draft.exclude(name)
    for verdict in verdicts:
        draft.origins.append(job.tree.label(verdict.path))
        job.forget_original(Claim(*verdict.key, targets, is_users=False))
    message = f"{' and '.join(targets)} no longer gets it; to remove it everywhere, delete it here"
    job.report.notes.append(Remark(draft.label, message))
