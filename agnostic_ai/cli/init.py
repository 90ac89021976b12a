"""Start a project: write a manifest for the harnesses that it already uses.

In a terminal it lets you choose the targets and builtins, unless you name the targets.

examples:
  agnostic-ai init
  agnostic-ai init --demo -t claude,codex,cursor
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from agnostic_ai.base.errors import bad_input, own_command
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.base.workspace import Workspace, home_workspace, project_at
from agnostic_ai.cli._choosing import can_ask, choose
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json, warn
from agnostic_ai.native.misspelled import misspelled_instructions
from agnostic_ai.registry import all_targets, get_target, require_name
from agnostic_ai.source.manifest import builtin_names, builtin_summary
from agnostic_ai.source.starter import DEMO, USUAL_BUILTINS, manifest_text
from agnostic_ai.sync.desired.selection import DEFAULT_TARGETS, signs_of_use

GROUP = "Start here"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-t", "--target", "--targets", metavar="A,B", help="these harnesses, not the detected ones")
    parser.add_argument("--demo", action="store_true", help="add example specs")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from agnostic_ai.importing.converters import other_sources
    from agnostic_ai.sync.state.disk import Disk

    workspace = _new_workspace(args.is_global)
    named = tuple(map(require_name, (args.target or "").replace(",", " ").split()))
    found = signs_of_use(workspace)
    sources = other_sources(Disk(workspace))
    # Another tool's outputs are often ignored, so its settings say more than the files do.
    in_use = tuple(sorted({name for source in sources.values() for name in source.targets()})) or tuple(found)
    targets: Sequence[str] = named or in_use or DEFAULT_TARGETS
    builtins: Sequence[str] = USUAL_BUILTINS
    misspelled = []
    if not workspace.is_global:
        misspelled = list(misspelled_instructions(workspace.root, all_targets()))
    for problem in misspelled:
        warn(str(problem))
    if not args.json:
        for name, paths in found.items():
            print(f"Found {get_target(name).title}: {', '.join(map(workspace.label, paths))}")
        for source in sources.values():
            print(f"Found {source.title}'s source: {source.label}")
    is_asking = not named and not args.json and can_ask()
    if is_asking:
        targets, builtins = _ask(targets)
    created = [workspace.label(path) for path in _create(workspace, manifest_text(targets, builtins), args.demo)]
    if args.json:
        print_json("init", {"targets": list(targets), "detected": bool(in_use) and not named, "created": created})
        return 0
    if named or is_asking:
        why = ""
    elif sources and in_use:
        why = " (they are in use here)"
    elif found:
        why = " (their files are here)"
    else:
        why = " (no harness files found, so the defaults)"
    print("\n".join(f"created {path}" for path in created))
    print(f"Targets: {', '.join(targets)}{why}.")
    _print_next_steps(workspace, list(sources), is_lived_in=bool(found or misspelled))
    return 0


def _ask(usual_targets: Sequence[str]) -> tuple[list[str], list[str]]:
    titles = {target.name: target.title for target in all_targets()}
    targets: list[str] = []
    while not targets:
        targets = choose("Which harnesses should get the source?", titles, usual_targets, require_name)
    summaries = {name: builtin_summary(name) for name in builtin_names()}
    return targets, choose("Which builtins should they have?", summaries, USUAL_BUILTINS, _builtin_name)


def _builtin_name(typed: str) -> str:
    if typed not in builtin_names():
        raise bad_input(f"unknown builtin `{typed}`", suggestion(typed, builtin_names()))
    return typed


def _print_next_steps(workspace: Workspace, tools: Sequence[str], is_lived_in: bool) -> None:
    """`tools` names the other tools whose source is here."""
    sync = own_command("sync", workspace.is_global)
    if not tools and not is_lived_in:
        instructions = workspace.label(workspace.source / "AGNOSTIC_AI.md")
        print(f"Next: put shared instructions in {instructions}, then run: {sync}")
        return
    if tools:
        purpose, names = "convert that source", " ".join(tools)
    else:
        purpose, names = "share their content with every harness", "all"
    command = own_command(f"import {names}", workspace.is_global)
    print(f"Your files stay as they are. To {purpose}: {command}")
    print(f"Then run: {sync}")


def _new_workspace(is_global: bool) -> Workspace:
    home = home_workspace()
    workspace = home if is_global else project_at(Path.cwd())
    if not is_global and home.source.resolve() in (workspace.source, workspace.root):
        raise bad_input("this is your home, not a project", "use `agnostic-ai init --global`")
    if existing := next(filter(os.path.lexists, workspace.manifests), None):
        remedy = f"edit it, then run `{own_command('sync', is_global)}`"
        raise bad_input("it exists already", remedy, workspace.label(existing))
    if not is_global and not workspace.contains(workspace.source):
        raise bad_input("this link leads out of the project", "remove it", workspace.label(workspace.source))
    return workspace


def _create(workspace: Workspace, manifest: str, with_demo: bool) -> list[Path]:
    files = {workspace.manifests[0]: manifest}
    if with_demo:
        files |= {workspace.source / name: text for name, text in DEMO.items()}
    files = {path: text for path, text in files.items() if not os.path.lexists(path)}
    for folder in (workspace.source / "rules", workspace.source / "skills", *(path.parent for path in files)):
        folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        write_atomic(path, text.encode())
    return list(files)
