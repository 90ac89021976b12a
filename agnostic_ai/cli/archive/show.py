"""Print an archived conversation, or the part around one turn.

example:
  agnostic-ai archive show 3c7750f3 --turn 14
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.archive._shared import named, summary
from agnostic_ai.memory.conversations import render_turns
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.archive import archived


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("session", metavar="ID", help="the session's id, or the start of it")
    parser.add_argument("--turn", type=int, metavar="N", help="only this turn and its neighbours")
    parser.add_argument("--around", type=int, default=2, metavar="N", help="neighbours on each side (default: 2)")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    found = named(list(archived(stores)), args.session)
    conversation = found[1]
    turns = [t for t in conversation.turns if args.turn is None or abs(t.number - args.turn) <= abs(args.around)]
    if args.turn is not None and all(turn.number != args.turn for turn in turns):
        raise bad_input(f"there is no turn {args.turn}", f"this conversation has {len(conversation.turns)}")
    if args.json:
        rows = [{"turn": t.number, "role": t.role, "time": t.time, "text": t.text} for t in turns]
        print_json("archive show", summary(stores, found) | {"messages": rows})
    else:
        title = f"# {conversation.target} session {conversation.session}, {conversation.date}"
        print(visible(f"{title}\n{render_turns(turns)}"), end="")
    return 0
