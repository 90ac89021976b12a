"""Write each harness's native files from the source.

examples:
  agnostic-ai sync             write what has changed
  agnostic-ai sync --watch     keep doing so while you edit the source
  agnostic-ai sync --check     in CI: exit 1 if any output has drifted
  agnostic-ai sync --global    do the same for the user files in your home
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.workspace import open_workspace
from agnostic_ai.cli import _sync_output as output
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json, tell
from agnostic_ai.sync.desired.selection import Filters
from agnostic_ai.sync.report.drift import find_drift
from agnostic_ai.sync.report.summary import as_json
from agnostic_ai.sync.run import Options, Run, run_sync

GROUP = "Start here"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--check", action="store_true", help="write nothing; exit 1 if anything has drifted")
    add("--dry-run", "--plan", action="store_true", help="write nothing; list what would be written and deleted")
    add("--diff", action="store_true", help="write nothing; show the changes as diffs")
    add("--against", choices=("index", "HEAD"), help="with --check: judge what is staged, or what is committed")
    add("--watch", action="store_true", help="sync again whenever the source changes")
    add("--watch-poll", action="store_true", help="the same by polling, for network and container mounts")
    for flags, text in (
        (("--only",), "write only for these of the manifest's targets"),
        (("--except",), "write for all but these"),
        (("-t", "--target"), "write for these, whether or not the manifest names them"),
    ):
        add(*flags, action="extend", type=_names, default=[], metavar="A,B", help=text)
    edits = parser.add_mutually_exclusive_group()
    edits.add_argument("--keep-edits", action="store_true", help="leave outputs that were changed by hand")
    edits.add_argument("--force", action="store_true", help="replace them, after a backup")
    add("--gitignore", choices=("on", "off"), help="override the manifest's `gitignore.enabled` for this run")
    add("--untrack", action="store_true", help="take committed outputs out of git's index, so that they are ignored")
    add_global_flag(parser)
    add_json_flag(parser)
    add("--format", choices=("human", "github"), default="human", help="`github` prints workflow annotations")
    add("-q", "--quiet", dest="verbosity", action="store_const", const=-1, default=0, help="print only what fails")
    add("-v", "--verbose", dest="verbosity", action="store_const", const=1, help="list every file and note")
    # These ask for what always happens: backups are made, there is no picker to skip, and one job is enough.
    add("--backup", "--all", action="store_true", help=argparse.SUPPRESS)
    add("--scope", choices=("project", "user"), help=argparse.SUPPRESS)
    add("--jobs", type=int, help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    filters = Filters(tuple(args.target), tuple(args.only), tuple(getattr(args, "except")))
    writes = not (args.check or args.dry_run or args.diff)
    gitignore = args.gitignore and args.gitignore == "on"
    options = Options(filters, args.check, writes, args.keep_edits, args.force, gitignore, args.untrack)
    args.is_global = args.is_global or args.scope == "user"
    _check_flags(args)
    workspace = open_workspace(args.is_global)
    if args.watch or args.watch_poll:
        from agnostic_ai.cli._watch import watch

        return watch(workspace, lambda: _report(run_sync(workspace, options), args), args.watch_poll)
    if args.against:
        from agnostic_ai.sync.git_export import snapshot

        with snapshot(workspace, args.against) as copy:
            status = _report(run_sync(copy, options), args)
        if status and not args.json:
            step = "stage" if args.against == "index" else "commit"
            tell(f"This is about the files in {'the ' * (step == 'stage')}{args.against}: after a sync, {step} them.")
        return status
    return _report(run_sync(workspace, options), args)


def _check_flags(args: argparse.Namespace) -> None:
    if args.against and not args.check:
        raise bad_input("--against only compares", "add --check")
    for flag in ("against", "gitignore", "untrack") if args.is_global else ():
        if getattr(args, flag):
            raise bad_input(f"--{flag} is for a project", "leave it out with --global")
    for flag in ("against", "untrack") if args.watch or args.watch_poll else ():
        if getattr(args, flag):
            raise bad_input(f"--{flag} does not go with --watch", "leave one out")
    if args.untrack and args.check:
        raise bad_input("--untrack does not go with --check", "use --dry-run to see what it would do")


def _report(result: Run, args: argparse.Namespace) -> int:
    drifts = find_drift(result) if args.check else []
    if args.json:
        command = "sync" if result.options.write else "sync --check" if args.check else "sync --dry-run"
        print_json(command, as_json(result, args.diff) | ({"untracked": result.untracked} if args.untrack else {}))
    else:
        output.print_notes(result, args.verbosity)
        if args.format == "github":
            output.print_annotations(result, drifts)
        if args.check:
            output.print_check(result, drifts, args.verbosity, args.diff)
        else:
            output.print_changes(result, args.verbosity, args.diff)
    return 1 if drifts or result.is_stopped else 0


def _names(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if not names:
        raise argparse.ArgumentTypeError("name at least one target")
    return names
