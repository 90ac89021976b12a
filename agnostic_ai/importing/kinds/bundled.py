"""Leaves the user files that came with a harness where they are."""

from __future__ import annotations

from functools import partial

from agnostic_ai.conversion.item import Item
from agnostic_ai.importing.tree import Tree
from agnostic_ai.model.target import At, Target
from agnostic_ai.native.bundled import bundled_names, is_from_template


def leave_if_bundled(tree: Tree, item: Item) -> bool:
    """Returns whether the agent or skill came with its harness."""
    if not tree.is_global or item.is_generated or item.kind not in ("agents", "skills"):
        return False
    for owner in item.owners:
        names = bundled_names(owner, partial(_text_at, tree, owner))
        if item.name in names or str(item.native.get("name")) in names:
            tree.leave(item.claims[0].path, f"it comes with {owner.title}")
            return True
    return False


def leave_if_template(tree: Tree, path: str, owners: tuple[Target, ...], text: str) -> bool:
    """Returns whether the user's `text` in this instruction file is built on the template of its only harness."""
    if not tree.is_global or len(owners) > 1 or not is_from_template(owners[0], text):
        return False
    tree.leave(path, f"it is about {owners[0].title}'s own files; copy what every harness should get into the source")
    return True


def _text_at(tree: Tree, target: Target, at: At) -> str:
    path = tree.place(target, at)
    if path is None:
        return ""
    return tree.text(path)
