"""Accept, edit or dismiss proposals: one by one in a terminal, or by id. A dismissed one does not return.

example:
  agnostic-ai memory review
  agnostic-ai memory review --accept 1ee08301 --dismiss 77b1d3c0
  agnostic-ai memory review --edit 1ee08301 --text "Deploys go through main"
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.cli.memory._proposals import REVIEW, outcome_json, print_outcomes, print_proposals
from agnostic_ai.cli.memory._review_dialogue import converse, edited, show
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.upkeep.review import ReviewOutcome, accept, accept_edited


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="look at these only, in full")
    parser.add_argument("--list", action="store_true", help="list them and ask nothing")
    for verb in ("accept", "dismiss"):
        parser.add_argument(f"--{verb}", nargs="+", action="extend", default=[], metavar="ID", help="ids, or `all`")
    parser.add_argument("--edit", metavar="ID", help="accept it with other words, from --text or your editor")
    parser.add_argument("--text", help="the words for --edit, or - to read them from standard input")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.ids[1:] and args.ids[0] in ("accept", "dismiss"):  # the flag, without its dashes
        getattr(args, args.ids[0]).extend(args.ids[1:])
        args.ids = []
    stores = open_stores()
    waiting = [p._replace(scope=args.scope) if args.scope and p.action == "add" else p for p in inbox.waiting(stores)]
    in_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not args.json
    if args.text is not None and not args.edit:
        raise bad_input("--text goes with --edit", f"run `{REVIEW} --edit ID --text TEXT`")
    if not (args.accept or args.dismiss or args.edit):
        shown = _chosen(waiting, args.ids or ["all"])
        if args.json:
            print_json("memory review", {"proposals": [proposal._asdict() for proposal in shown]})
        elif not shown:
            print("No proposals are waiting.")
        elif in_terminal and not args.list:
            converse(stores, shown)
        elif args.ids:
            for proposal in shown:
                show(stores, proposal)
        else:
            print_proposals(shown)
            print(f"Decide with `{REVIEW} --accept ID`, `--dismiss ID` or `--edit ID --text TEXT`.")
        return 0

    accepted, dismissed, changed = (_chosen(waiting, ids) for ids in (args.accept, args.dismiss, [args.edit or ""]))
    decided = [*accepted, *dismissed, *changed]
    if args.ids or len(set(decided)) < len(decided) or len(changed) > 1:
        raise bad_input("each proposal takes one decision", "put each id after one of --accept, --dismiss and --edit")
    if changed and args.text is None and not in_terminal:
        raise bad_input("there is no terminal for an editor", "give the new words with --text")
    outcomes = [
        accept_edited(stores, proposal, edited(proposal.text) if args.text is None else _shared.text_of(args.text))
        for proposal in changed
    ]
    outcomes += accept(stores, accepted)
    inbox.settle(stores, dismissed, "dismissed")
    outcomes += [ReviewOutcome(proposal, "dismissed") for proposal in dismissed]
    if args.json:
        print_json("memory review", {"decided": list(map(outcome_json, outcomes))})
    else:
        print_outcomes(outcomes)
    return 1 if any(outcome.error for outcome in outcomes) else 0


def _chosen(waiting: Sequence[Proposal], ids: Sequence[str]) -> list[Proposal]:
    """The start of an id is enough."""
    if "all" in ids:
        return list(waiting)
    chosen = []
    for typed in filter(None, ids):
        found = [p for p in waiting if p.id == typed] or [p for p in waiting if p.id.startswith(typed)]
        if len(found) != 1:
            raise bad_input(
                f"{'several proposals have' if found else 'no proposal has'} the id `{typed}`", f"see `{REVIEW} --list`"
            )
        chosen += found
    return list(dict.fromkeys(chosen))
