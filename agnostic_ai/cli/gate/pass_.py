"""Open the gate: say that the task is triaged, or run the gate's check.

example:
  agnostic-ai gate pass "Fix the off-by-one in pagination; add a test first"
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag
from agnostic_ai.cli.gate._shared import open_gate, report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("summary", nargs="*", help="what will change, and why")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    gate = open_gate()
    if gate.until == "off":
        failure = ""
    else:
        failure = gate.try_to_pass(" ".join(args.summary))
    report(gate, "pass", args, failure)
    return 1 if failure else 0
