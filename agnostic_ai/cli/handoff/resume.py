"""Show where a branch's work stands: its board section, newest handoff and log entry, and git since.

example:
  agnostic-ai handoff resume --branch fix/rounding
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.handoff._shared import add_branch_argument, as_json
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.resuming import describe, gather


def configure(parser: argparse.ArgumentParser) -> None:
    add_branch_argument(parser)
    parser.add_argument("--full", action="store_true", help="print the whole handoff")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    state = gather(stores, args.branch)
    if not args.json:
        print(visible("\n".join(describe(stores, state, args.full))))
        return 0
    notes = {"handoff": state.handoff, "log": state.log_entry, "pivot": state.pivot}
    git = {"branch": state.here, **state.status._asdict(), "since": state.since and state.since._asdict()}
    found = {name: note and as_json(stores, note) for name, note in notes.items()}
    rest = {"snapshot": state.snapshot or None, "git": git, "other_branches": state.elsewhere}
    print_json("handoff resume", {"branch": state.branch, **found, **rest})
    return 0
