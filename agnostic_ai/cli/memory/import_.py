"""Bring in what other tools remember, as proposals to review. Their files are only read, and a repeat adds nothing.

example:
  agnostic-ai memory import
  agnostic-ai memory import claude --accept
  agnostic-ai memory import agent-cerebro --from backup/memory.sqlite3
"""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.cli._console import add_json_flag, error, print_json, warn
from agnostic_ai.cli.memory import _shared
from agnostic_ai.cli.memory._proposals import REVIEW, print_outcomes, print_proposals
from agnostic_ai.memory.sources import source_names
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.upkeep.intake import Intake, new_proposals, read_source
from agnostic_ai.memory.upkeep.review import accept


def configure(parser: argparse.ArgumentParser) -> None:
    shipped = ", ".join(source_names(registry.shipped_names()))
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{shipped}; by default all")
    parser.add_argument("-t", "--target", action="append", default=[], metavar="SOURCE", help="the same, as a flag")
    parser.add_argument("--from", "--path", dest="place", type=Path, metavar="PATH", help="read this file or folder")
    parser.add_argument("--accept", action="store_true", help="save them at once, with no review")
    parser.add_argument("--dry-run", action="store_true", help="show what is new and change nothing")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    known = source_names(registry.all_names())
    args.sources += args.target
    # People write `--from claude` for the source of that name.
    if not args.sources and args.place and args.place.name in known and not args.place.exists():
        args.sources, args.place = [args.place.name], None
    names = list(dict.fromkeys(_source_name(typed, known) for typed in args.sources)) or known
    place = _checked_place(args.place, names)
    stores = open_stores()
    reports = []
    status = 0
    for name in names:
        try:
            reports.append(_take(stores, read_source(stores, name, place, args.scope), args))
        except InputError as problem:
            if len(names) == 1:
                raise
            error(f"{name} is left out: {problem}")
            status = 2
    _print_summary(reports, args)
    if args.accept:
        for scope in stores.scopes:
            _shared.warn_if_over_budget(stores, scope)
    return status or int(any(report["failed"] for report in reports))


def _checked_place(typed: Path | None, names: list[str]) -> Path | None:
    if typed is None:
        return None
    if len(names) > 1:
        raise bad_input("--from needs exactly one source", f"name one before it: {', '.join(names)}")
    place = Path(os.path.expanduser(typed)).absolute()
    if not place.exists():
        raise bad_input("there is no such file or folder", "check the path after --from", str(typed))
    return place


def _print_summary(reports: list[dict[str, Any]], args: argparse.Namespace) -> None:
    if args.json:
        print_json("memory import", {"sources": reports})
    elif not any(report["found"] or report["refused"] for report in reports):
        message = "Found no memory to import."
        if not args.place:
            message += " Name its file or folder with --from."
        print(message)
    elif any(report["new"] for report in reports) and not args.accept and not args.dry_run:
        print(f"Nothing is saved until you run `{REVIEW}`.")


def _take(stores: Stores, intake: Intake, args: argparse.Namespace) -> dict[str, Any]:
    fresh = new_proposals(stores, intake.found)
    outcomes = []
    if args.accept and not args.dry_run:
        fresh = _already_waiting(stores, intake, args.scope) + fresh
        outcomes = accept(stores, fresh)
    elif not args.dry_run:
        fresh = inbox.propose_all(stores, fresh)
    if not args.dry_run and any(place.exists() for place in intake.places):
        stores.personal_folder("inbox")
        write_atomic(inbox.import_mark(stores, intake.source), b"")
    failed = [outcome for outcome in outcomes if outcome.error]
    print_outcomes(failed)
    for problem in intake.refused:
        warn(str(problem))
    if not args.json:
        _print_source(intake, fresh, len(failed), args)
    return {
        "source": intake.source,
        "found": len(intake.found),
        "new": [proposal._asdict() for proposal in fresh],
        "accepted": len(outcomes) - len(failed),
        "failed": len(failed),
        "refused": list(map(str, intake.refused)),
    }


def _already_waiting(stores: Stores, intake: Intake, scope: str | None) -> list[inbox.Proposal]:
    ids = {proposal.id for proposal in intake.found}
    return [each._replace(scope=scope or each.scope) for each in inbox.waiting(stores) if each.id in ids]


def _print_source(intake: Intake, fresh: list[inbox.Proposal], failed: int, args: argparse.Namespace) -> None:
    if not intake.found:
        if args.sources:
            print(f"{intake.source}: nothing in {', '.join(map(str, intake.places))}")
        return
    fate = "proposed"
    if args.dry_run:
        print_proposals(fresh)
        fate = "new"
    elif args.accept:
        fate = "saved"
    print(f"{intake.source}: {len(fresh) - failed} {fate}, {len(intake.found) - len(fresh)} known already")


def _source_name(typed: str, known: list[str]) -> str:
    """`cerebro` and `claude-code` are understood."""
    if typed in known:
        return typed
    for name in known:
        if name.rpartition("-")[2] in typed.lower().replace("_", "-").split("-"):
            return name
    raise bad_input(f"unknown source `{typed}`", suggestion(typed, known))
