"""Pointers that a vault's page left behind, as when its worktree was removed or the vault's folder was moved."""

from __future__ import annotations

import os

from agnostic_ai.memory.facts import index
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.folder import find_vault
from agnostic_ai.memory.vault.pages import Wiki


def moved_pages(stores: Stores, scope: str, lines: list[str]) -> dict[index.Pointer, str]:
    """Each pointer whose file is gone has the target of the page with the same title and place in the vault."""
    strays = [one for one in index.pointers(lines) if os.path.isabs(one.target) and not os.path.exists(one.target)]
    vault = find_vault(stores) if strays else None
    if vault is None or scope == "project":
        return {}
    if scope == "global" and vault.is_shared:  # The line may name another project's page, or another machine's.
        return {}
    moved = {}
    for page in Wiki(vault).pages.values():
        for stray in strays:
            if stray.title == page.title and stray.target.endswith(f"/{page.name}"):
                moved[stray] = stores.link_target(scope, vault.folder / page.name)
    return moved


def follow_moved_pages(stores: Stores, scope: str, lines: list[str]) -> list[str]:
    """Mend `lines`, and say what changed."""
    changes = []
    for stray, target in moved_pages(stores, scope, lines).items():
        lines[stray.line - 1] = index.with_target(lines[stray.line - 1], target)
        changes.append(f"the line for {stray.title} now points to {target}")
    return changes
