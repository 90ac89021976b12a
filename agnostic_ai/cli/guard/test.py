"""Explain the guards' verdict on a shell command, without running it.

Exits with 0 if it would be allowed and 1 if it would be blocked.

example:
  agnostic-ai guard test 'cd .. && rm -rf app'
"""

from __future__ import annotations

import argparse
import sys

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, paint, print_json, tell
from agnostic_ai.cli._events import event_here
from agnostic_ai.guards.judge import Judge, with_project_paths


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", metavar="COMMAND", help="the command line, in quotes; `-` reads it from stdin")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    script = sys.stdin.read() if args.script == "-" else args.script
    if not script.strip():
        raise bad_input("the command is empty", "give one in quotes, as in `agnostic-ai guard test 'rm -rf build'`")
    event = with_project_paths(event_here("guards", script))
    judge = Judge(event)
    refusal = judge.verdict()
    seen = [str(command) for command in judge.commands if command.words]
    is_enabled = "guards" in event.setting("builtins", default=())
    if args.json:
        found = refusal._asdict() if refusal else {"rule": None, "reason": None, "culprit": None}
        facts = {"commands": seen, "exemptions": judge.exemptions, "enabled": is_enabled}
        print_json("guard test", {"verdict": "block" if refusal else "allow", **found, **facts})
    else:
        if refusal:
            print(f"{paint('blocked', 'red')} ({refusal.rule}): {refusal.reason}")
        else:
            exempt = ", ".join(dict.fromkeys(judge.exemptions))
            print(f"{paint('allowed', 'green')}: {f'exempted by {exempt}' if exempt else 'no rule applies'}")
        for command in seen:
            print(paint(f"  runs: {command}", "dim"))
        if not is_enabled:
            tell("The guards are off here: add `guards` to `builtins` in the manifest and run `agnostic-ai sync`.")
    return 1 if refusal else 0
