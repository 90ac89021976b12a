"""What a harness loads when it starts at the project root, worked out from its declaration and its files."""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.model.spec import Project
from agnostic_ai.model.target import Target
from agnostic_ai.native.files import NativeFiles
from agnostic_ai.native.loading.items import START_HOOK, TEXT_KINDS, Load, LoadedItem, tokens_in
from agnostic_ai.native.loading.listings import listed_items
from agnostic_ai.native.loading.programs import hooks, servers
from agnostic_ai.native.loading.texts import instruction_cap, memory_texts, texts

__all__ = ["START_HOOK", "TEXT_KINDS", "Load", "LoadedItem", "instruction_cap", "load_of", "tokens_in"]


def load_of(target: Target, project: Project, sites: Sequence[NativeFiles]) -> Load:
    """`sites` are the project and then the home, or the home alone."""
    items = [*texts(target, sites), *listed_items(target, sites)]
    programs: dict[tuple[str, ...], LoadedItem] = {}
    for site in sites:
        for item in (*hooks(target, site), *servers(target, site)):
            programs.setdefault((item.kind, item.name, str(item.path)), item)
    items += programs.values()
    items += memory_texts(target, project, sites[0], items)
    return Load(target, items)
