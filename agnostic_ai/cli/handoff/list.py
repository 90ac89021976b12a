"""List the handoffs of every branch, the newest first.

example:
  agnostic-ai handoff list --branch main
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.handoff._shared import as_json, branch_here
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.wording import one_line, visible
from agnostic_ai.sessions.handoffs import all_handoffs
from agnostic_ai.sessions.project_log import kind_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--branch", help="only this branch's")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    found = [handoff for handoff in all_handoffs(stores, branch_here(stores)) if args.branch in (None, handoff.branch)]
    if args.json:
        print_json("handoff list", {"handoffs": [as_json(stores, handoff) for handoff in found]})
        return 0
    width = max((len(handoff.branch) for handoff in found), default=0)
    for handoff in found:
        mark = f"[{kind}] " if (kind := kind_of(handoff)) else ""
        when, title = handoff.date[:16].replace("T", " "), one_line(handoff.title, 70)
        print(visible(f"{when}  {handoff.branch:<{width}}  {handoff.tool:<8}  {mark}{title}  ({handoff.path.name})"))
    if not found:
        print("No handoffs. `agnostic-ai handoff write` saves one.")
    return 0
