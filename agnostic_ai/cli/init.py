"""Start a project: write a manifest for the harnesses that it already uses.

examples:
  agnostic-ai init
  agnostic-ai init --demo -t claude,codex,cursor
"""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.workspace import Workspace, home_workspace, project_at
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.registry import require_name
from agnostic_ai.source.starter import DEMO, manifest_text
from agnostic_ai.sync.desired.selection import DEFAULT_TARGETS, detect_targets

GROUP = "Start here"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-t", "--target", "--targets", metavar="A,B", help="these harnesses, not the detected ones")
    parser.add_argument("--demo", action="store_true", help="add example specs")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    workspace = _new_workspace(args.is_global)
    targets = tuple(map(require_name, (args.target or "").replace(",", " ").split()))
    detected, why = False, ""
    if not targets:
        targets = tuple(detect_targets(workspace))
        detected, why = bool(targets), " (their files are here)"
    if not targets:
        targets, why = DEFAULT_TARGETS, " (no harness files found, so the defaults)"
    created = [workspace.label(path) for path in _create(workspace, targets, args.demo)]
    if args.json:
        print_json("init", {"targets": list(targets), "detected": detected, "created": created})
        return 0
    scope = " --global" if args.is_global else ""
    print("\n".join(f"created {path}" for path in created))
    print(f"Targets: {', '.join(targets)}{why}.")
    if detected:
        print(f"Your files stay as they are. To share their content with every harness: agnostic-ai import all{scope}")
    instructions = workspace.label(workspace.source / "AGNOSTIC_AI.md")
    print(f"Next: put shared instructions in {instructions}, then run: agnostic-ai sync{scope}")
    return 0


def _new_workspace(is_global: bool) -> Workspace:
    home = home_workspace()
    workspace = home if is_global else project_at(Path.cwd())
    if not is_global and home.source.resolve() in (workspace.source, workspace.root):
        raise bad_input("this is your home, not a project", "use `agnostic-ai init --global`")
    if existing := next(filter(os.path.lexists, workspace.manifests), None):
        raise bad_input("it exists already", "edit it, then run `agnostic-ai sync`", workspace.label(existing))
    if not is_global and not workspace.contains(workspace.source):
        raise bad_input("this link leads out of the project", "remove it", workspace.label(workspace.source))
    return workspace


def _create(workspace: Workspace, targets: tuple[str, ...], with_demo: bool) -> list[Path]:
    files = {workspace.manifests[0]: manifest_text(targets)}
    if with_demo:
        files |= {workspace.source / name: text for name, text in DEMO.items()}
    files = {path: text for path, text in files.items() if not os.path.lexists(path)}
    for folder in (workspace.source / "rules", workspace.source / "skills", *(path.parent for path in files)):
        folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        write_atomic(path, text.encode())
    return list(files)
