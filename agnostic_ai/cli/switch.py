"""Go on with the latest session's work in another harness. The one that stopped need not have left anything.

examples:
  agnostic-ai switch codex                     start Codex with the work state as its first prompt
  agnostic-ai switch claude -- --model opus    hand more arguments to the harness
  agnostic-ai switch --print                   only show the work state
"""

from __future__ import annotations

import argparse
import shlex
from itertools import islice
from pathlib import Path

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.programs import find_program
from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import find_project
from agnostic_ai.cli._console import add_json_flag, print_json, tell, warn
from agnostic_ai.cli._work import finder_here, require_reader, session_fields, work_fields
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.wording import one_line
from agnostic_ai.sessions import handoffs
from agnostic_ai.sessions.checkout import current_branch
from agnostic_ai.sessions.clock import ago
from agnostic_ai.sessions.excerpts import line_excerpt, size_of
from agnostic_ai.sessions.requests import go_on_with
from agnostic_ai.sessions.work.choosing import latest_work, with_earlier_work, works
from agnostic_ai.sessions.work.describing import ASKED_FOR, LIMIT, NO_LIMIT, describe
from agnostic_ai.sessions.work.files import files_of
from agnostic_ai.sessions.work.finding import Finder
from agnostic_ai.sessions.work.other_worktrees import later_work
from agnostic_ai.sessions.work.state import Work
from agnostic_ai.sessions.work.wording import name_of, why_it_stopped

GROUP = "Start here"
LISTED = 15


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="?", metavar="TARGET", help="the harness to start; words after `--` go to it")
    add("--from", dest="source", default="", metavar="T", help="take this harness's latest session")
    add("--session", metavar="ID|FILE", help="take this session: its id, the start of that, or its transcript")
    add("--print", action="store_true", help="show the work state, and start nothing")
    add("--full", action="store_true", help="show it with no limit on its size, and start nothing")
    add("--list", action="store_true", help="list this worktree's recent sessions")
    add_json_flag(parser)
    parser.set_defaults(passed_on=[])


def run(args: argparse.Namespace) -> int:
    only_shows = args.print or args.json or args.full or args.list
    if not (args.target or only_shows):
        raise bad_input("there is no harness to switch to", "name one, as in `switch codex`, or use `--print`")
    target = args.target and registry.require_name(args.target)
    source = args.source and registry.require_name(args.source)
    stores = _stores()
    finder = _finder(stores, source)
    if args.list:
        return _list(finder, source, args.json)
    work = _chosen(finder, args.session, source, args.full)
    tell(f"Took {name_of(work.session)}. {why_it_stopped(work)}")
    is_stale = _warn_if_stale()
    files = files_of(finder, work)
    request = go_on_with(work.session.target, work.session.transcript.session)
    limit = NO_LIMIT if args.full else LIMIT - size_of(request) - 2
    text = describe(work, files, _handoff(stores, finder, work), ASKED_FOR, limit)
    if args.json:
        print_json("switch", work_fields(work, files, text) | {"stale": is_stale, "warnings": finder.problems})
    elif only_shows:
        print(text)
    else:
        return _start(target, args.passed_on, work, f"{text}\n{request}")
    return 0


def _stores() -> Stores | None:
    """A broken manifest must not stand between the user and their work."""
    try:
        return open_stores()
    except InputError as error:
        warn(f"handoffs are left out, since the settings do not load: {error.problems[0]}")
        return None


def _finder(stores: Stores | None, source: str) -> Finder:
    folder, targets = Path.cwd().resolve(), []
    if stores:
        folder, targets = stores.workspace.root, list(stores.settings.get("targets") or [])
    if not source:
        return finder_here(targets, folder)
    finder = finder_here([*targets, source], folder)
    require_reader(source, finder.readers)
    return finder


def _chosen(finder: Finder, name: str | None, source: str, in_full: bool) -> Work:
    work: Work | None
    elsewhere = None
    if name is None:
        work = latest_work(finder, target=source, in_full=in_full)
        elsewhere = later_work(finder, work, source)
    else:
        from agnostic_ai.sessions.work.naming import named_session

        work = with_earlier_work(finder, Work(named_session(finder, name, source), in_full), in_full)
    remedy = "run this where you worked, or name a transcript with `--session FILE`"
    if elsewhere:
        top, later = elsewhere
        remedy = f"for {name_of(later.session)}, run this after `cd {shlex.quote(str(top))}`"
        if work:
            finder.problems.append(f"another worktree has later work that is unfinished; {remedy}")
    finder.problems = list(dict.fromkeys(finder.problems))
    for problem in finder.problems:
        warn(problem)
    if work is None:
        harnesses = source or ", ".join(finder.readers)
        raise bad_input(f"no session with any work began in {finder.root} (looked in {harnesses})", remedy)
    path = str(work.session.transcript.path)
    if not (work.requests or work.has_worked):
        raise bad_input("this transcript is damaged or empty: it holds no request", "choose one from `--list`", path)
    if work.damaged:
        warn(f"{path}: passed over {count(work.damaged, 'damaged or half-written line')}")
    return work


def _handoff(stores: Stores | None, finder: Finder, work: Work) -> handoffs.Handoff | None:
    if stores is None or not finder.is_ours(work.session):
        return None
    branch = current_branch(Git(finder.root))
    return handoffs.newest(stores, branch, branch).get(branch)


def _warn_if_stale() -> bool:
    project = find_project()
    if project is None:
        return False
    from agnostic_ai.sync.unchanged import CHECK
    from agnostic_ai.sync.unchanged.record import stored_reply

    if stored_reply(CHECK, is_global=False) is not None:
        return False
    from agnostic_ai.cli.sync import stale_outputs

    try:
        stale = stale_outputs(project)
    except InputError as error:
        warn(f"the outputs may be stale, since the source does not load: {error.problems[0]}")
        return True
    if stale:
        files = count(len(stale), "file")
        warn(f"the outputs are stale ({files}), so the next harness may miss rules or skills. Run `agnostic-ai sync`.")
    return bool(stale)


def _start(name: str, extra: list[str], work: Work, prompt: str) -> int:
    from agnostic_ai.sessions.work.starting import is_batch_file, start

    target = registry.get_target(name)
    by_hand = "paste the output of `agnostic-ai switch --print` into it"
    if target.launch is None:
        raise bad_input(f"{target.title} cannot be started with a prompt from here", by_hand)
    program = find_program(target.launch.program, or_batch_file=True)
    if program is None:
        problem = f"{target.title} is not installed: `{target.launch.program}` is not on PATH"
        raise bad_input(problem, f"install it, or {by_hand}")
    if is_batch_file(program):
        prompt = f"Run agnostic-ai switch --print --session {work.session.transcript.session} and continue that work."
    return start([program, *target.launch.arguments(prompt, extra)], work.session)


def _list(finder: Finder, source: str, as_json: bool) -> int:
    sessions = (session for session in finder.sessions() if source in ("", session.target))
    listed = list(islice(works(finder, sessions), LISTED))
    for problem in finder.problems:
        warn(problem)
    if as_json:
        print_json("switch", {"sessions": [session_fields(work) for work in listed]})
        return 0
    for work in listed:
        session, state = work.session, work.stop.reason
        if work.open_tasks and state == "finished":
            state = "tasks open"
        request = one_line(line_excerpt(work.lead.text, 2000), 70) if work.lead else ""
        print(f"{session.transcript.session}  {session.target:<9}{ago(session.active):<16}{state:<12}{request}")
    if not listed:
        tell(f"No session with any work began in {finder.root}.")
    return 0
