"""The further instruction files that a harness will be told to load, once sync has written its settings."""

from __future__ import annotations

from agnostic_ai.model.context import Context
from agnostic_ai.model.target import Target
from agnostic_ai.native.instruction_names import names_in


def chosen_names(ctx: Context, target: Target) -> list[str]:
    """The setting may be the user's own, or stand in a settings spec of the team."""
    key = target.instructions and target.instructions.names_key
    path = key and ctx.path(target, key.at)
    if not key or not path:
        return []
    shared = [spec.native(target.name) for spec in ctx.specs("settings", target) if not spec.is_personal]
    for data in (*reversed(shared), ctx.survey.foreign.get(path, {})):
        if names := names_in(data, key):
            return names
    return []
