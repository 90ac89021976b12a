"""Gemini CLI: its private notes on a project, and the memories that it added to the user's `GEMINI.md`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.formats.markdown.blocks import hand_written
from agnostic_ai.memory.items import split_items
from agnostic_ai.memory.sources._reading import as_fact, indexed_folder, project_roots, settings_of, text_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal

HEADING = "Gemini Added Memories"


def places(stores: Stores) -> Iterator[Path]:
    home = tool_home("GEMINI_CLI_HOME", "") / ".gemini"
    yield home / "GEMINI.md"
    if stores.workspace.contains(stores.workspace.root / "GEMINI.md"):
        yield stores.workspace.root / "GEMINI.md"
    listed = settings_of(home / "projects.json")
    names = listed["projects"] if isinstance(listed.get("projects"), dict) else listed
    for root in project_roots(stores):
        if name := names.get(str(root)) or names.get(str(root).lower()):
            yield home / "tmp" / str(name) / "memory"
        elif root.name not in names.values():  # otherwise the folder is another project's
            yield home / "tmp" / root.name / "memory"


def read(stores: Stores, place: Path) -> Iterator[Proposal]:
    if place.name != "GEMINI.md":
        yield from indexed_folder(place)
        return
    text = text_of(place)
    own = {item.text for item in split_items(hand_written(text, str(place)))}
    for item in split_items(text):
        if HEADING in item.headings and item.text in own:  # the rest of the file is instructions
            yield as_fact(place, item, "personal" if place.parent == stores.workspace.root else "global")
