"""Move packs to the newest commit of their ref, and show what changes.

examples:
  agnostic-ai packs update
  agnostic-ai packs update rules --ref v2
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli.packs._review import add_flags, finish, named, take_in
from agnostic_ai.source.packs.fetch import require_access
from agnostic_ai.source.packs.lock import read_pins


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="the packs (default: all)")
    parser.add_argument("--ref", help="follow this branch, tag or commit from now on")
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace()
    with locked(workspace.root):
        pins = read_pins(workspace)
        chosen = [named(pins, name) for name in dict.fromkeys(args.names)] or pins
        if args.ref and len(chosen) > 1:
            raise bad_input("--ref is for one pack", "name it")
        for pin in chosen:
            require_access(workspace, pin)
        intakes = [take_in(workspace, pin._replace(ref=args.ref or pin.ref), pin) for pin in chosen]
        return finish(workspace, pins, intakes, args, "update")
