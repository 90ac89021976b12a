"""Open the gate: say that the task is triaged, or run the gate's check.

example:
  agnostic-ai gate pass "Fix the off-by-one in pagination; add a test first"
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag
from agnostic_ai.cli.gate._shared import open_gate, report
from agnostic_ai.memory.outbox import is_filing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("summary", nargs="*", help="what will change, and why")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    gate = open_gate()
    summary = " ".join(args.summary)
    failure = ""
    if gate.until != "off" and is_filing():  # The check passed inside the sandbox, and must not run outside it.
        gate.open(summary)
    elif gate.until != "off":
        failure = gate.try_to_pass(summary)
    report(gate, "pass", args, failure)
    if failure:
        return 1
    return 0
