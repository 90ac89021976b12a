"""Take in past conversations from the harnesses' own transcripts. A repeat adds only what is new.

examples:
  agnostic-ai archive import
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
from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli._progress import ProgressLine
from agnostic_ai.cli._work import readers_with, require_reader
from agnostic_ai.memory.search.background import refresh_in_background
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.sessions.archiving.archive import archive
from agnostic_ai.sessions.transcripts import Reader, Transcript, as_work_reader
from agnostic_ai.sessions.work.naming import writer_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", type=Path, help="files or folders; by default, this project's"
    )
    parser.add_argument("-t", "--target", help="only this harness's; by default, those of all")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    target = args.target and registry.require_name(args.target)
    readers = _readers(stores, target)
    findings, progress = Findings(), ProgressLine(quiet_for=0)
    found = _named(readers, target, args.files) if args.files else _of_project(stores, readers, findings)
    rows: list[dict[str, Any]] = []
    for number, (name, transcript) in enumerate(found, 1):
        with findings.collecting():
            path, added, turns, steps = archive(stores, name, readers[name], transcript, has_ended=True)
            if turns:
                place = {"session": transcript.session, "target": name, "path": stores.workspace.label(path)}
                rows.append(place | {"added": added, "turns": turns, "steps_added": steps})
        progress("Reading transcripts", number, len(found))
    findings.raise_errors()
    added, steps = sum(row["added"] for row in rows), sum(row["steps_added"] for row in rows)
    if added or steps:
        refresh_in_background(stores)
    if args.json:
        print_json("archive import", {"target": target, "added": added, "conversations": rows})
    elif rows:
        amount = count(added, "new turn")
        if steps:
            amount += f" and {count(steps, 'step')}"
        print(f"Archived {amount} from {count(len(rows), 'conversation')}.")
    else:
        print(_none_found(target, bool(args.files)))
    return 0


def _readers(stores: Stores, target: str | None) -> dict[str, Reader]:
    if target:
        return {target: require_reader(target, readers_with([target]))}
    return readers_with(stores.settings.get("targets") or [])


def _none_found(target: str | None, were_named: bool) -> str:
    kind = f"{target} conversations" if target else "conversations"
    if were_named:
        return f"No {kind} were found."
    return f"No {kind} were found for this project."


def _named(readers: dict[str, Reader], target: str | None, files: list[Path]) -> list[tuple[str, Transcript]]:
    """Every file is checked before anything is written."""
    found: list[tuple[str, Transcript]] = []
    findings = Findings()
    for path in files:
        with findings.collecting():
            found += _within(readers, target, path)
    findings.raise_errors()
    return found


def _within(readers: dict[str, Reader], target: str | None, path: Path) -> list[tuple[str, Transcript]]:
    if path.is_dir():
        files = sorted(filter(Path.is_file, path.rglob("[!.]*.jsonl")))
        _warn_of_compressed(list(path.rglob("*.jsonl.zst")))
    elif path.suffix == ".zst":
        raise bad_input("this transcript is compressed", "unpack it with `zstd -d`", str(path))
    elif path.is_file():
        files = [path]
    else:
        raise bad_input("there is no such file", "name transcripts, or none to take this project's", str(path))
    found = []
    for file in files:
        if name := writer_of(readers, file, target or ""):
            found += [(name, transcript) for transcript in readers[name].within(file)]
    if found:
        return found
    if target:
        raise bad_input(f"this holds no {target} conversation", "check `--target`", str(path))
    raise bad_input("this holds no conversation", f"there are readers for {', '.join(readers)}", str(path))


def _of_project(stores: Stores, readers: dict[str, Reader], findings: Findings) -> list[tuple[str, Transcript]]:
    """The sessions that began in the project or below it, in any of its worktrees."""
    git = Git(stores.workspace.root)
    roots = [stores.workspace.root, *((top / git.prefix).resolve() for top in git.worktrees())]
    found = []
    for name, reader in readers.items():
        with findings.collecting():
            ours = [each for each in reader.find() if any(_began_in(reader, each, root) for root in roots)]
            # The oldest goes first, so that history which a fork shares stays with the session that made it.
            found += [(name, each) for each in sorted(ours, key=lambda each: each.path.stat().st_mtime)]
        if work_reader := as_work_reader(reader):
            _warn_of_compressed(work_reader.unreadable())
    return found


def _began_in(reader: Reader, transcript: Transcript, root: Path) -> bool:
    if transcript.cwd:
        return Path(transcript.cwd).resolve().is_relative_to(root)
    return reader.is_kept_for(transcript, root)


def _warn_of_compressed(paths: list[Path]) -> None:
    if paths:
        passed = f"passed over {count(len(paths), 'compressed transcript')}, such as {paths[0]}"
        warn(f"{passed}; to take one in, unpack it with `zstd -d` and run this again")
