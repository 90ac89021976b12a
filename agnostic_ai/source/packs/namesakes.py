"""A harness's own installer puts the plugin's name before each item's, so two plugins often share a name."""

from __future__ import annotations

from collections.abc import Iterable

from agnostic_ai.model.kinds import PROMPT_KINDS
from agnostic_ai.model.spec import Project, Spec


def with_free_names(pack: Project, pack_name: str, earlier: Iterable[Spec]) -> Project:
    """A prompt gets its pack's name in front if an earlier pack has another prompt of that name."""
    bodies = {(spec.kind, spec.name): spec.body for spec in earlier if spec.kind in PROMPT_KINDS}
    specs = []
    new_keys: dict[tuple[str, str], tuple[str, str]] = {}
    for spec in pack.specs:
        name = spec.name
        if bodies.get((spec.kind, name), spec.body) != spec.body:
            name = f"{pack_name}-{name}"
        new_keys[spec.kind, spec.name] = spec.kind, name
        specs.append(spec._replace(name=name))
    bundles = []
    for bundle in pack.bundles:
        bundles.append(bundle._replace(users=frozenset(new_keys.get(key, key) for key in bundle.users)))
    return pack._replace(specs=tuple(specs), bundles=tuple(bundles))
