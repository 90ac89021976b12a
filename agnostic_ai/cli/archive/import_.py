"""Take in past conversations from a harness's own transcripts. A repeat adds only what is new.

example:
  agnostic-ai archive import --target codex
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.errors import Findings, bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli._progress import ProgressLine
from agnostic_ai.memory.search.background import refresh_in_background
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.sessions.archive import archive
from agnostic_ai.sessions.transcripts import Reader, Transcript, reader_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", type=Path, help="files or folders; by default, this project's"
    )
    parser.add_argument("-t", "--target", required=True, help="the harness that wrote them")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores, target = open_stores(), registry.require_name(args.target)
    reader = _reader(target)
    if reader is None:
        known = ", ".join(filter(_reader, registry.shipped_names()))
        raise bad_input(f"{target}'s transcripts cannot be read yet", f"there are readers for {known}")
    transcripts = _named(reader, target, args.files) if args.files else _of_project(stores, reader)
    rows: list[dict[str, Any]] = []
    findings, progress = Findings(), ProgressLine(quiet_for=0)
    for number, transcript in enumerate(transcripts, 1):
        with findings.collecting():
            path, added, turns = archive(stores, target, reader, transcript)
            if turns:
                label = stores.workspace.label(path)
                rows.append({"session": transcript.session, "path": label, "added": added, "turns": turns})
        progress("Reading transcripts", number, len(transcripts))
    findings.raise_errors()
    added = sum(row["added"] for row in rows)
    if added:
        refresh_in_background(stores)
    if args.json:
        print_json("archive import", {"target": target, "added": added, "conversations": rows})
    elif rows:
        print(f"Archived {count(added, 'new turn')} from {count(len(rows), 'conversation')}.")
    else:
        print(f"No {target} conversations were found{' for this project' * (not args.files)}.")
    return 0


def _reader(target: str) -> Reader | None:
    hooks = registry.get_target(target).hooks
    return reader_of(hooks.wire._asdict()) if hooks else None


def _named(reader: Reader, target: str, files: list[Path]) -> list[Transcript]:
    """Every file is checked before anything is written."""
    transcripts, findings = [], Findings()
    for path in files:
        with findings.collecting():
            if not (path.is_file() or path.is_dir()):
                raise bad_input("there is no such file", "name transcripts, or none to take this project's", str(path))
            inside = sorted(filter(Path.is_file, path.rglob("*.jsonl"))) if path.is_dir() else [path]
            if not (found := [transcript for file in inside for transcript in reader.within(file)]):
                raise bad_input(f"this holds no {target} conversation", "check `--target`", str(path))
            transcripts += found
    findings.raise_errors()
    return transcripts


def _of_project(stores: Stores, reader: Reader) -> list[Transcript]:
    """Those that began in the project or below it, in any of its worktrees."""
    git = Git(stores.workspace.root)
    listing = git.run("worktree", "list", "--porcelain").decode(errors="replace").split("\n")
    tops = [line.removeprefix("worktree ") for line in listing if line.startswith("worktree ")]
    roots = [stores.workspace.root, *(Path(top, git.prefix).resolve() for top in tops)]
    return [
        found
        for found in reader.find()
        if any(
            Path(found.cwd).resolve().is_relative_to(r) if found.cwd else reader.is_kept_for(found, r) for r in roots
        )
    ]
