"""List the packs, with their sources and pins.

example:
  agnostic-ai packs list
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.source.packs.copies import INSTALLED, state_of
from agnostic_ai.source.packs.lock import read_pins


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace()
    states = {pin: state_of(workspace, pin) for pin in read_pins(workspace)}
    if args.json:
        print_json("packs list", {"packs": [pin._asdict() | {"copy": state} for pin, state in states.items()]})
        return 0
    width = max((len(pin.name) for pin in states), default=0)
    for pin, state in states.items():
        source = pin.source + (pin.ref and f"@{pin.ref}") + (pin.path and f" in {pin.path}/")
        print(f"{pin.name:<{width}}  {pin.revision}  {source}" + f" (the copy here is {state})" * (state != INSTALLED))
    if not states:
        print("This project has no packs.")
    return 0
