"""Show the resume board: each branch with unfinished work, and the command that resumes it.

example:
  agnostic-ai handoff board --all
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.cli._console import add_json_flag, print_json, tell
from agnostic_ai.cli.handoff._shared import as_json, branch_here
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.board import resume_command, section, split_board, unfinished
from agnostic_ai.sessions.checkout import NO_BRANCH
from agnostic_ai.sessions.handoffs import Handoff


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="also every project that has `memory.personal: repo`")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    boards = [(stores.workspace.root.name, unfinished(stores, branch_here(stores)))]
    boards += _central_boards(stores) if args.all else []
    root = str(stores.workspace.root)
    found = [(name, h, resume_command(h, args.all or h.worktree != root)) for name, board in boards for h in board]
    if args.json:
        rows = [{"project": name, **as_json(stores, handoff), "resume": command} for name, handoff, command in found]
        print_json("handoff board", {"branches": rows})
        return 0
    titled = ((h._replace(branch=f"{name}: {h.branch}") if args.all else h, command) for name, h, command in found)
    print(visible("\n\n".join("\n".join(section(*row)) for row in titled)) or "Nothing is in flight.")
    if folded := split_board(stores, branch_here(stores))[1]:
        names = visible(", ".join(handoff.branch for handoff in folded))
        tell(f"Folded away, since the branch is deleted: {names}. `handoff resume BRANCH` still shows the handoff.")
    if args.all and len(boards) == 1 and not stores.keeper.is_global:
        tell("Other projects show here once their manifest has `memory.personal: repo`.")
    return 0


def _central_boards(own: Stores) -> list[tuple[str, list[Handoff]]]:
    home = home_workspace()
    folders = (folder for folder in sorted(home.local.glob("projects/*")) if folder != own.personal)
    return [
        (f.name.rpartition("-")[0], unfinished(Stores(home, {}, home, f, Boundary(home)), NO_BRANCH)) for f in folders
    ]
