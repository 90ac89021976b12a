"""Takes back an `allow` rule, a model or an effort that was deleted by hand. Doing so never grants more."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.permissions import Permissions
from agnostic_ai.model.capabilities import capabilities
from agnostic_ai.model.outputs import Claim, Output, is_entry
from agnostic_ai.model.spec import PROJECT
from agnostic_ai.model.target import Settings, Target
from agnostic_ai.native.rule_files import as_list


def take_dropped_settings(job: Job, target: Target, settings: Settings, permissions: Permissions, path: str) -> None:
    for output in _deleted_entries(job, path):
        address = tuple(json.loads(output.slot))
        for draft in _drafts_of(job, output):
            if permissions.holds(address):
                is_taken = _drop_allowance(permissions, draft, output)
            else:
                is_taken = _drop_choice(target, settings, draft, address)
            if is_taken:
                draft.origins.append(job.tree.label(path))
                job.forget_original(Claim(path, output.slot, (target.name,), is_users=False))


def _deleted_entries(job: Job, path: str) -> Iterator[Output]:
    for verdict in job.tree.verdicts.values():
        if verdict.path != path or not verdict.output or not is_entry(verdict.slot):
            continue
        if job.tree.was_removed_here(verdict, json.loads(verdict.slot)[:-1]):
            yield verdict.output


def _drafts_of(job: Job, output: Output) -> list[Draft]:
    specs = job.drafts.source.shared.of_kind("settings")
    return [job.drafts.open(spec) for spec in specs if spec.layer == PROJECT and spec.file in output.specs]


def _drop_allowance(permissions: Permissions, draft: Draft, output: Output) -> bool:
    """Remove each `allow` rule that gives the target this entry."""
    listed = draft.fields.get("permissions") or {}
    rules = as_list(listed.get("allow"))
    remaining = [rule for rule in rules if output.slot not in _slots_of(permissions, rule)]
    if remaining == rules:
        return False
    listed["allow"] = remaining
    return True


def _slots_of(permissions: Permissions, rule: str) -> set[str]:
    return {output.slot for capability in capabilities([rule]) for output in permissions.written("allow", capability)}


def _drop_choice(target: Target, settings: Settings, draft: Draft, address: tuple[Any, ...]) -> bool:
    """A choice that the source makes for all harnesses stays."""
    for field, keys in (("model", settings.model), ("effort", settings.effort)):
        choices = draft.fields.get(field)
        if address == keys and isinstance(choices, dict) and target.name in choices:
            del choices[target.name]
            if not choices:
                del draft.fields[field]
            return True
    return False
