"""Show what this checkout asks to run, read or write beyond its own files, and approve it.

An approval is recorded in your home. It holds for this project and its worktrees, until the value changes.
With no terminal and no flag, the command only lists, and exits with 1 if anything waits.

examples:
  agnostic-ai trust                   list, then ask
  agnostic-ai trust --digest DIGEST   in CI: approve only the list that you have seen
"""

from __future__ import annotations

import argparse
import hashlib
import json
import sys

from agnostic_ai.base.approvals import Approvals, Request
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_json_flag, print_json, tell
from agnostic_ai.sync.requests import requests_in

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--yes", "-y", action="store_true", help="approve the list without asking")
    way.add_argument("--digest", help="approve the list only if it has this digest")
    way.add_argument("--list", action="store_true", help="only list; exit with 1 if anything waits")
    way.add_argument("--revoke", action="store_true", help="withdraw every approval of this project")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace()
    approvals = Approvals(workspace)
    if args.revoke:
        return _revoke(approvals, args.json)
    requests = requests_in(workspace)
    digest = _digest(requests)
    if not args.json:
        _print_list(requests, approvals, digest)
    if args.digest is not None and args.digest != digest:
        message = f"the list has the digest {digest}, not {args.digest}"
        raise bad_input(message, "read what the checkout asks for now, then pass the new digest")
    waiting = [request for request in requests if not approvals.has(request)]
    if waiting and _is_approved(args):
        approvals.add(waiting)
        tell(f"Approved {count(len(waiting), 'request')}.")
        waiting = []
    if args.json:
        rows = [request._asdict() | {"approved": request not in waiting} for request in requests]
        print_json("trust", {"digest": digest, "requests": rows})
    elif waiting:
        tell("Nothing was approved. To approve without a question, pass --yes or --digest.")
    return 1 if waiting else 0


def _revoke(approvals: Approvals, as_json: bool) -> int:
    number = approvals.revoke()
    if as_json:
        print_json("trust", {"revoked": number})
    else:
        print(f"Withdrew {count(number, 'approval')}.")
    return 0


def _digest(requests: list[Request]) -> str:
    return hashlib.sha256(json.dumps(sorted(request[:2] for request in requests)).encode()).hexdigest()[:32]


def _print_list(requests: list[Request], approvals: Approvals, digest: str) -> None:
    if not requests:
        print("This checkout asks for nothing that needs your approval.")
        return
    print("This checkout asks for:")
    for request in requests:
        state = "approved" if approvals.has(request) else "waiting"
        print(f"  {state:<9}{request}")
    print(f"Digest: {digest}")


def _is_approved(args: argparse.Namespace) -> bool:
    if args.yes or args.digest:
        return True
    if args.list or args.json or sys.stdin is None or not sys.stdin.isatty():
        return False
    tell("Approve all that waits? [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")
