"""Take the harnesses' own files, and hand edits of outputs, into the source.

examples:
  agnostic-ai import all              every harness whose files are here
  agnostic-ai import claude cursor    only these
  agnostic-ai import all --diff       show the specs that it would write
  agnostic-ai import rulesync         convert .rulesync/ (or `ruler`, for .ruler/)
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import count, some
from agnostic_ai.base.workspace import Workspace, find_project, home_workspace, project_at
from agnostic_ai.cli._console import add_global_flag, add_json_flag, error, print_diff, print_json, tell, warn

if TYPE_CHECKING:
    from agnostic_ai.importing.run import Outcome, Write

GROUP = "Start here"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tools", nargs="+", metavar="TOOL", help="a harness, `all`, `rulesync` or `ruler`")
    parser.add_argument("--dry-run", action="store_true", help="write nothing; list what would be written")
    parser.add_argument("--diff", action="store_true", help="write nothing; show the changes to the source as diffs")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from agnostic_ai.importing.run import run_import, tool_name

    tools = list(dict.fromkeys(map(tool_name, " ".join(args.tools).replace(",", " ").split())))
    writes = not (args.dry_run or args.diff)
    outcome = run_import(_workspace(args.is_global), tools, writes)
    if args.json:
        print_json("import" if writes else "import --dry-run", _as_json(outcome, args.diff))
    else:
        _print(outcome, writes, args.diff, " --global" * args.is_global)
    return 1 if outcome.report.conflicts else 0


def _workspace(is_global: bool) -> Workspace:
    home = home_workspace()
    if is_global:
        return home
    workspace = find_project() or project_at(Path.cwd())
    if workspace.root == home.root.resolve() or home.source.resolve() in (workspace.source, workspace.root):
        raise bad_input("this is your home, not a project", "use `agnostic-ai import --global`")
    return workspace


def _diff(write: Write) -> str:
    from difflib import unified_diff

    if b"\0" in write.after:
        return f"Binary file {write.label}\n"
    before, after = ((data or b"").decode(errors="replace").splitlines() for data in (write.before, write.after))
    old_name = "/dev/null" if write.before is None else f"a/{write.label}"
    return "\n".join(unified_diff(before, after, old_name, f"b/{write.label}", lineterm="")) + "\n"


def _as_json(outcome: Outcome, with_diffs: bool) -> dict[str, Any]:
    report = outcome.report
    remarks = {
        "differences": report.differences,
        "notes": report.notes,
        "left": report.left,
        "conflicts": report.conflicts,
    }
    return {
        "writes": [
            {"path": write.label, "action": write.action, "from": write.origins}
            | ({"diff": _diff(write)} if with_diffs else {})
            for write in outcome.writes
        ],
        "taken": outcome.taken,
        "added_targets": outcome.added_targets,
        **{key: [remark._asdict() for remark in dict.fromkeys(found)] for key, found in remarks.items()},
        "ignored": report.ignored,
        "variables": [variable._asdict() for variable in report.variables],
        "backups": outcome.backups,
    }


def _print(outcome: Outcome, has_written: bool, with_diffs: bool, scope: str) -> None:
    report = outcome.report
    for write in outcome.writes:
        if with_diffs:
            print_diff(_diff(write))
        else:
            origins = f"  (from {', '.join(write.origins)})" if write.origins else ""
            print(
                f"{write.action}d {write.label}{origins}"
                if has_written
                else f"would {write.action} {write.label}{origins}"
            )
    for word, remarks in (("kept both", report.differences), ("note", report.notes), ("not imported", report.left)):
        files: dict[str, list[str]] = {}
        for remark in dict.fromkeys(remarks):
            files.setdefault(remark.message, []).append(remark.origin)
        for message, origins_alike in files.items():
            tell(f"{word}: {', '.join(origins_alike)}: {message}")
    if report.ignored:
        remedy = "before you sync, move any spec that is personal to .agnostic-ai/local/"
        warn(f"git ignores {some(report.ignored, 6)}, but will track the source; {remedy}")
    for variable in report.variables:
        place = outcome.backups.get(variable.origin, variable.origin)
        warn(
            f"set {variable.name} in your environment: it replaces a secret of `{variable.server}`, which is in {place}"
        )
    for remark in report.conflicts:
        error(str(remark))
    if not outcome.writes and not outcome.taken:
        print("Nothing was imported." if report.conflicts else "Nothing to import.")
        return
    if outcome.added_targets:
        print(f"New targets: {', '.join(outcome.added_targets)}.")
    summary = f"{count(len(outcome.taken), 'native file')}, {count(len(outcome.writes), 'file')} in the source"
    if not has_written:
        print(f"Would import: {summary}. Nothing was written.")
        return
    folder = re.match(r".*?/local/backups/[^/]+", next(iter(outcome.backups.values()), ""))
    print(f"Imported: {summary}." + (f" Backups are in {folder[0]}." if folder else ""))
    print(f"Next: review the source, then run: agnostic-ai sync{scope}")
