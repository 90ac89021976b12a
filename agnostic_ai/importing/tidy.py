"""`import --tidy`: forgets where each item was, so that sync may choose the smallest layout."""

from __future__ import annotations

from agnostic_ai.formats.markdown.imports import imports_in, without_import_lines
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.model.spec import PROJECT
from agnostic_ai.model.target import SHARED_FILE
from agnostic_ai.native.generated_text import is_quiet_bridge


def forget_places(job: Job) -> None:
    job.kept_files.clear()
    for spec in job.drafts.source.shared.specs:
        if spec.layer == PROJECT and "places" in spec.fields:
            _forget(job.drafts.open(spec))


def needs_its_folder(draft: Draft) -> bool:
    """A subfolder's instructions import files by their path from there, which would lead nowhere from a rule file."""
    if "scope" not in draft.fields:
        return False
    paths = {found.path for found in imports_in(draft.body)} - {SHARED_FILE}
    return any(not path.startswith(("/", "~")) for path in paths)


def _forget(draft: Draft) -> None:
    if draft.kind == "rules":
        if needs_its_folder(draft):
            return
        if is_quiet_bridge(draft.body):
            return  # The rule is only an import that loads nothing twice.
        # A rule that was an instruction file may import the shared one, which sync now delivers by itself.
        body = without_import_lines(draft.body, lambda found: found.path == SHARED_FILE)
        draft.body = "\n".join(line for line in body.split("\n") if not is_quiet_bridge(line)).strip("\n")
    del draft.fields["places"]
