"""Remove a pack. The next sync removes its outputs.

example:
  agnostic-ai packs remove rules
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.files import locked
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.cli.packs._review import named, sync_command
from agnostic_ai.source.packs import copies
from agnostic_ai.source.packs.lock import lock_path, read_pins, write_pins


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="the pack")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace(args.is_global)
    with locked(lock_path(workspace).parent):
        pins = read_pins(workspace)
        pin = named(pins, args.name)
        if copies.state_of(workspace, pin) == copies.EDITED:
            copies.refuse_edited(workspace, pin)
        write_pins(workspace, [other for other in pins if other != pin])
        copies.uninstall(workspace, pin.name)
    if args.json:
        print_json("packs remove", {"packs": [pin._asdict()]})
    else:
        print(f"Removed {pin.name}. Run {sync_command(workspace)} to remove its outputs.")
    return 0
