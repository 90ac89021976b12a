"""Have a model propose memories from recent archived turns. They wait for `memory review`.

example:
  agnostic-ai memory suggest --command "claude -p --model haiku"
"""

from __future__ import annotations

import argparse
from contextlib import suppress

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.base.secrets import REDACTED
from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES
from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.archive._shared import named
from agnostic_ai.hooks.log import log_failure
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.upkeep.inbox import Proposal, checked, propose_all
from agnostic_ai.sessions.archiving import suggest, suggest_state
from agnostic_ai.sessions.archiving.archive import archived
from agnostic_ai.sessions.archiving.suggest_state import SENT, SuggestSettings

FOLDER, LAST_ANSWER = "suggest", "last-answer.txt"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--command", help="reads a prompt on stdin; by default, `memory.suggest.command`")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="when to end the command (default: 120)")
    parser.add_argument("--session", metavar="ID", help="only this conversation")
    parser.add_argument("--again", action="store_true", help="include turns that an earlier run has seen")
    parser.add_argument("--dry-run", action="store_true", help="print what would be sent, and run nothing")
    parser.add_argument("--background", action="store_true", help=argparse.SUPPRESS)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    try:
        return _run(stores, args)
    except InputError as error:
        if args.background:  # Nobody sees a background run's output, so `doctor` reports the failure.
            log_failure(stores.workspace, "archive", "", f"memory suggest: {error}")
        raise


def _run(stores: Stores, args: argparse.Namespace) -> int:
    if args.dry_run:
        digest = _digest(stores, args)
        if args.json:
            print_json("memory suggest", {"turns": digest.turns, "request": digest.text})
        else:
            print(digest.text or "No new turns in the archive.")
        return 0
    if suggest_state.is_suggesting():
        raise bad_input("`memory suggest` was started by its own command", "name a command that only answers")
    settings = _settings(stores, args)
    with locked(stores.personal_folder(FOLDER)):  # Runs take turns, so that no turn is paid for twice.
        digest = _digest(stores, args)
        queued = []
        if digest.turns:
            queued = _queue(stores, settings, digest)
    if args.json:
        rows = [{key: getattr(proposal, key) for key in ("id", "text", "reason", "scope")} for proposal in queued]
        print_json("memory suggest", {"turns": digest.turns, "proposals": rows})
    elif digest.turns:
        summary = f"{count(len(queued), 'new proposal')} from {count(digest.turns, 'turn')}."
        if queued:
            summary += " Run `agnostic-ai memory review`."
        print(*(f"- {proposal.text}" for proposal in queued), summary, sep="\n")
    else:
        print("No new turns in the archive. The `archive` builtin or `agnostic-ai archive import` fills it.")
    return 0


def _settings(stores: Stores, args: argparse.Namespace) -> SuggestSettings:
    manifests = stores.all_settings()
    settings = suggest_state.suggest_settings(manifests)
    given = {key: value for key in ("command", "timeout") if (value := getattr(args, key)) is not None}
    settings = settings._replace(**given)
    if not settings.command.strip():
        way_on = f"pass `--command`, or set `memory.suggest.command` in an untracked {LOCAL_MANIFEST_NAMES[0]}"
        if any(manifests.refused("memory", "suggest", "command")):
            cause = "a manifest that git tracks may not name the command, nor one that git cannot vouch for"
            raise bad_input(cause, f"run `agnostic-ai trust`, {way_on}")
        raise bad_input("no command is named", way_on)
    if not 0 < settings.timeout <= 86400:
        raise bad_input("the time limit is out of range", "give seconds, up to a day's")
    return settings


def _digest(stores: Stores, args: argparse.Namespace) -> suggest.Digest:
    chosen = list(archived(stores))
    if args.session:
        chosen = [named(chosen, args.session)]
    if args.again:
        return suggest.digest(stores, chosen, {})
    return suggest.digest(stores, chosen, suggest_state.marks(stores, SENT))


def _queue(stores: Stores, settings: SuggestSettings, digest: suggest.Digest) -> list[Proposal]:
    answer = suggest.ask(settings, digest.text, stores.workspace.root)
    kept = stores.personal / FOLDER / LAST_ANSWER
    write_atomic(kept, answer.text.encode(), 0o600)
    proposals = None if answer.failure else suggest.parse_answer(answer.text)
    if proposals is None:
        cause = answer.failure or "its output is no JSON array or list"
        remedy = f"its output is in {stores.workspace.label(kept)}, and the next run sends these turns again"
        raise bad_input(f"the command failed: {cause}", remedy)
    usable = []
    for proposal in proposals:
        if REDACTED not in proposal.text:
            with suppress(InputError):
                usable.append(checked(proposal))
    if len(usable) < len(proposals):
        warn(f"{count(len(proposals) - len(usable), 'proposal')} left out for holding a likely secret")
    queued = propose_all(stores, usable)
    suggest_state.advance(stores, SENT, digest.reached)
    return queued
