"""What a harness puts into its home by itself. It means nothing to the others, and an update may replace it."""

from __future__ import annotations

from collections.abc import Callable

from agnostic_ai.model.target import At, Target


def bundled_names(target: Target, text_at: Callable[[At], str]) -> set[str]:
    """The names of the agents and skills that came with the harness."""
    if target.home is None:
        return set()
    names = set(target.home.bundled)
    if target.home.bundled_list:
        listed = text_at(At(None, target.home.bundled_list))
        names.update(line.partition(":")[0].strip() for line in listed.splitlines())
    return names


def is_from_template(target: Target, instructions: str) -> bool:
    return target.home is not None and bool(target.home.template_mark) and target.home.template_mark in instructions
