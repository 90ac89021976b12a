"""Move packs to the newest commit of their ref, and show what changes.

examples:
  agnostic-ai packs update
  agnostic-ai packs update rules --ref v2
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import Findings, bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli.packs._review import add_flags, check_pin, finish, named, take_in
from agnostic_ai.source.packs.fetch import fetch_all_latest
from agnostic_ai.source.packs.lock import lock_path, read_pins


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="the packs (default: all)")
    parser.add_argument("--ref", help="follow this branch, tag or commit from now on")
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace(args.is_global)
    with locked(lock_path(workspace).parent):
        pins = read_pins(workspace)
        chosen = [named(pins, name) for name in dict.fromkeys(args.names)] or pins
        if args.ref and len(chosen) > 1:
            raise bad_input("--ref is for one pack", "name it")
        asked = [pin._replace(ref=args.ref or pin.ref) for pin in chosen]
        for pin in asked:
            check_pin(pin)
        findings = Findings()
        fetched = fetch_all_latest(workspace, asked, findings)
        findings.raise_errors()
        reviews = [take_in(workspace, pin, files, named(pins, pin.name)) for pin, files in fetched]
        return finish(workspace, pins, reviews, args, "update")
