"""List the harnesses: what each takes, where it goes, and how we know.

examples:
  agnostic-ai targets
  agnostic-ai targets codex
"""

from __future__ import annotations

import argparse

from agnostic_ai import registry
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli._support import COLUMNS, evidence, support
from agnostic_ai.model.target import Json, Target

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="TARGET", help="show the paths of these")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    targets = [registry.get_target(registry.require_name(name)) for name in args.names] or registry.all_targets()
    if args.json:
        print_json("targets", {"targets": [_as_json(target) for target in targets]})
    elif args.names:
        for target in targets:
            _print_paths(target)
    else:
        for target in targets:
            _print_summary(target)
        print("\n* only at user level. `agnostic-ai targets NAME` shows the project and user paths.")
    return 0


def _kinds_and_paths(target: Target) -> tuple[list[str], dict[str, str], dict[str, str]]:
    project, user = support(target), support(target, is_global=True)
    return [kind for kind in COLUMNS if kind in project or kind in user], project, user


def _as_json(target: Target) -> Json:
    kinds, project, user = _kinds_and_paths(target)
    return {
        "name": target.name,
        "title": target.title,
        "evidence": target.evidence.source,
        "tested_version": target.evidence.version,
        "kinds": kinds,
        "project": project,
        "user": user,
    }


def _print_paths(target: Target) -> None:
    kinds, project, user = _kinds_and_paths(target)
    print(f"{target.name}: {target.title}, {evidence(target)}")
    for kind in kinds:
        print(f"  {kind:<14}{project.get(kind, '-'):<40}{user.get(kind, '-')}")


def _print_summary(target: Target) -> None:
    kinds, project, _ = _kinds_and_paths(target)
    marked = [kind if kind in project else f"{kind}*" for kind in kinds]
    print(f"{target.name:<13}{evidence(target):<22}{' '.join(marked)}")
