"""Find ordinary mistakes in the source, such as a missing script or a misspelt tool.

It reads no outputs and writes nothing. Exits with 1 if it finds any.

examples:
  agnostic-ai lint
  agnostic-ai lint --format github    annotate a pull request
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, annotate, paint, print_json
from agnostic_ai.lint.run import lint_workspace
from agnostic_ai.lint.subject import Mistake

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=("human", "github"), default="human", help="`github` prints workflow annotations")
    add("--strict", action="store_true", help=argparse.SUPPRESS)  # Every finding fails the run already.
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    mistakes = lint_workspace(open_workspace(args.is_global))
    if args.json:
        print_json("lint", {"findings": [{"check": check, **problem._asdict()} for check, problem in mistakes]})
    elif args.format == "github":
        for check, problem in mistakes:
            annotate("error", f"{problem.message}; {problem.remedy} ({check})", problem.file, problem.line)
    else:
        _print(mistakes)
    return 1 if mistakes else 0


def _print(mistakes: list[Mistake]) -> None:
    for check, problem in mistakes:
        print(f"{problem} {paint(f'({check})', 'dim')}")
    print(f"{count(len(mistakes), 'mistake')}." if mistakes else "No mistakes found.")
