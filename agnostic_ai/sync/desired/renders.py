"""Render is pure, so a second look at the tree need not repeat it when the survey found the same."""

from __future__ import annotations

from typing import Any

from agnostic_ai.model.outputs import Rendered
from agnostic_ai.render.pipeline import render


class Renders:
    def __init__(self) -> None:
        self._done: list[tuple[tuple[Any, ...], Rendered]] = []

    def __call__(self, *arguments: Any) -> Rendered:
        for earlier, rendered in self._done:
            if earlier == arguments:
                return rendered
        rendered = render(*arguments)
        self._done.append((arguments, rendered))
        return rendered
