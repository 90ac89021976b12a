"""Write the project's or a pack's specs as a plugin that Claude Code, Codex and Copilot install.

examples:
  agnostic-ai packs export ../team-plugin --name team
  agnostic-ai packs export ../house-plugin --pack house --version 1.2.0
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
from collections import Counter
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, error, print_json, tell, warn
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.publishing.build import ExportedPlugin, build
from agnostic_ai.publishing.folder import Changes, apply, plan, read_record
from agnostic_ai.publishing.layout import INSTALLERS
from agnostic_ai.publishing.origin import Origin, from_pack, from_project

_REMEMBERED = ("name", "description", "author", "license")
_NAME = r"[a-z0-9]+(?:-[a-z0-9]+)*"
_VERSION = r"\d+\.\d+\.\d+(?:[-+][\w.+-]+)?"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", help="the plugin's folder, which is also its marketplace")
    add("--pack", help="export this pack of the project, or the pack in this folder")
    add("--name", help="the plugin's name (default: the project's or the pack's)")
    add("--description", help="one line about the plugin")
    add("--author", help="who publishes it (default: the plugin's name)")
    add("--license", help="its licence, such as MIT")
    add("--version", help="its version (default: one made from its files)")
    add(
        "--allow",
        action="append",
        default=[],
        metavar="PATH",
        help="publish this file or folder though it looks personal",
    )
    add("--dry-run", action="store_true", help="show what would be written, and change nothing")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    origin = from_pack(args.pack) if args.pack else from_project()
    for problem in origin.warnings:
        warn(str(problem))
    folder = _destination(args.folder, origin)
    record = read_record(folder)
    record = record._replace(about=_about(args, origin, record.about))
    plugin = build(origin, record.about | _version(args.version), args.allow)
    if not args.json or not plugin.specs:
        _tell_losses(plugin)
    if not plugin.specs:
        raise bad_input(
            "nothing here can go into a plugin", "a plugin holds skills, commands, agents, hooks and servers"
        )
    changes = plan(folder, record, plugin.files)
    if not args.dry_run and not changes.conflicts:
        apply(folder, record, plugin.files, changes)
    if args.json:
        _print_json(args, record.about["name"], plugin, changes)
    elif changes.conflicts:
        for path, why in changes.conflicts.items():
            error(f"{Path(args.folder, path)}: {why}; move it away, or export to another folder")
        tell("Nothing was written.")
    else:
        _print_result(args, folder, record.about["name"], plugin, changes)
    return 1 if changes.conflicts else 0


def _destination(typed: str, origin: Origin) -> Path:
    folder, workspace = Path(os.path.expanduser(typed)).resolve(), origin.workspace
    if workspace.root.is_relative_to(folder) or folder.is_relative_to(workspace.source.resolve()):
        # A harness copies the whole folder when it installs, personal files included.
        raise bad_input("a plugin cannot share a folder with its source", "name a folder of its own", typed)
    if folder.exists() and not folder.is_dir():
        raise bad_input("this is not a folder", "name a folder", typed)
    return folder


def _about(args: argparse.Namespace, origin: Origin, earlier: dict[str, str]) -> dict[str, str]:
    """The flags of an earlier export to the same folder still count."""
    about = {"name": "-".join(re.findall("[a-z0-9]+", origin.name.lower()))}
    for key in _REMEMBERED:
        if value := getattr(args, key) or earlier.get(key):
            about[key] = value
    if not re.fullmatch(_NAME, about["name"]) or len(about["name"]) > 64:
        remedy = "pass --name with up to 64 lower-case letters, digits and `-`"
        raise bad_input(f"a plugin cannot be named `{about['name']}`", remedy)
    return about


def _version(typed: str | None) -> dict[str, str]:
    if typed is None:
        return {}
    if not re.fullmatch(_VERSION, typed):
        raise bad_input(f"`{typed}` is not a version", "write three numbers, such as 1.2.0")
    return {"version": typed}


def _tell_losses(plugin: ExportedPlugin) -> None:
    for part, why in plugin.left_out:
        tell(f"left out: {part}: {why}")
    for note in plugin.notes:
        if note.level == WARNING:
            warn(str(note))
        else:
            tell(f"note: {note}")


def _print_json(args: argparse.Namespace, name: str, plugin: ExportedPlugin, changes: Changes) -> None:
    report = {
        "dry_run": args.dry_run,
        "name": name,
        "items": [{"kind": spec.kind, "name": spec.name} for spec in plugin.specs],
        "left_out": [part._asdict() for part in plugin.left_out],
        "notes": [note._asdict() for note in plugin.notes],
    }
    print_json("packs export", report | changes._asdict())


def _print_result(args: argparse.Namespace, folder: Path, name: str, plugin: ExportedPlugin, changes: Changes) -> None:
    counts = Counter(spec.kind for spec in plugin.specs)
    holds = ", ".join(f"{kind} {number}" for kind, number in sorted(counts.items()))
    if args.dry_run:
        print(f"Would export {name} to {args.folder} ({holds}).")
        for verb, paths in (("write", changes.write), ("remove", changes.remove)):
            for path in paths:
                print(f"  {verb} {path}")
        return
    print(f"Exported {name} to {args.folder} ({holds}): {len(changes.write)} written, {len(changes.remove)} removed.")
    print("Install it from the folder, or from OWNER/REPO once that is a repository:")
    place = shlex.quote(str(folder))
    for installer in INSTALLERS:
        program = installer.target
        print(f"  {program} plugin marketplace add {place} && {program} {installer.install} {name}@{name}")
