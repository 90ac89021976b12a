"""List the specs, with the layer that each comes from and the targets that it is for.

example:
  agnostic-ai list skills
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import near_miss, suggestion
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json, warn
from agnostic_ai.load import load
from agnostic_ai.model.kinds import (
    KIND_NAMES,
)
from agnostic_ai.model.spec import Spec
from agnostic_ai.sync.desired.selection import Filters, select_targets
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.records import read_records

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", help=f"only this kind: {', '.join(KIND_NAMES)}")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    kind = args.kind and near_miss(args.kind, KIND_NAMES)
    if args.kind and not kind:
        raise bad_input(f"unknown kind `{args.kind}`", suggestion(args.kind, KIND_NAMES))
    workspace = open_workspace(args.is_global)
    source = load(workspace)
    targets = select_targets(workspace, source, read_records(Disk(workspace)), Filters()).active
    for problem in source.warnings:
        warn(str(problem))
    specs = [spec for name in KIND_NAMES if kind in (None, name) for spec in source.personal.of_kind(name)]
    if args.json:
        print_json("list", {"targets": targets, "specs": [_as_json(spec, targets) for spec in specs]})
    elif specs:
        _print_table(specs, targets)
    else:
        print(f"No {kind or 'specs'} in {workspace.label(workspace.source)}.")
    return 0


def _reached(spec: Spec, targets: Sequence[str]) -> list[str]:
    return [name for name in targets if spec.reaches(name)]


def _as_json(spec: Spec, targets: Sequence[str]) -> dict[str, object]:
    return {
        "kind": spec.kind,
        "name": spec.name,
        "layer": spec.layer,
        "path": spec.file,
        "targets": _reached(spec, targets),
        "description": spec.fields.get("description", ""),
    }


def _print_table(specs: list[Spec], targets: Sequence[str]) -> None:
    name_width = max(len(spec.name) for spec in specs) + 2
    layer_width = max(len(spec.layer) for spec in specs) + 2
    for spec in specs:
        reached = _reached(spec, targets)
        who = ", ".join(reached) or "off"
        if len(reached) == len(targets):
            who = "all targets"
        print(f"{spec.kind:<13}{spec.name:<{name_width}}{spec.layer:<{layer_width}}{who}")
