"""Print an archived conversation, its last turns, or the part around one turn.

examples:
  agnostic-ai archive show 3c7750f3 --turn 14
  agnostic-ai archive show --last 10
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.archive._shared import Found, named, summary
from agnostic_ai.memory.conversations import Conversation, Turn, render_turns
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.archiving.archive import archived


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("session", nargs="?", metavar="ID", help="its id, or the start of it; by default, the latest")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--last", type=int, metavar="N", help="only the last N turns, with their steps")
    part.add_argument("--turn", type=int, metavar="N", help="only this turn and its neighbours")
    parser.add_argument("--around", type=int, default=2, metavar="N", help="neighbours on each side (default: 2)")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    found = _chosen(list(archived(stores)), args.session)
    conversation = found[1]
    part = conversation.holding(_wanted(conversation, args))
    if args.json:
        messages = [{"turn": t.number, "role": t.role, "time": t.time, "text": t.text} for t in part.turns]
        steps = [{"turn": t.number, "kind": t.role, "time": t.time, "text": t.text} for t in part.steps]
        print_json("archive show", summary(stores, found) | {"messages": messages, "steps": steps})
    else:
        title = f"# {conversation.target} session {conversation.session}, {conversation.date}"
        print(visible(f"{title}\n{render_turns(part.records)}"), end="")
    return 0


def _chosen(everything: list[Found], name: str | None) -> Found:
    if name is not None:
        return named(everything, name)
    if not everything:
        raise bad_input("no conversation is archived", "run `agnostic-ai archive import`")
    return max(everything, key=lambda found: found[1].last_active)


def _wanted(conversation: Conversation, args: argparse.Namespace) -> list[Turn]:
    records, turns = conversation.records, conversation.turns
    if args.turn is not None:
        if all(record.number != args.turn for record in records):
            raise bad_input(f"there is no turn {args.turn}", f"this conversation has {len(turns)}")
        return [record for record in records if abs(record.number - args.turn) <= abs(args.around)]
    if args.last is not None and args.last < 1:
        raise bad_input("`--last` is below 1", "give the number of turns to show")
    if args.last is None or args.last >= len(turns):
        return records
    return [record for record in records if record.number >= turns[-args.last].number]
