"""Match this project between machines by a name, in place of its first commit. Run it in each of its clones.

Use it to keep a fork, or a project made from a starter, apart from its origin, and for a folder with no commit.

example:
  agnostic-ai home name shop
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.histories import by_name, claim
from agnostic_ai.base.personal import main_checkout
from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.memory.settling import take_new_history
from agnostic_ai.memory.stores import open_stores


def configure(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("name", nargs="?", metavar="NAME", help="any name that none of your other projects has")
    either.add_argument("--remove", action="store_true", help="match it by its first commit again")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if not args.remove and not args.name.strip():
        raise bad_input("the name is empty", "give one, as in `agnostic-ai home name shop`")
    stores = open_stores()
    main, home = main_checkout(stores.workspace), home_workspace()
    if home.source.resolve() in (main.source, main.root):
        raise bad_input("the home is no project", "run this in the project's folder")
    if args.remove:
        claim(main.root, "")
        outcome = f"{main.root} is matched by its history again."
    else:
        claim(main.root, by_name(args.name))
        outcome = f"{main.root} now shares its personal memory with the folders that you name `{args.name}`."
    take_new_history(stores)
    if args.json:
        print_json("home name", {"project": str(main.root), "name": args.name})
    else:
        print(f"{outcome} It keeps what it has; `agnostic-ai home sync` brings the rest.")
    return 0
