"""Show the resume board: each branch with unfinished work, and the command that resumes it.

example:
  agnostic-ai handoff board --all
"""

from __future__ import annotations

import argparse
import os
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.cli._console import add_json_flag, print_json, tell, warn
from agnostic_ai.cli.handoff._shared import as_json, branch_here
from agnostic_ai.home.handoffs import unfinished_in_mirror
from agnostic_ai.home.projects import Project, projects_elsewhere, projects_from
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.board import resume_command, section, split_board, unfinished
from agnostic_ai.sessions.handoffs import Handoff


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every known project, and those that `home sync` brought")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    projects = [Project(stores.workspace.root.name, stores)]
    if args.all:
        projects = projects_from(stores)
    found = [(project.name, *row) for project in projects for row in _rows(project, args.all)]
    if args.all:
        for project in projects_elsewhere(projects):
            found += [(project.name, handoff, "") for handoff in unfinished_in_mirror(project.stores)]
    if args.json:
        print_json("handoff board", {"branches": [_row_json(stores, *row) for row in found]})
        return 0
    sections = []
    for name, handoff, command in found:
        if args.all:
            handoff = handoff._replace(branch=f"{name}: {handoff.branch}")
        lines = section(handoff, command)
        if not command:
            lines.append(f"- not on this machine: clone it to resume, or read {handoff.path}")
        sections.append("\n".join(lines))
    print(visible("\n\n".join(sections)) or "Nothing is in flight.")
    if folded := split_board(stores, branch_here(stores))[1]:
        names = visible(", ".join(handoff.branch for handoff in folded))
        tell(f"Folded away, since the branch is deleted: {names}. `handoff resume BRANCH` still shows the handoff.")
    return 0


def _row_json(stores: Stores, project: str, handoff: Handoff, command: str) -> dict[str, Any]:
    return {"project": project, **as_json(stores, handoff), "resume": command or None}


def _rows(project: Project, is_one_of_all: bool) -> list[tuple[Handoff, str]]:
    """Each open handoff with its command. Among all projects, one that cannot be read does not hide the others."""
    workspace = project.stores.workspace
    try:
        handoffs = unfinished(project.stores, branch_here(project.stores))
    except (InputError, OSError) as error:
        if not is_one_of_all:
            raise
        warn(f"{project.name} is left out: {error}")
        return []
    rows = []
    for handoff in handoffs:
        place = handoff.worktree
        if not os.path.isdir(place) and not workspace.is_global:  # It came from another machine, or the folder moved.
            place = str(workspace.root)
        is_away = is_one_of_all or place != str(workspace.root)
        rows.append((handoff, resume_command(handoff._replace(worktree=place), is_away)))
    return rows
