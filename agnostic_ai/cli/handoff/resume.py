"""Show where a branch's work stands: the last session if it stopped unfinished, or else the newest handoff.

example:
  agnostic-ai handoff resume --branch fix/rounding
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli._work import finder_here, session_fields, work_fields
from agnostic_ai.cli.handoff._shared import add_branch_argument, as_json
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.resuming import describe, gather
from agnostic_ai.sessions.work.choosing import latest_work
from agnostic_ai.sessions.work.describing import ASKED_FOR, LIMIT, NO_LIMIT, in_one_line, needs_work_state, outranks
from agnostic_ai.sessions.work.describing import describe as describe_work
from agnostic_ai.sessions.work.files import files_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_branch_argument(parser)
    parser.add_argument("--full", action="store_true", help="print the whole handoff or work state")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    state = gather(stores, args.branch)
    finder = finder_here(stores.settings.get("targets") or [], stores.workspace.root)
    work = None
    if state.branch == state.here:
        work = latest_work(finder, in_full=args.full)
    for problem in dict.fromkeys(finder.problems):
        warn(problem)
    lines, fields = describe(stores, state, args.full), None
    if work and needs_work_state(work, state.handoff):
        files, limit = files_of(finder, work), NO_LIMIT if args.full else LIMIT - 1
        lines = [describe_work(work, files, state.handoff, ASKED_FOR, limit)]
        fields = work_fields(work, files, lines[0])
    elif work and (state.handoff is None or outranks(work, state.handoff)):
        lines.insert(0, in_one_line(work))
        if state.handoff:
            lines.insert(1, "That session outranks the older handoff below, which is background.")
        fields = session_fields(work)
    if not args.json:
        print(visible("\n".join(lines)))
        return 0
    notes = {"handoff": state.handoff, "log": state.log_entry, "pivot": state.pivot}
    git = {"branch": state.here, **state.status._asdict(), "since": state.since and state.since._asdict()}
    found = {name: note and as_json(stores, note) for name, note in notes.items()}
    rest = {"snapshot": state.snapshot or None, "git": git, "other_branches": state.elsewhere, "work": fields}
    print_json("handoff resume", {"branch": state.branch, **found, **rest})
    return 0
