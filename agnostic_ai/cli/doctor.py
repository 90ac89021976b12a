"""Find out why an agent does not see something.

Shows what each harness loads and about what that costs in every session, then each problem with its remedy.
Exits with 1 if there is an error or a warning.

examples:
  agnostic-ai doctor
  agnostic-ai doctor codex -v    one harness, with every item and note
"""

from __future__ import annotations

import argparse
from typing import Any

from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import Workspace, find_project, home_workspace, open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, paint, print_json, tell
from agnostic_ai.doctor.finding import ERROR, NOTE, WARNING, Finding, tally
from agnostic_ai.doctor.inspection import inspect_project
from agnostic_ai.doctor.run import diagnose
from agnostic_ai.model.kinds import (
    BY_NAME,
)
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import Hooks
from agnostic_ai.native.hook_shell import unwrap
from agnostic_ai.native.loading import START_HOOK, Load, LoadedItem

GROUP = "Start here"
SHOWN_NOTES = 8
_COLOURS = {ERROR: "red", WARNING: "yellow", NOTE: "dim"}
_COUNTED_KINDS = ("rules", "skills", "agents", "commands", "hooks", "mcps")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help="look only at these harnesses")
    add("-t", "--target", "--only", dest="more", action="append", default=[], help=argparse.SUPPRESS)
    add("-v", "--verbose", action="store_true", help="list every item that loads, and every note")
    add("--check-references", action="store_true", help=argparse.SUPPRESS)  # Links are always checked.
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    names = " ".join(args.targets + args.more).replace(",", " ").split()
    inspection = inspect_project(_workspace(args.is_global), names, as_check=True)
    findings = diagnose(inspection)
    if args.json:
        loads = [_load_json(load) for load in inspection.loads]
        print_json("doctor", {"harnesses": loads, "findings": [finding._asdict() for finding in findings]})
    else:
        for load in inspection.loads:
            _print_load(load, args.verbose)
        _print_findings(findings, args.verbose)
    if any(finding.level != NOTE for finding in findings):
        return 1
    return 0


def _workspace(is_global: bool) -> Workspace:
    """Outside a project, the global set-up is all that a harness gets from us."""
    if not is_global and find_project() is None and home_workspace().source.is_dir():
        tell("This folder is in no project, so this is your global set-up.")
        return home_workspace()
    return open_workspace(is_global)


def _load_json(load: Load) -> dict[str, Any]:
    items = [
        {"kind": item.kind, "name": item.name, "path": item.label, "tokens": item.tokens, "home": item.is_home}
        for item in load.items
    ]
    return {"target": load.target.name, "title": load.target.title, "tokens": load.tokens, "items": items}


def _print_load(load: Load, is_verbose: bool) -> None:
    print(f"{load.target.title} ({load.target.name}): about {load.tokens:,} tokens in every session")
    rows: list[tuple[int, str]] = []
    for kind in (INSTRUCTIONS, "memory", START_HOOK, *_COUNTED_KINDS):
        items = load.of_kind(kind)
        if is_verbose or kind not in _COUNTED_KINDS:
            rows += [(item.tokens, _item_name(item, load.target.hooks)) for item in items]
        elif items:
            rows.append((sum(item.tokens for item in items), _summary(kind, items)))
    for tokens, text in rows or [(0, "nothing")]:
        figure = f"{tokens:,}" if tokens else "-"
        print(f"  {figure:>7}  {text}")
    print()


def _item_name(item: LoadedItem, hooks: Hooks | None) -> str:
    if item.kind == "mcps":
        return f"server {item.name} in {item.label}"
    if item.kind == "hooks" and hooks:
        return f"hook in {item.label}: {unwrap(item.description, hooks.has_shell).command}"
    if item.importer:
        return f"{item.label}, imported by {item.importer.name}"
    return item.label


def _summary(kind: str, items: list[LoadedItem]) -> str:
    parts = [count(len(items), BY_NAME[kind].noun)]
    from_home = [item for item in items if item.is_home]
    if from_home:
        parts.append(f"{len(from_home)} from your home")
    on_demand = [item for item in items if not item.text]
    if kind == "rules" and on_demand:
        parts.append(f"{len(on_demand)} on demand")
    return ", ".join(parts)


def _print_findings(findings: list[Finding], is_verbose: bool) -> None:
    hidden = []
    if not is_verbose:
        hidden = [finding for finding in findings if finding.level == NOTE][SHOWN_NOTES:]
    for finding in findings[: len(findings) - len(hidden)]:
        _print_finding(finding)
    if hidden:
        print(f"and {count(len(hidden), 'more note')}; -v lists them")
    if findings:
        print()
    print(f"{tally(findings).capitalize()}.")


def _print_finding(finding: Finding) -> None:
    words = filter(None, (", ".join(finding.targets), finding.file, finding.message))
    print(f"{paint(finding.level + ':', _COLOURS[finding.level])} {': '.join(words)}\n    fix: {finding.remedy}")
