"""Mark a branch's work as finished and take it off the board. Its handoffs stay.

example:
  agnostic-ai handoff done --branch fix/rounding
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.handoff._shared import add_branch_argument, add_tool_flag, branch_here, tool_name
from agnostic_ai.memory.outbox import kept_checkout
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.sessions.handing_off import finish
from agnostic_ai.sessions.handoffs import newest


def configure(parser: argparse.ArgumentParser) -> None:
    add_branch_argument(parser)
    add_tool_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    here = branch_here(stores)
    known = list(newest(stores, here))
    given_on, _ = kept_checkout() or (here, "")
    branch = args.branch or given_on
    if branch not in (here, *known):
        remedy = suggestion(branch, known) if known else "see `agnostic-ai handoff board`"
        raise bad_input(f"there is no handoff for `{branch}`", remedy)
    saved = finish(stores, branch, tool_name(args.tool))
    if args.json:
        entry = saved and stores.workspace.label(saved.log_entry)
        print_json("handoff done", {"branch": branch, "changed": bool(saved), "log": entry})
    else:
        print(f"Took {branch} off the board. Its handoffs stay." if saved else f"{branch} is not on the board.")
    return 0
