"""Write each harness's native files from the source.

examples:
  agnostic-ai sync             write what has changed
  agnostic-ai sync --watch     keep doing so while you edit the source
  agnostic-ai sync --check     in CI: exit 1 if any output has drifted
  agnostic-ai sync --global    do the same for the user files in your home
"""

from __future__ import annotations

import argparse
import posixpath
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.sparse import is_sparse
from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import MANIFEST, Workspace, find_project, home_workspace, open_workspace, project_at
from agnostic_ai.cli import _sync_output as output
from agnostic_ai.cli._console import add_global_flag, add_json_flag, annotate, error, paint, print_json, tell
from agnostic_ai.load import load_manifests
from agnostic_ai.model.spec import Manifest
from agnostic_ai.sync.desired.selection import Filters
from agnostic_ai.sync.nested import nested_projects, nested_projects_on
from agnostic_ai.sync.next_run import second_look, would_sync_write
from agnostic_ai.sync.report.drift import find_drift
from agnostic_ai.sync.report.summary import Json, as_json
from agnostic_ai.sync.run import Options, Run, run_against, run_sync
from agnostic_ai.sync.unchanged import CHECK, SYNC
from agnostic_ai.sync.unchanged.record import store

GROUP = "Start here"
_AFTER_AGAINST = {
    "index": "This is about the files in the index: after a sync, stage them.",
    "HEAD": "This is about the files in HEAD: after a sync, commit them.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--check", action="store_true", help="write nothing; exit 1 if anything has drifted")
    add("--dry-run", "--plan", action="store_true", help="write nothing; list what would be written and deleted")
    add("--diff", action="store_true", help="write nothing; show the changes as diffs")
    add("--against", choices=("index", "HEAD"), help="with --check: judge what is staged, or what is committed")
    add("-r", "--recursive", action="store_true", help="also run in each project beneath this one")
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
    args.is_global = args.is_global or args.scope == "user"
    args.watch = args.watch or args.watch_poll
    _check_flags(args)
    if args.recursive:
        return _run_recursively(args)
    workspace = open_workspace(args.is_global)
    if args.watch:
        from agnostic_ai.cli._watch import watch

        return watch(workspace, lambda: _run_alone(workspace, args), args.watch_poll)
    return _run_alone(workspace, args)


def _check_flags(args: argparse.Namespace) -> None:
    if args.against and not args.check:
        raise bad_input("--against only compares", "add --check")
    for flag in ("against", "gitignore", "untrack", "recursive"):
        if args.is_global and getattr(args, flag):
            raise bad_input(f"--{flag} is for a project", "leave it out with --global")
    for flag in ("against", "untrack", "recursive"):
        if args.watch and getattr(args, flag):
            raise bad_input(f"--{flag} does not go with --watch", "leave one out")
    if args.untrack and args.check:
        raise bad_input("--untrack does not go with --check", "use --dry-run to see what it would do")


def _options(args: argparse.Namespace) -> Options:
    filters = Filters(tuple(args.target), tuple(args.only), tuple(getattr(args, "except")))
    writes = not (args.check or args.dry_run or args.diff)
    gitignore = args.gitignore and args.gitignore == "on"
    return Options(filters, args.check, writes, args.keep_edits, args.force, gitignore, args.untrack)


def _command(args: argparse.Namespace) -> str:
    if args.check:
        return "sync --check"
    if args.dry_run or args.diff:
        return "sync --dry-run"
    return "sync"


def _run_alone(workspace: Workspace, args: argparse.Namespace) -> int:
    status, report = _run_project(workspace, args)
    if args.json:
        print_json(_command(args), report)
    return status


def _run_recursively(args: argparse.Namespace) -> int:
    """A project that fails does not keep the others from running. The worst status is the command's."""
    root, folders = _projects(args.against)
    reports: list[Json] = []
    for folder in folders:
        if not args.json:
            print(paint(f"{folder}/", "bold"))
        try:
            status, report = _run_project(project_at(root / folder), args)
        except InputError as bad:
            status, report = 2, _failure(root / folder, folder, bad, args)
        reports.append({"path": folder, "status": status, **report})
    failing = [str(report["path"]) for report in reports if report["status"]]
    if args.json:
        print_json(_command(args), {"projects": reports})
    elif failing:
        print(f"{len(failing)} of {count(len(folders), 'project')} failed: {', '.join(failing)}.")
    return max(int(report["status"]) for report in reports)


def _projects(revision: str | None) -> tuple[Path, list[str]]:
    """The top of a monorepo needs no manifest of its own."""
    project = find_project()
    if project is None:
        folders = nested_projects(Path.cwd(), Manifest("", {}), revision)
        if not folders:
            raise bad_input(f"no {MANIFEST} in this folder, above it or beneath it", "run `agnostic-ai init`")
        return Path.cwd(), folders
    return project.root, [".", *nested_projects(project.root, load_manifests(project).personal, revision)]


