"""Write each harness's native files from the source.

examples:
  agnostic-ai sync             write what has changed
  agnostic-ai sync --check     in CI: exit 1 if any output has drifted
  agnostic-ai sync --global    do the same for the user files in your home
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli import _sync_output as output
from agnostic_ai.cli._console import add_global_flag, add_json_flag, print_json
from agnostic_ai.errors import bad_input
from agnostic_ai.sync.choice import Filters
from agnostic_ai.sync.drift import find_drift
from agnostic_ai.sync.report import as_json
from agnostic_ai.sync.run import Options, run_sync
from agnostic_ai.workspace import open_workspace

GROUP = "Start here"
NOT_YET = ("--watch", "--watch-poll", "--against", "--gitignore", "--untrack", "--jobs")


class _NotYet(argparse.Action):
    def __call__(self, parser: object, namespace: object, values: object, flag: str | None = None) -> None:
        raise bad_input(f"{flag} is not supported yet", "leave it out")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--check", action="store_true", help="write nothing; exit 1 if anything has drifted")
    add("--dry-run", "--plan", action="store_true", help="write nothing; list what would be written and deleted")
    add("--diff", action="store_true", help="write nothing; show the changes as diffs")
    for flags, text in (
        (("--only",), "write only for these of the manifest's targets"),
        (("--except",), "write for all but these"),
        (("-t", "--target"), "write for these, whether or not the manifest names them"),
    ):
        add(*flags, action="extend", type=_names, default=[], metavar="A,B", help=text)
    edits = parser.add_mutually_exclusive_group()
    edits.add_argument("--keep-edits", action="store_true", help="leave outputs that were changed by hand")
    edits.add_argument("--force", action="store_true", help="replace them, after a backup")
    add_global_flag(parser)
    add_json_flag(parser)
    add("--format", choices=("human", "github"), default="human", help="`github` prints workflow annotations")
    add("-q", "--quiet", dest="verbosity", action="store_const", const=-1, default=0, help="print only what fails")
    add("-v", "--verbose", dest="verbosity", action="store_const", const=1, help="list every file and note")
    # These ask for what always happens: backups are made, and there is no picker to skip.
    add("--backup", "--all", action="store_true", help=argparse.SUPPRESS)
    add("--scope", choices=("project", "user"), help=argparse.SUPPRESS)
    add(*NOT_YET, nargs="?", action=_NotYet, help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    filters = Filters(tuple(args.target), tuple(args.only), tuple(getattr(args, "except")))
    writes = not (args.check or args.dry_run or args.diff)
    options = Options(filters, args.check, writes, args.keep_edits, args.force)
    result = run_sync(open_workspace(args.is_global or args.scope == "user"), options)
    drifts = find_drift(result) if args.check else []
    if args.json:
        command = "sync" if writes else "sync --check" if args.check else "sync --dry-run"
        print_json(command, as_json(result, args.diff))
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
