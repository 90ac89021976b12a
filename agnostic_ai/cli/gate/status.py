"""Show whether the gate is open, and what opens it.

example:
  agnostic-ai gate status
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag
from agnostic_ai.cli.gate._shared import open_gate, report


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    report(open_gate(), "status", args)
    return 0