def _failure(root: Path, folder: str, bad: InputError, args: argparse.Namespace) -> Json:
    for problem in bad.problems:
        error(str(problem._replace(file=posixpath.normpath(f"{folder}/{problem.file}"))))
        if args.format == "github":
            annotate("error", str(problem._replace(file="")), Git(root).prefix + problem.file, problem.line)
    errors = [{"target": "", "message": str(p), "file": p.file, "line": p.line} for p in bad.problems]
    return {"writes": [], "skipped": [], "warnings": [], "notes": [], "errors": errors}


def _run_project(workspace: Workspace, args: argparse.Namespace) -> tuple[int, Json]:
    if not args.against:
        result = run_sync(workspace, _options(args))
        status, report = _report(result, workspace, args)
        if status == 0 and _options(args).write:
            _settle_memory(workspace, result)
        recording = inputs.current()
        if recording and status == 0:
            look = second_look(result, recording)
            del result  # In a large project, two views of the tree at once would set the peak of memory.
            _remember(look, recording)
        return status, report
    with run_against(workspace, args.against, _options(args)) as result:
        status, report = _report(result, workspace, args)
    if status and not args.json:
        tell(_AFTER_AGAINST[args.against])
        if is_sparse(Git(workspace.root)):
            tell("In this sparse checkout, `git add` needs `--sparse` for outputs outside your folders.")
    return status, report


def _settle_memory(workspace: Workspace, result: Run) -> None:
    """A harness may write to the personal store before any memory command runs, so the home must know of it now."""
    manifest = result.source.personal.manifest
    if workspace.is_global or "memory" not in manifest.builtins:
        return
    if not manifest.get("memory", "personal") and not inputs.is_dir(home_workspace().source):
        return  # There is nothing to move, and a project's sync alone gives nobody a home source.
    from agnostic_ai.memory.settling import is_known_as_set, settle
    from agnostic_ai.memory.stores import stores_of

    stores = stores_of(workspace, manifest.data)
    if not is_known_as_set(stores):
        settle(stores)


def stale_outputs(workspace: Workspace) -> set[str]:
    """The files that a sync would change. If there are none, the next to ask is answered from the record."""
    with inputs.Recording() as recording:
        result = run_sync(workspace, Options())
        stale = {drift.path for drift in find_drift(result)}
        if not stale and sys.platform != "win32":
            _remember(second_look(result, recording), recording)
    return stale


def _remember(look: Callable[[], Run], recording: inputs.Recording) -> None:
    """Store what the next plain sync and check would print. If that fails, they are only slower."""
    sys.stdout.flush()
    with suppress(InputError, OSError):
        settled = look()
        if settled.is_stopped or find_drift(settled):
            return
        notes = output.note_lines(settled, 0)
        left_out = output.left_out_lines(_nested_in(settled))
        replies = {CHECK: {"notes": notes, "results": [output.in_sync_line(settled), *left_out]}}
        if not would_sync_write(settled):
            replies[SYNC] = {"notes": notes, "results": [output.summary_line(settled, [], is_written=True)]}
        store(recording, replies, settled.disk.workspace.is_global)


def _nested_in(result: Run) -> list[str]:
    if result.disk.workspace.is_global:
        return []
    return nested_projects_on(result.disk, result.source.personal.manifest)


def _report(result: Run, workspace: Workspace, args: argparse.Namespace) -> tuple[int, Json]:
    """Print the run, or under `--json` give its fields."""
    drifts = []
    left_out = []
    if args.check:
        drifts = find_drift(result)
    if args.against and not args.recursive:
        left_out = nested_projects(workspace.root, result.source.personal.manifest, args.against)
    elif args.check and not args.recursive:
        left_out = _nested_in(result)
    status = int(bool(drifts) or result.is_stopped)
    if args.json:
        report = as_json(result, args.diff)
        if args.untrack:
            report["untracked"] = result.untracked
        if left_out:
            report["nested_projects"] = left_out
        return status, report

    output.print_notes(result, args.verbosity)
    if args.format == "github":
        output.print_annotations(result, drifts)
    if args.check:
        output.print_check(result, drifts, args.verbosity, args.diff)
    else:
        output.print_changes(result, args.verbosity, args.diff)
    if args.verbosity >= 0:
        for line in output.left_out_lines(left_out):
            print(line)
    return status, {}


def _names(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if not names:
        raise argparse.ArgumentTypeError("name at least one target")
    return names
