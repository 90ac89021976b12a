"""Keeps another harness's permission rule away from a harness whose file goes on deciding it otherwise."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.permission_specs import withhold_permission
from agnostic_ai.importing.kinds.permissions import Address, Permissions, entry_key
from agnostic_ai.model.capabilities import capabilities
from agnostic_ai.model.values import DECISIONS
from agnostic_ai.native.rule_files import as_list


def yield_to_own_rules(job: Job, permissions: Permissions, path: str, left: Sequence[tuple[Address, Any]]) -> None:
    """`left` holds the file's entries that stay the user's. Sync would stop before it wrote over one."""
    name = permissions.target.name
    own = dict(entry_key(address, value) for address, value in left)
    if not own:
        return
    for draft in job.drafts.of_kind("settings"):
        if not draft.origins or not draft.spec().reaches(name):
            continue
        listed = draft.fields.get("permissions") or {}
        for decision in DECISIONS:
            clashing = [rule for rule in as_list(listed.get(decision)) if _clashes(permissions, own, decision, rule)]
            for rule in clashing:
                withhold_permission(job, draft, decision, rule, name)
                job.differs(job.tree.label(path), draft, f"{name} keeps its own decision for {rule}")


def _clashes(permissions: Permissions, own: Mapping[str, str], decision: str, rule: str) -> bool:
    for capability in capabilities([rule]):
        for output in permissions.written(decision, capability):
            key, value = entry_key(json.loads(output.slot), output.value)
            if own.get(key, value) != value:
                return True
    return False
