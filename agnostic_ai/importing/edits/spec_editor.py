"""Opens the specs behind an edited output, and makes the edit's changes of fields in them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from agnostic_ai.importing.drafts import Draft
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.kinds.variables import Variables
from agnostic_ai.model.outputs import Claim, Output
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Target
from agnostic_ai.sync.state.written import Written

_ALIASES = {"tools": ("can",), "globs": ("paths", "applyTo")}
_PER_TARGET = ("model", "effort")


class Stuck(Exception):
    """The edit cannot be taken back. The text says why."""


class SpecEditor:
    def __init__(self, job: Job, variables: Variables) -> None:
        self.job = job
        self.tree = job.tree
        self.variables = variables
        self.written = Written(job.drafts.workspace)
        self.specs: dict[str, Spec] = {}
        for spec in (*job.drafts.source.personal.specs, *job.drafts.source.shared.specs):
            self.specs.setdefault(spec.file, spec)
        self.changed: dict[tuple[str, str], Any] = {}  # An earlier edit gave this field of this spec that value.

    def settle(self, path: str, slot: str, output: Output) -> None:
        self.tree.settled.add((path, slot))
        self.job.claims.append(Claim(path, slot, output.targets, is_users=False, specs=output.specs))

    def draft(self, output: Output) -> Draft:
        if output.specs:
            spec = self.specs.get(output.specs[0])
        else:
            spec = None
        if spec is None:
            raise Stuck("no spec stands behind it")
        return self.open(spec, output)

    def open(self, spec: Spec, output: Output) -> Draft:
        """A builtin's or a pack's spec is changed in a copy, which then replaces it."""
        drafts = self.job.drafts
        draft: Draft | None
        if drafts.is_editable(spec):
            draft = drafts.open(spec)
        else:
            draft = drafts.find(spec.kind, spec.name)
        if draft is None:
            draft = drafts.create(spec.kind, spec.name)
            draft.fields, draft.body, draft.assets = dict(spec.fields), spec.body, dict(spec.assets)
        draft.origins.append(self.tree.label(output.path))
        return draft

    def set_fields(self, draft: Draft, target: Target, old: Json, new: Json) -> None:
        """The edit is for every harness, unless this one has the field to itself or another's edit says otherwise."""
        own = draft.fields.get(f"x-{target.name}") or {}
        for key in changed_keys(old, new):
            value = new.get(key)
            is_contested = self.changed.setdefault((draft.label, key), value) != value and key != "model"
            if key not in own and not is_contested:
                self.set_shared(draft, key, _patched(draft.fields.get(key), old.get(key), value, key))
                continue
            if key in _PER_TARGET and isinstance(value, Mapping) and value:
                value = value[target.name]
            draft.set_native(target.name, {key: value})
            if is_contested:
                self.job.differs(draft.origins[-1], draft, f"{target.name} keeps its own `{key}`")

    def set_shared(self, draft: Draft, key: str, value: Any) -> None:
        for alias in _ALIASES.get(key, ()):
            draft.fields.pop(alias, None)
        if value is None:
            draft.fields.pop(key, None)
        self.job.drafts.fill(draft, {key: value})


def changed_keys(old: Json, new: Json) -> list[str]:
    return [key for key in old | new if old.get(key) != new.get(key)]


def _patched(shared: Any, old: Any, new: Any, key: str) -> Any:
    """The field after an edit from `old` to `new`. A map keeps the keys that this harness never saw."""
    if key in _PER_TARGET and isinstance(shared, str) and new:
        return {"default": shared} | new
    old_map, new_map = old or {}, new or {}
    if not all(isinstance(value, Mapping) for value in (shared, old_map, new_map)):
        return new
    return _patched_map(shared, old_map, new_map) or None


def _patched_map(shared: Json, old: Json, new: Json) -> Json:
    kept = {name: value for name, value in shared.items() if name in new or name not in old}
    changed = {name: value for name, value in new.items() if old.get(name) != value}
    return kept | changed
