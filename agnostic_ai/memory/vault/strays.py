"""Pointers that a vault's page left behind, as when it or the vault was moved, or its worktree removed."""

from __future__ import annotations

import os
import posixpath
from pathlib import Path

from agnostic_ai.memory.facts import index
from agnostic_ai.memory.privacy import kept_out_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.folder import Vault, find_vault
from agnostic_ai.memory.vault.pages import Page, Wiki


def moved_pages(stores: Stores, scope: str, lines: list[str]) -> dict[index.Pointer, str]:
    """Each pointer whose file is gone has the target of the vault's page with the same title and file name."""
    strays = [pointer for pointer in index.pointers(lines) if _is_stray(stores, scope, pointer)]
    vault = find_vault(stores) if strays else None
    if vault is None or (scope == "project" and not vault.is_shared):
        return {}
    if scope == "global" and vault.is_shared:  # The line may name another project's page, or another machine's.
        return {}
    pages = list(Wiki(vault).pages.values())
    moved = {}
    for stray in strays:
        if page := _page_of(stray, pages, _was_in(vault, stores.folder_of(scope) / stray.target)):
            moved[stray] = vault.folder / page.name
    private = kept_out_of(stores.workspace, stores.folder_of(scope) / index.INDEX, moved.values())
    return {stray: stores.link_target(scope, path) for stray, path in moved.items() if path not in private}


def _is_stray(stores: Stores, scope: str, pointer: index.Pointer) -> bool:
    if pointer.fact or "://" in pointer.target or not pointer.target.endswith(".md"):
        return False
    if scope == "project" and os.path.isabs(pointer.target):  # The path may be a teammate's.
        return False
    return not os.path.exists(stores.folder_of(scope) / pointer.target)


def _was_in(vault: Vault, path: Path) -> bool:
    return Path(os.path.normpath(path)).is_relative_to(vault.folder)


def _page_of(stray: index.Pointer, pages: list[Page], was_in_vault: bool) -> Page | None:
    """A page keeps its place when the whole vault moves, and its file name when it moves within the vault."""
    titled = [page for page in pages if page.title == stray.title]
    if was_in_vault:
        found = [page for page in titled if posixpath.basename(page.name) == posixpath.basename(stray.target)]
    else:
        found = [page for page in titled if os.path.isabs(stray.target) and stray.target.endswith(f"/{page.name}")]
        found = sorted(found, key=lambda page: len(page.name))[-1:]
    if len(found) == 1:
        return found[0]
    return None


def follow_moved_pages(stores: Stores, scope: str, lines: list[str]) -> list[str]:
    """Mend `lines`, and say what changed."""
    changes = []
    for stray, target in moved_pages(stores, scope, lines).items():
        lines[stray.line - 1] = index.with_target(lines[stray.line - 1], target)
        changes.append(f"the line for {stray.title} now points to {target}")
    return changes
