"""Gemini CLI: its private notes on a project, and the memories that it added to the user's `GEMINI.md`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import memory as api

HEADING = "Gemini Added Memories"


def places(around: api.Surroundings) -> Iterator[Path]:
    yield around.in_home("GEMINI.md")
    if around.is_in_project("GEMINI.md"):
        yield around.root / "GEMINI.md"
    names = api.settings_of(around.in_home("projects.json"))
    if isinstance(names.get("projects"), dict):
        names = names["projects"]
    for root in around.project_roots():
        if name := names.get(str(root)) or names.get(str(root).lower()):
            yield around.in_home("tmp") / str(name) / "memory"
        elif root.name not in names.values():  # A folder that the list names is another project's.
            yield around.in_home("tmp") / root.name / "memory"


def read(around: api.Surroundings, place: Path) -> Iterator[api.Proposal]:
    """In `GEMINI.md`, all that is not under the heading is instructions."""
    if place.name != "GEMINI.md":
        yield from api.indexed_folder(place)
        return
    text = api.text_of(place)
    scope = "personal" if place.parent == around.root else "global"
    own = {item.text for item in api.split_items(api.hand_written(text, str(place)))}
    for item in api.split_items(text):
        if HEADING in item.headings and item.text in own:
            yield api.as_fact(place, item, scope)
