"""Explain the guards' verdict on a shell command, without running it.

Exits with 0 if it would be allowed and 1 if it would be blocked.

example:
  agnostic-ai guard test 'cd .. && rm -rf app'
  agnostic-ai guard test --shell powershell 'Remove-Item -Recurse $env:USERPROFILE'
"""

from __future__ import annotations

import argparse
import sys
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, paint, print_json, tell
from agnostic_ai.cli._events import event_here
from agnostic_ai.guards.judge import Judge, with_project_paths
from agnostic_ai.guards.refusal import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", metavar="COMMAND", help="the command line, in quotes; `-` reads it from stdin")
    shells = ("bash", "powershell", "cmd")
    parser.add_argument("--shell", choices=shells, default="bash", help="the shell that would run it (default: bash)")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    script = sys.stdin.read() if args.script == "-" else args.script
    if not script.strip():
        raise bad_input("the command is empty", "give one in quotes, as in `agnostic-ai guard test 'rm -rf build'`")
    event = with_project_paths(event_here("guards", script, args.shell))
    judge = Judge(event)
    refusal = judge.verdict()
    is_enabled = "guards" in event.setting("builtins", default=())
    if args.json:
        print_json("guard test", _as_json(judge, refusal) | {"enabled": is_enabled})
    else:
        _print(judge, refusal)
        if not is_enabled:
            tell("The guards are off here: add `guards` to `builtins` in the manifest and run `agnostic-ai sync`.")
    return 1 if refusal else 0


def _commands(judge: Judge) -> list[str]:
    return [str(command) for command in judge.commands if command.words and not command.is_implied]


def _scripts(judge: Judge) -> list[str]:
    return list(dict.fromkeys(judge.scripts.labels))


def _as_json(judge: Judge, refusal: Refusal | None) -> dict[str, Any]:
    verdict = {"verdict": "allow", "rule": None, "reason": None, "culprit": None, "asks": False}
    if refusal:
        verdict = {"verdict": "block", **refusal._asdict()}
    return {**verdict, "commands": _commands(judge), "scripts": _scripts(judge), "exemptions": judge.exemptions}


def _print(judge: Judge, refusal: Refusal | None) -> None:
    if refusal:
        print(f"{paint('blocked', 'red')} ({refusal.rule}): {refusal.reason}")
        if refusal.asks:
            print("  A harness that can ask the user does so instead.")
    elif judge.exemptions:
        print(f"{paint('allowed', 'green')}: exempted by {', '.join(dict.fromkeys(judge.exemptions))}")
    else:
        print(f"{paint('allowed', 'green')}: no rule applies")
    for command in _commands(judge):
        print(paint(f"  runs: {command}", "dim"))
    for script in _scripts(judge):
        print(paint(f"  script: {script}", "dim"))
