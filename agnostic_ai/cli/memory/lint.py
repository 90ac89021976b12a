"""Check the memory. Exits with 1 if anything is wrong, so it suits CI.

example:
  agnostic-ai memory lint --format github
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import add_json_flag, annotate, print_json, tell
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.upkeep.lint import lint
from agnostic_ai.memory.wording import cleaned


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument(
        "--format", choices=("human", "github"), default="human", help="`github` prints workflow annotations"
    )
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    found = lint(stores, _shared.chosen_scopes(stores, args))
    findings = [each._replace(problem=each.problem._replace(message=cleaned(each.problem.message))) for each in found]
    errors = sum(finding.level == "error" for finding in findings)
    if args.json:
        rows = [{"code": f.code, "level": f.level, "scope": f.scope, **f.problem._asdict()} for f in findings]
        print_json("memory lint", {"findings": rows})
    elif not findings:
        print("The memory is in order.")
    else:
        for finding in findings:
            problem = finding.problem
            if args.format == "github":
                annotate(finding.level, f"{problem._replace(file='')} [{finding.code}]", problem.file, problem.line)
            else:
                print(f"{problem} [{finding.code}]")
        totals = f"{count(errors, 'error')}, {count(len(findings) - errors, 'warning')}"
        tell(f"{totals}. `agnostic-ai memory consolidate` proposes repairs.")
    if errors or (findings and args.strict):
        return 1
    return 0
