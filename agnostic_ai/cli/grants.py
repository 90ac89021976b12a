"""Show what sync lets a model run and read with no approval, so that the builtins work.

`grants: false` in the manifest takes all of it back at the next sync.

example:
  agnostic-ai grants --global
"""

from __future__ import annotations

import argparse
import json
from itertools import groupby

from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.model.grants import GRANTS
from agnostic_ai.model.outputs import Output
from agnostic_ai.render.grants import OUTBOX_HOOK
from agnostic_ai.sync.desired.selection import Filters
from agnostic_ai.sync.run import Options, run_sync

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    planned = run_sync(open_workspace(args.is_global), Options(Filters()))
    grants = []
    for path, outputs in sorted(planned.wanted.files.items()):
        for output in outputs:
            place = {"target": ", ".join(output.targets), "path": planned.disk.label(path)}
            grants += [place | {"rule": rule} for rule in _rules(output)]
    if args.json:
        print_json("grants", {"grants": grants})
        return 0
    if not grants:
        print("Nothing is granted.")
    for (target, path), group in groupby(grants, lambda grant: (grant["target"], grant["path"])):
        print(f"{target}, in {path}:")
        for grant in group:
            print(f"  {grant['rule']}")
    return 0


def _rules(output: Output) -> list[str]:
    if output.kind == "hooks" and OUTBOX_HOOK in str(output.value):
        return [f"`{OUTBOX_HOOK}` files the writes that the sandbox refused, after each shell command"]
    if output.kind != GRANTS:
        return []
    if isinstance(output.value, bytes):
        return [line for line in output.value.decode().splitlines() if line and not line.startswith("#")]
    keys = [key for key in json.loads(output.slot) if isinstance(key, str)]
    return [f"{' > '.join(keys)}: {output.value}"]
