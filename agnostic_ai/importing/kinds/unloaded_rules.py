"""Rules from a folder that no enabled harness reads, such as `.agents/rules`, must not swell every session."""

from __future__ import annotations

from agnostic_ai.base.spelling import count
from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.items import Remark
from agnostic_ai.importing.job import Job
from agnostic_ai.native.loading.items import BYTES_A_TOKEN
from agnostic_ai.render.instructions.kept_places import is_in_own_folder
from agnostic_ai.render.instructions.rules import read_rule

TOKEN_BUDGET = 1000


def hold_back_unloaded_rules(job: Job) -> None:
    """Past the budget, such rules load on request, although their files say "always"."""
    drafts = [draft for draft in job.drafts.of_kind("rules") if draft.before is None and _is_unloaded(job, draft)]
    tokens = sum(len(draft.body.encode()) for draft in drafts) // BYTES_A_TOKEN
    if tokens <= TOKEN_BUDGET:
        return
    message = (
        f"no harness loads this folder, so its {count(len(drafts), 'always-on rule')} ({tokens:,} tokens) load on "
        "request; remove `load` from the spec of each that must always load"
    )
    for draft in drafts:
        draft.fields["load"] = "on-request"
        job.report.notes.append(Remark(draft.origins[0].rpartition("/")[0] + "/", message))


def _is_unloaded(job: Job, draft: Draft) -> bool:
    spec, tree = draft.spec(), job.tree
    if not read_rule(spec, "").is_always or "places" not in spec.fields:
        return False
    for target in job.team:
        if target.rules is None:
            continue
        folder = tree.place(target, target.rules.at, "rules-dir")
        linked = tree.disk.follow(f"{folder}/{spec.name}{target.rules.suffix}")
        if linked in draft.origins or any(is_in_own_folder(tree.paths, target, path) for path in draft.origins):
            return False
    return True
