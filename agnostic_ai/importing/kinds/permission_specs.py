"""Puts a permission rule into the settings spec that reaches the right harnesses."""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.model.capabilities import capabilities
from agnostic_ai.native.rule_files import as_list

SHARED_SPEC = "permissions"


def add_permission(
    job: Job, decision: str, rule: str, origin: str, only: str = "", without: Sequence[str] = ()
) -> Draft:
    """The rule goes to the target `only`, or else to all targets but those in `without`."""
    if only:
        draft = job.drafts.named("settings", f"{SHARED_SPEC}-{only}")
        draft.fields["target"] = only
    else:
        draft = job.drafts.named("settings", _name_without(SHARED_SPEC, without))
        for target in without:
            draft.exclude(target)
    _add_rule(draft, decision, rule)
    draft.origins.append(origin)
    return draft


def withhold_permission(job: Job, draft: Draft, decision: str, rule: str, target: str) -> None:
    """Move the rule into a spec that reaches the same harnesses as the draft, less the target."""
    listed = draft.fields["permissions"]
    listed[decision] = [other for other in as_list(listed[decision]) if other != rule]
    other = job.drafts.named("settings", _name_without(draft.name, [target]))
    if not other.fields:
        other.fields = {key: draft.fields[key] for key in ("target", "target-exclude") if key in draft.fields}
        other.exclude(target)
    _add_rule(other, decision, rule)
    other.origins += draft.origins


def _name_without(name: str, targets: Sequence[str]) -> str:
    return "-not-".join([name, *targets])


def _add_rule(draft: Draft, decision: str, rule: str) -> None:
    listed = draft.fields.setdefault("permissions", {})
    known = listed.get(decision)
    if not isinstance(known, list):
        known = as_list(known)
    if any(capability not in capabilities(known) for capability in capabilities([rule])):
        listed[decision] = [*known, rule]
