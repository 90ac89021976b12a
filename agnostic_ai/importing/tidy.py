"""`import --tidy`: forgets where each item was, so that sync may choose the smallest layout."""

from __future__ import annotations

from agnostic_ai.formats.markdown.imports import without_import_lines
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.model.spec import PROJECT
from agnostic_ai.model.target import SHARED_FILE


def forget_places(job: Job) -> None:
    job.kept_files.clear()
    for spec in job.drafts.source.shared.specs:
        if spec.layer == PROJECT and "places" in spec.fields:
            draft = job.drafts.open(spec)
            del draft.fields["places"]
            if draft.kind == "rules":
                _drop_bridge(draft)


def _drop_bridge(rule: Draft) -> None:
    """A rule that was an instruction file may import the shared one, which sync now delivers by itself."""
    rule.body = without_import_lines(rule.body, lambda found: found.path == SHARED_FILE).strip("\n")
