"""List the packs, with their sources and pins.

example:
  agnostic-ai packs list
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.cli.packs._preview import printable
from agnostic_ai.cli.packs._review import no_packs
from agnostic_ai.source.packs.copies import INSTALLED, state_of
from agnostic_ai.source.packs.lock import Pin, read_pins


def configure(parser: argparse.ArgumentParser) -> None:
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace(args.is_global)
    states = {pin: state_of(workspace, pin) for pin in read_pins(workspace)}
    if args.json:
        print_json("packs list", {"packs": [pin._asdict() | {"copy": state} for pin, state in states.items()]})
        return 0
    width = max((len(pin.name) for pin in states), default=0)
    for pin, state in states.items():
        print(printable(f"{pin.name:<{width}}  {pin.revision}  {_origin(pin, state)}"))
    if not states:
        print(no_packs(workspace))
    return 0


def _origin(pin: Pin, state: str) -> str:
    text = pin.source
    if pin.ref:
        text += f"@{pin.ref}"
    if pin.path:
        text += f" in {pin.path}/"
    if pin.plugin:
        text += f", plugin {pin.plugin}"
    if pin.skills:
        text += f", only {', '.join(pin.skills)}"
    if state != INSTALLED:
        text += f" (the copy here is {state})"
    return text
