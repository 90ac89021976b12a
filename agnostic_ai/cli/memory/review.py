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
from agnostic_ai.memory.stores import Stores, open_stores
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
    _shared.add_secret_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.ids[1:] and args.ids[0] in ("accept", "dismiss"):  # People also type these flags without their dashes.
        getattr(args, args.ids[0]).extend(args.ids[1:])
        args.ids = []
    if args.text is not None and not args.edit:
        raise bad_input("--text goes with --edit", f"run `{REVIEW} --edit ID --text TEXT`")
    stores = open_stores()
    waiting = [_in_scope(proposal, args.scope) for proposal in inbox.waiting(stores)]
    if not (args.accept or args.dismiss or args.edit):
        _look_at(stores, _chosen(waiting, args.ids or ["all"]), args)
        return 0
    outcomes = _decide(stores, waiting, args)
    if args.json:
        print_json("memory review", {"decided": list(map(outcome_json, outcomes))})
    else:
        print_outcomes(outcomes)
    return int(any(outcome.error for outcome in outcomes))


def _in_scope(proposal: Proposal, scope: str | None) -> Proposal:
    """A scope flag says where new facts go. A repair stays with the fact that it is about."""
    if scope and proposal.action == "add":
        return proposal._replace(scope=scope)
    return proposal


def _is_in_terminal(args: argparse.Namespace) -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty() and not args.json


def _look_at(stores: Stores, proposals: list[Proposal], args: argparse.Namespace) -> None:
    if args.json:
        print_json("memory review", {"proposals": [proposal._asdict() for proposal in proposals]})
    elif not proposals:
        print("No proposals are waiting.")
    elif _is_in_terminal(args) and not args.list:
        converse(stores, proposals)
    elif args.ids:
        for proposal in proposals:
            show(stores, proposal)
    else:
        print_proposals(proposals)
        print(f"Decide with `{REVIEW} --accept ID`, `--dismiss ID` or `--edit ID --text TEXT`.")


def _decide(stores: Stores, waiting: list[Proposal], args: argparse.Namespace) -> list[ReviewOutcome]:
    accepted = _chosen(waiting, args.accept)
    dismissed = _chosen(waiting, args.dismiss)
    changed = _chosen(waiting, [args.edit or ""])
    decided = [*accepted, *dismissed, *changed]
    if args.ids or len(set(decided)) < len(decided) or len(changed) > 1:
        raise bad_input("each proposal takes one decision", "put each id after one of --accept, --dismiss and --edit")
    outcomes = [accept_edited(stores, proposal, _new_words(proposal, args)) for proposal in changed]
    outcomes += accept(stores, accepted)
    inbox.settle(stores, dismissed, "dismissed")
    return outcomes + [ReviewOutcome(proposal, "dismissed") for proposal in dismissed]


def _new_words(proposal: Proposal, args: argparse.Namespace) -> str:
    if args.text is not None:
        return _shared.text_to_save(args)
    if not _is_in_terminal(args):
        raise bad_input("there is no terminal for an editor", "give the new words with --text")
    return edited(proposal.text)


def _chosen(waiting: Sequence[Proposal], ids: Sequence[str]) -> list[Proposal]:
    """The start of an id is enough."""
    if "all" in ids:
        return list(waiting)
    chosen = []
    for typed in filter(None, ids):
        found = [p for p in waiting if p.id == typed] or [p for p in waiting if p.id.startswith(typed)]
        if not found:
            raise bad_input(f"no proposal has the id `{typed}`", f"see `{REVIEW} --list`")
        if len(found) > 1:
            raise bad_input(f"several proposals have the id `{typed}`", f"see `{REVIEW} --list`")
        chosen += found
    return list(dict.fromkeys(chosen))
