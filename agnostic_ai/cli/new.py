"""Start a spec: a rule, skill, agent, command, hook, server or other kind.

examples:
  agnostic-ai new rule commits
  agnostic-ai new skill release-notes
  agnostic-ai new hook format --local    for you alone
"""

from __future__ import annotations

import argparse
import os
import re
from pathlib import Path

from agnostic_ai.base.errors import bad_input, own_command
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.base.workspace import Workspace, open_workspace
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.load import load
from agnostic_ai.model.kinds import KINDS, Kind
from agnostic_ai.model.spec import LOCAL, PROJECT, Source
from agnostic_ai.source.starter import NEW_SPECS

GROUP = "Source and outputs"
# The Agent Skills specification sets this form, and every harness takes it for the other kinds too.
_NAME = r"(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", help=", ".join(kind.schema for kind in KINDS))
    parser.add_argument("name", metavar="NAME", help="lower-case words with hyphens between them")
    parser.add_argument("--local", action="store_true", help="put it in your own layer, which git never sees")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    kind = _kind(args.kind)
    if not re.fullmatch(_NAME, args.name):
        remedy = "use up to 64 lower-case letters and digits, with single hyphens between words"
        raise bad_input(f"`{args.name}` is not a name that every harness takes", remedy)
    workspace = open_workspace(args.is_global)
    source = load(workspace, "borrow")
    _refuse_namesake(source, kind, args.name, args.local)
    path = _folder(workspace, source, kind, args.local) / _file_name(kind, args.name)
    label = workspace.label(path)
    if os.path.lexists(path):
        raise bad_input("it exists already", "edit it, or choose another name", label)
    if not workspace.is_global and not workspace.contains(path):
        raise bad_input("this lies outside the project", "make the file there yourself", label)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(path, NEW_SPECS[kind.folder].encode())
    if args.json:
        print_json("new", {"kind": kind.folder, "name": args.name, "path": label})
        return 0
    print(f"created {label}")
    print(f"Next: edit it, then run: {own_command('sync', args.is_global)}")
    return 0


def _kind(typed: str) -> Kind:
    for kind in KINDS:
        if typed.lower() in (kind.folder, kind.schema, kind.noun):
            return kind
    raise bad_input(f"unknown kind `{typed}`", suggestion(typed, [kind.schema for kind in KINDS]))


def _refuse_namesake(source: Source, kind: Kind, name: str, is_local: bool) -> None:
    """A spec may replace one of a lower layer, but not stand beside one of its own."""
    project = source.personal if is_local else source.shared
    layer = LOCAL if is_local else PROJECT
    for spec in project.specs:
        if (spec.kind, spec.name, spec.layer) == (kind.folder, name, layer):
            raise bad_input("it exists already", "edit it, or choose another name", spec.file)


def _folder(workspace: Workspace, source: Source, kind: Kind, is_local: bool) -> Path:
    if is_local:
        return workspace.private_folder(workspace.local / kind.folder)
    if moved := source.shared.manifest.get("sources", kind.folder):
        return workspace.root / os.path.expanduser(str(moved))
    return workspace.source / kind.folder


def _file_name(kind: Kind, name: str) -> str:
    if kind.folder == "skills":
        return f"{name}/SKILL.md"
    if kind.is_markdown:
        return f"{name}.md"
    return f"{name}.yaml"
