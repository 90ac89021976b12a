"""What the handoff commands have in common."""

from __future__ import annotations

import argparse
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.git import Git
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line, visible
from agnostic_ai.sessions.checkout import current_branch
from agnostic_ai.sessions.handoffs import HEADER, Handoff


def add_tool_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tool", "--target", default="", metavar="T", help="the harness that you are; by default, the live one"
    )


def add_branch_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("branch", nargs="?", default=argparse.SUPPRESS, help="by default, the one that is checked out")
    parser.add_argument("--branch", help="the same, as a flag")


def tool_name(typed: str) -> str:
    """A target's name if it means one. Anyone else may leave a handoff too."""
    name = one_line(visible(typed), 40)
    return name and (registry.canonical_name(name) or name)


def branch_here(stores: Stores) -> str:
    return current_branch(Git(stores.workspace.root))


def as_json(stores: Stores, handoff: Handoff) -> dict[str, Any]:
    header = {key: getattr(handoff, key) for key in HEADER if key != "goal"}
    return {"path": stores.workspace.label(handoff.path), **header, "sections": handoff.sections}
