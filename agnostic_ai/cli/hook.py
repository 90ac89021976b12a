"""Answer a harness's hook event. Sync installs these calls; the payload comes on stdin.

example:
  agnostic-ai hook memory --target codex < /dev/null
"""

from __future__ import annotations

import argparse

from agnostic_ai.errors import bad_input

GROUP = "For harnesses and tools"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="the hook to run")
    parser.add_argument("--target", help="the harness that is calling")


def run(args: argparse.Namespace) -> int:
    """Only `hook paths` gets here; every other name goes straight to the runtime."""
    raise bad_input(f"`hook {args.name}` is not supported yet", "read the paths from the payload")
