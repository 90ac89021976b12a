"""Name the specs and layers behind a generated file, or the files that a spec goes into.

examples:
  agnostic-ai why AGENTS.md
  agnostic-ai why .agnostic-ai/rules/style.md
"""

from __future__ import annotations

import argparse
import os
from itertools import groupby
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.base.workspace import find_project, home_workspace, open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.doctor.inspection import inspect_project
from agnostic_ai.doctor.provenance import Explanation, OwnedPart, explain

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="an output, a source file, or a folder of either")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    inspection = inspect_project(open_workspace(args.is_global or _is_users_file(args.path)))
    disk = inspection.run.disk
    labels = disk.labels_for(args.path)
    answers = {label: explain(inspection, label) for label in labels}
    known = [label for label, answer in answers.items() if answer.parts or answer.fed or answer.notes]
    present = [label for label in labels if os.path.lexists(inspection.workspace.root / label.removeprefix("~/"))]
    if not known and not present:
        remedy = suggestion(args.path, map(disk.label, inspection.run.wanted.files), "check the path")
        raise bad_input("no such file, and sync writes none", remedy, args.path)
    label = (known or present)[0]
    answer = answers[label]
    if args.json:
        parts = {"parts": list(map(_part_json, answer.parts)), "feeds": list(map(_part_json, answer.fed))}
        print_json("why", {"path": label, **parts, "loaded_by": answer.readers, "notes": answer.notes})
    else:
        _print(label, answer)
    if not known:
        return 1
    return 0


def _is_users_file(typed: str) -> bool:
    """Whether only the home source can have written the path."""
    path = Path(os.path.abspath(os.path.expanduser(typed)))
    project = find_project()
    if project is not None and project.contains(path):
        return False
    home = home_workspace()
    return home.source.is_dir() and path.is_relative_to(home.root)


def _part_json(part: OwnedPart) -> dict[str, Any]:
    specs = [
        {"path": origin.file, "layer": origin.layer, "over": [{"path": f, "layer": layer} for f, layer in origin.over]}
        for origin in part.origins
    ]
    fields = {"path": part.path, "part": part.part, "state": part.state, "adopted": part.is_adopted}
    return fields | {"targets": part.targets, "specs": specs}


def _print(label: str, answer: Explanation) -> None:
    for path, parts in groupby(answer.parts, lambda part: part.path):
        print(path)
        for part in parts:
            print(f"  {_summary(part)}")
            for origin in part.origins:
                over = "".join(f", over {file} ({layer})" for file, layer in origin.over)
                print(f"    from {origin.file} ({origin.layer}){over}")
    if answer.fed and not answer.parts:
        print(f"{label} goes into")
        for part in answer.fed:
            print(f"  {part.path}: {_summary(part)}")
    elif not answer.parts:
        print(f"{label} is not written by sync, and goes into no output.")
    if answer.readers:
        print(f"Loaded by {', '.join(answer.readers)}.")
    for note in answer.notes:
        print(f"note: {note}")


def _summary(part: OwnedPart) -> str:
    subject = part.part
    if part.targets:
        subject += f" for {', '.join(part.targets)}"
    if part.is_adopted:
        return f"{subject}: {part.state} (yours before sync)"
    return f"{subject}: {part.state}"
