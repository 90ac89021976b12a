"""Guidance for code reviewers: a file of its own, or a section that sync added to an instruction file."""

from __future__ import annotations

from agnostic_ai.conversion.documents import without_headers
from agnostic_ai.conversion.item import Item, file_name
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.blocks import MARKDOWN, hand_written
from agnostic_ai.importing.edits import merging
from agnostic_ai.importing.items import names
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import BLOCK, Claim
from agnostic_ai.model.target import Target
from agnostic_ai.native.generated_text import is_pointer


def import_reviews(job: Job) -> None:
    for target in job.readers:
        reviews = target.reviews
        if not reviews or reviews.heading or reviews.write or target.name not in job.asked:
            continue
        name = job.tree.paths.named_path(target, reviews.at, "review-file")
        if not name:
            continue
        for scope in ("", *job.tree.folders):
            named = f"{scope}/{name}".lstrip("/")
            if job.tree.read(named) and (path := job.tree.real(named)):
                with job.findings.collecting():
                    _import_file(job, target, path, scope)


def _import_file(job: Job, target: Target, path: str, scope: str) -> None:
    tree = job.tree
    text, label = tree.text(path), tree.label(path)
    if tree.has_untaken_edit(path, BLOCK):
        return
    written, block = hand_written(text, label).strip(), ""
    if tree.is_open(path, BLOCK):
        block = without_headers(MARKDOWN.content(text, label) or "")
    if body := fences.escaped("\n\n".join(filter(None, [written, block]))):
        claims = (Claim(path, BLOCK, (target.name,), bool(written)),)
        add_review(job, Item("reviews", "", label, {}, body, owners=(target,), claims=claims), scope)


def without_review(job: Job, item: Item, scope: str) -> str:
    """A generated block, less the review section at its end, which becomes a spec."""
    text = f"\n{item.body}"
    for heading in {target.reviews.heading for target in item.owners if target.reviews} - {""}:
        rest, found, review = text.rpartition(f"\n{heading}\n")
        if not found:
            continue
        text = rest
        if guidance := "\n".join(line for line in review.split("\n") if not is_pointer(line)).strip("\n"):
            add_review(job, item._replace(body=guidance), scope)
    return text.strip("\n")


def add_review(job: Job, item: Item, scope: str) -> None:
    draft = job.drafts.named("reviews", file_name(scope) if scope else "review")
    if scope:
        draft.fields["scope"] = scope
    team = names(tuple(job.team))
    draft.body = merging.with_additions(draft.body, item.body, names(item.owners), team, may_fence=False)
    job.take(item, draft)
