"""Find out why an agent does not see something.

Shows what each harness loads and about what that costs in every session, then each problem with its remedy.
Exits with 1 if there is an error or a warning.

examples:
  agnostic-ai doctor
  agnostic-ai doctor codex -v    one harness, with every item and note
"""

from __future__ import annotations

import argparse
from collections import Counter
from typing import Any

from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, paint, print_json
from agnostic_ai.doctor.finding import ERROR, NOTE, WARNING, Finding, tally
from agnostic_ai.doctor.inspection import inspect_project
from agnostic_ai.doctor.run import diagnose
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.native.loading import Load

GROUP = "Start here"
SHOWN_NOTES = 8
_COLOURS = {ERROR: "red", WARNING: "yellow", NOTE: "dim"}
_NOUNS = {
    "rules": "rule",
    "skills": "skill",
    "agents": "agent",
    "commands": "command",
    "hooks": "hook",
    "mcps": "server",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help="look only at these harnesses")
    add("-t", "--target", "--only", dest="more", action="append", default=[], help=argparse.SUPPRESS)
    add("-v", "--verbose", action="store_true", help="list every item that loads, and every note")
    add("--check-references", action="store_true", help=argparse.SUPPRESS)  # links are always checked
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    names = " ".join(args.targets + args.more).replace(",", " ").split()
    inspection = inspect_project(open_workspace(args.is_global), names)
    findings = diagnose(inspection)
    if args.json:
        loads = [_load_json(load) for load in inspection.loads]
        print_json("doctor", {"harnesses": loads, "findings": [finding._asdict() for finding in findings]})
    else:
        for load in inspection.loads:
            _print_load(load, args.verbose)
        shown = len(findings) if args.verbose else sum(finding.level != NOTE for finding in findings) + SHOWN_NOTES
        for finding in findings[:shown]:
            _print_finding(finding)
        if findings[shown:]:
            print(f"and {count(len(findings[shown:]), 'more note')}; -v lists them")
        print("\n" * bool(findings) + f"{tally(findings).capitalize()}.")
    return int(any(finding.level != NOTE for finding in findings))


def _load_json(load: Load) -> dict[str, Any]:
    items = [
        {"kind": item.kind, "name": item.name, "path": item.label, "tokens": item.tokens, "home": item.is_home}
        for item in load.items
    ]
    return {"target": load.target.name, "title": load.target.title, "tokens": load.tokens, "items": items}


def _print_load(load: Load, is_verbose: bool) -> None:
    print(f"{load.target.title} ({load.target.name}): about {load.tokens:,} tokens in every session")
    rows: list[tuple[int, str]] = []
    for kind in dict.fromkeys([INSTRUCTIONS, "start hook", *_NOUNS]):
        items = load.of_kind(kind)
        if is_verbose or kind not in _NOUNS:
            named = {"mcps": "server {name} in {label}", "hooks": "hook in {label}: {description}"}
            rows += [(item.tokens, named.get(kind, "{label}").format(**item._asdict())) for item in items]
        elif items:
            sorts = Counter("from your home" for item in items if item.is_home)
            sorts.update("on demand" for item in items if kind == "rules" and not item.text)
            detail = "".join(f", {number} {sort}" for sort, number in sorts.items())
            rows.append((sum(item.tokens for item in items), count(len(items), _NOUNS[kind]) + detail))
    for tokens, text in rows or [(0, "nothing")]:
        print(f"  {f'{tokens:,}' if tokens else '-':>7}  {text}")
    print()


def _print_finding(finding: Finding) -> None:
    words = filter(None, (", ".join(finding.targets), finding.file, finding.message))
    print(f"{paint(finding.level + ':', _COLOURS[finding.level])} {': '.join(words)}\n    fix: {finding.remedy}")
