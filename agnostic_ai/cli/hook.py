"""Answer a harness's hook event. Sync installs these calls; the payload comes on stdin.

`hook paths` is for your own hooks: it prints the paths that a tool call edits, whichever harness sent the payload.

example:
  agnostic-ai hook paths | grep '[.]py$' | xargs -r ruff format
"""

from __future__ import annotations

import argparse
import json
import os

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import error
from agnostic_ai.handlers._main import read_payload
from agnostic_ai.hooks.edited_paths import edited_paths

GROUP = "For harnesses and tools"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="the hook to run, or `paths`")
    parser.add_argument("--target", help="the harness that is calling")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--action", action="store_true", help="with `paths`: put each action first, and list deletions")
    form.add_argument("--json", action="store_true", help="with `paths`: print paths and actions as JSON")


def run(args: argparse.Namespace) -> int:
    """Only `hook paths` gets here; every other name goes straight to the runtime."""
    if args.name != "paths":
        raise bad_input("the hook's name comes first", f"run `agnostic-ai hook {args.name} ...`")
    try:
        payload = read_payload()
        if not payload:
            raise ValueError("there is no payload")
        changes = edited_paths(payload, args.target or os.environ.get("AGNOSTIC_AI_TARGET", ""))
    except (RecursionError, ValueError) as cause:
        error(f"stdin: {cause}; pipe in the JSON that the harness sends to the hook")
        return 1  # 2 would block the tool call in a hook that passes it on
    if args.json:  # Existing hook scripts read a bare list.
        print(json.dumps(changes, ensure_ascii=False))
    elif args.action:
        print("".join(f"{change['action']}\t{change['path']}\n" for change in changes), end="")
    else:
        print("".join(f"{change['path']}\n" for change in changes if change["action"] != "delete"), end="")
    return 0
