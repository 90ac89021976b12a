"""List the harnesses: what each takes, where it goes, and how we know.

examples:
  agnostic-ai targets
  agnostic-ai targets codex
"""

from __future__ import annotations

import argparse

from agnostic_ai import registry
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli._support import KINDS, evidence, support

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="TARGET", help="show the paths of these")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    targets = [registry.get_target(registry.require_name(name)) for name in args.names] or registry.all_targets()
    rows = [(target, support(target), support(target, is_global=True)) for target in targets]
    if args.json:
        listed = [
            {"name": t.name, "title": t.title, "evidence": t.evidence.source, "tested_version": t.evidence.version}
            | {"kinds": [kind for kind in KINDS if kind in project | user], "project": project, "user": user}
            for t, project, user in rows
        ]
        print_json("targets", {"targets": listed})
        return 0
    for target, project, user in rows:
        kinds = [kind for kind in KINDS if kind in project | user]
        if not args.names:
            print(f"{target.name:<13}{evidence(target):<22}{' '.join(k + '*' * (k not in project) for k in kinds)}")
            continue
        print(f"{target.name}: {target.title}, {evidence(target)}")
        for kind in kinds:
            print(f"  {kind:<14}{project.get(kind, '-'):<40}{user.get(kind, '-')}")
    if not args.names:
        print("\n* only at user level. `agnostic-ai targets NAME` shows the project and user paths.")
    return 0
