"""Show where a branch's work stands: the last session if it stopped unfinished, or else the newest handoff.

example:
  agnostic-ai handoff resume --branch fix/rounding
"""

from __future__ import annotations

import argparse
from typing import Any

from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli._work import finder_here, session_fields, work_fields
from agnostic_ai.cli.handoff._shared import add_branch_argument, as_json
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.handoffs import Handoff
from agnostic_ai.sessions.resuming import describe, gather
from agnostic_ai.sessions.work.choosing import latest_work, outranks
from agnostic_ai.sessions.work.describing import ASKED_FOR, LIMIT, NO_LIMIT
from agnostic_ai.sessions.work.describing import describe as describe_work
from agnostic_ai.sessions.work.files import files_of
from agnostic_ai.sessions.work.wording import in_one_line


def configure(parser: argparse.ArgumentParser) -> None:
    add_branch_argument(parser)
    parser.add_argument("--full", action="store_true", help="print the whole handoff or work state")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    state = gather(stores, args.branch)
    lines, fields = describe(stores, state, args.full), None
    if state.branch == state.here:
        lines, fields = _with_latest_work(stores, state.handoff, lines, args.full)
    if not args.json:
        print(visible("\n".join(lines)))
        return 0
    notes = {"handoff": state.handoff, "log": state.log_entry, "pivot": state.pivot}
    git = {"branch": state.here, **state.status._asdict(), "since": state.since and state.since._asdict()}
    found = {name: note and as_json(stores, note) for name, note in notes.items()}
    rest = {"snapshot": state.snapshot or None, "git": git, "other_branches": state.elsewhere, "work": fields}
    print_json("handoff resume", {"branch": state.branch, **found, **rest})
    return 0


def _with_latest_work(
    stores: Stores, handoff: Handoff | None, lines: list[str], in_full: bool
) -> tuple[list[str], dict[str, Any] | None]:
    """The lines to print and the session's JSON fields. Unfinished work takes the place of an older handoff."""
    finder = finder_here(stores.settings.get("targets") or [], stores.workspace.root)
    work = latest_work(finder, in_full=in_full)
    for problem in dict.fromkeys(finder.problems):
        warn(problem)
    if work is None or (handoff and not outranks(work, handoff)):
        return lines, None
    if work.is_unfinished:
        files = files_of(finder, work)
        text = describe_work(work, files, handoff, ASKED_FOR, NO_LIMIT if in_full else LIMIT - 1)
        return [text], work_fields(work, files, text)
    if handoff:
        lines = ["That session outranks the older handoff below, which is background.", *lines]
    return [in_one_line(work), *lines], session_fields(work)
