"""List the specs, with the layer that each comes from and the targets that it is for.

example:
  agnostic-ai list skills
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import near_miss, suggestion
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json, warn
from agnostic_ai.model.kinds import (
    KIND_NAMES,
)
from agnostic_ai.source.load import load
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
    reached = [[name for name in targets if spec.reaches(name)] for spec in specs]
    if args.json:
        rows = [
            {"kind": s.kind, "name": s.name, "layer": s.layer, "path": s.file, "targets": names}
            | {"description": s.fields.get("description", "")}
            for s, names in zip(specs, reached, strict=True)
        ]
        print_json("list", {"targets": targets, "specs": rows})
        return 0
    width = max((len(spec.name) for spec in specs), default=0)
    layer_width = max((len(spec.layer) for spec in specs), default=0)
    for spec, names in zip(specs, reached, strict=True):
        who = "all targets" if names == targets else ", ".join(names) or "off"
        print(f"{spec.kind:<13}{spec.name:<{width + 2}}{spec.layer:<{layer_width + 2}}{who}")
    if not specs:
        print(f"No {kind or 'specs'} in {workspace.label(workspace.source)}.")
    return 0
