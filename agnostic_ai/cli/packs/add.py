"""Add a pack from a git URL or a folder, and show the hooks and servers that it brings.

examples:
  agnostic-ai packs add https://example.com/team/rules.git --ref v1
  agnostic-ai packs add ../team-specs --path python --name python-rules
"""

from __future__ import annotations

import argparse
import os
import re
from pathlib import Path

from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._console import warn
from agnostic_ai.cli.packs._review import add_flags, finish, take_in
from agnostic_ai.source.packs.fetch import is_url, pack_request
from agnostic_ai.source.packs.lock import Pin, read_pins


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", help="a git URL, host/owner/repo or a folder; it may end in @REF")
    parser.add_argument("--ref", default="", help="the branch, tag or commit (default: the default branch)")
    parser.add_argument("--path", default="", help="the pack's folder within the source")
    parser.add_argument("--name", help="its name in this project (default: the last part of the source)")
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace()
    source, ref = _locate(args.source, workspace.root)
    path = args.path.replace("\\", "/").removeprefix("./").rstrip("/")
    whole = source if is_url(source) else (workspace.root / source).resolve().as_posix()
    last = re.split(r"[/:]", (path or whole).rstrip("/"))[-1].removesuffix(".git")
    name = args.name or re.sub(r"[^\w.-]+", "-", last, flags=re.ASCII).strip("._-")
    if (workspace.root / source / path).resolve() in (workspace.root, workspace.source):
        raise bad_input("a project cannot be a pack of itself", "name another folder, or a subfolder with --path")
    with locked(workspace.root):
        pins = read_pins(workspace)
        if any(pin.name.casefold() == name.casefold() for pin in pins):
            raise bad_input(f"there is a pack named `{name}` already", f"run `packs update {name}`, or pass --name")
        intake = take_in(workspace, Pin(name, source, args.ref or ref, path))
        if intake.pin.sha and not is_url(source) and Git(workspace.root / source).run("status", "--porcelain"):
            warn(f"{source} has changes that are not committed; the pack is the commit, without them")
        boundary = Boundary(workspace)
        if not args.dry_run and (request := pack_request(boundary, intake.pin)):
            boundary.approvals.add([request])  # The user has named this address.
        return finish(workspace, pins, [intake], args, "add")


def _locate(typed: str, root: Path) -> tuple[str, str]:
    """The source as the lock holds it, and the ref that came with it."""
    with_ref = None if os.path.isdir(typed) else re.fullmatch(r"(.*[^/:]/[^/@]+)@([^@:]+)", typed)
    source, ref = (with_ref[1], with_ref[2]) if with_ref else (typed, "")
    if os.path.isdir(folder := os.path.expanduser(source)):
        return Path(
            os.path.realpath(folder) if os.path.isabs(folder) else os.path.relpath(folder, root)
        ).as_posix(), ref
    if re.match(r"https?://[^/]*@", source):
        remedy = "leave them out and let a git credential helper supply them"
        raise bad_input("the URL holds credentials, and the lock is committed", remedy)
    if not is_url(source) and re.fullmatch(r"[\w-]+(\.[\w-]+)+/[^/]+/.+", source):
        return f"https://{source}", ref
    return source, ref
