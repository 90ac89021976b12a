"""Let pinned facts be cut like any other.

example:
  agnostic-ai memory unpin deploys
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli.memory import pin


def configure(parser: argparse.ArgumentParser) -> None:
    pin.configure(parser)


def run(args: argparse.Namespace) -> int:
    return pin.set_pins(args, "unpin", is_pinned=False)
