"""List the backups that sync made, or put files back from them.

examples:
  agnostic-ai restore                    list the backups
  agnostic-ai restore AGENTS.md          the newest copy of one file or folder
  agnostic-ai restore latest             every file of the newest backup
  agnostic-ai restore NAME AGENTS.md     one file of one backup
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.files import locked
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli._changes import changes_json, print_changes
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_diff, print_json, tell
from agnostic_ai.sync.report.diffs import unified
from agnostic_ai.sync.restore import plan_restore, restore, select
from agnostic_ai.sync.state.backups import Backup, list_backups
from agnostic_ai.sync.state.disk import Disk

GROUP = "Source and outputs"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", nargs="*", metavar="NAME|PATH", help="a backup or `latest`, then any files or folders")
    parser.add_argument("--list", action="store_true", help="list the backups, as with no arguments")
    parser.add_argument("--dry-run", action="store_true", help="change nothing; list what would be restored")
    parser.add_argument("--diff", action="store_true", help="change nothing; show the changes as diffs")
    add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    workspace = open_workspace(args.is_global)
    if args.list or not args.what:
        return _list(list_backups(workspace), args.json)
    disk = Disk(workspace)
    is_dry = args.dry_run or args.diff
    saved = {}
    with locked(workspace.source if workspace.is_global else workspace.root):
        changes = plan_restore(disk, select(disk, list_backups(workspace), args.what))
        if not is_dry:
            saved = restore(disk, changes)
    if args.json:
        command = "restore"
        if is_dry:
            command += " --dry-run"
        print_json(command, {"writes": changes_json(disk, changes, saved), "errors": []})
        return 0
    print_changes(disk, changes, saved, {"create": "restore", "update": "restore"}, is_dry)
    if args.diff:
        for change in changes:
            before = change.before and change.before.data
            print_diff(unified(disk.label(change.path), before, change.after, ("on disk", "in the backup")))
    if not changes:
        print("Nothing to restore: the files equal their backups.")
    elif not is_dry:
        tell("To keep a restored edit through the next sync, take it into the source with `agnostic-ai import`.")
    return 0


def _list(backups: list[Backup], as_json: bool) -> int:
    if as_json:
        print_json("restore", {"backups": [{"name": backup.name, "files": list(backup.files)} for backup in backups]})
        return 0
    for backup in backups:
        print("\n    ".join([backup.name, *backup.files]))
    if backups:
        tell(
            "`agnostic-ai restore NAME` puts a backup's files back; `agnostic-ai restore PATH`, one file's newest copy."
        )
    else:
        print("No backups.")
    return 0
