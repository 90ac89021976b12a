"""Close the gate again for every session, as before a new task.

example:
  agnostic-ai gate reset
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag
from agnostic_ai.cli.gate._shared import open_gate, report
from agnostic_ai.workflow.gate import RECORD


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    gate = open_gate()
    gate.state.remove(RECORD)
    report(gate, "reset", args)
    return 0
