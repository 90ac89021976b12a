"""What the home commands have in common."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable
from typing import Any

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.histories import MIRRORS, REMOTES, by_remote, claim, history_of
from agnostic_ai.base.personal import main_checkout
from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import error, print_json, tell, warn
from agnostic_ai.home.layout import FORMAT_FILE, without_password
from agnostic_ai.home.projects import all_projects, projects_elsewhere
from agnostic_ai.home.repository import Repository
from agnostic_ai.home.syncing import HomeSync
from agnostic_ai.memory.settling import settle, take_new_history
from agnostic_ai.memory.stores import Stores, nearest_stores
from agnostic_ai.memory.wording import visible

SHOWN = 20
_OWN_RECORD = re.compile(rf"{FORMAT_FILE}|{MIRRORS}/[^/]+/(project\.json|{REMOTES}/.*)")
_NOT_SOURCE = ("memory/", "vault/", "conflicts/", f"{MIRRORS}/", FORMAT_FILE)


def add_archive_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--archive", action="store_true", help="archived conversations too")


def open_repository() -> Repository:
    repository = Repository()
    if not repository.exists:
        label = repository.home.label(repository.home.source)
        raise bad_input("the home is no git repository", "run `agnostic-ai home init [URL]`", label)
    return repository


def include_this_project(matches_by_remote: bool = True) -> None:
    """A manifest that does not load must not stop the command that may bring its repair."""
    try:
        stores = nearest_stores()
        settle(stores, receives=False)
        if matches_by_remote:
            _match_by_remote(stores)
    except InputError as bad:
        warn(str(bad))


def _match_by_remote(stores: Stores) -> None:
    """An unpacked archive can name any remote, so only the user's own command here lets one count."""
    root = main_checkout(stores.workspace).root
    if not history_of(root) and (remote := by_remote(root)):
        claim(root, remote)
        take_new_history(stores)


def labels(run: HomeSync, names: Iterable[str]) -> list[str]:
    return sorted(run.label(name) for name in names if not _OWN_RECORD.fullmatch(name))


def print_list(title: str, lines: list[str]) -> None:
    if not lines:
        return
    print(f"{title}:")
    for line in lines[:SHOWN]:
        print(f"  {visible(line)}")
    if len(lines) > SHOWN:
        print(f"  and {len(lines) - SHOWN} more")


def standing(run: HomeSync) -> dict[str, Any]:
    """The fields that every home command reports."""
    return {
        "remote": without_password(run.repository.url) or None,
        "projects": sorted(run.names.values()),
        "elsewhere": sorted(project.name for project in projects_elsewhere(all_projects())),
        "held": [{"path": run.label(name), "reason": reason} for name, reason in sorted(run.held.items())],
        "left_out": [{"project": name, "reason": reason} for name, reason in run.left_out.items()],
        "vaults_left_out": [{"path": str(path), "reason": why} for path, why in run.vaults_left_out.items()],
        "refused": sorted(ascii(name)[1:-1] for name in run.repository.refused),
        "review": labels(run, run.facts_to_review),
        "conflicts": run.second_versions,
        "errors": [{"message": str(problem)} for problem in dict.fromkeys(run.problems)],
    }


def print_standing(run: HomeSync) -> None:
    fields, home = standing(run), run.home
    if fields["elsewhere"]:
        print(visible(f"Not cloned here, with memory that waits for a clone: {', '.join(fields['elsewhere'])}"))
    print_list("Kept on this machine", [f"{each['path']} ({each['reason']})" for each in fields["held"]])
    print_list("Projects that are not carried", [f"{name} ({reason})" for name, reason in run.left_out.items()])
    print_list("Vaults that are not carried", [f"{path} ({reason})" for path, reason in run.vaults_left_out.items()])
    print_list("Refused, since they would leave the stores", fields["refused"])
    print_list("Versions of facts that two machines edited; choose with `agnostic-ai memory review`", fields["review"])
    title = "Second versions of files that two machines edited; take what you need, then delete them"
    print_list(title, [home.label(home.source / name) for name in run.second_versions])
    for problem in dict.fromkeys(run.problems):
        error(visible(str(problem)))


def report_sync(run: HomeSync, command: str, as_json: bool) -> int:
    sent, received = labels(run, run.sent), labels(run, run.received)
    if as_json:
        print_json(command, {"sent": sent, "received": received, **standing(run)})
        return int(bool(run.problems))
    print_list("Received", received)
    print_list("Sent", sent)
    print_standing(run)
    repository = run.repository
    if not repository.url:
        print("The home is committed. To send it somewhere, run `agnostic-ai home init URL`.")
    elif ahead := repository.commits_beyond(repository.head, repository.remote_head):
        print(f"The home is committed, with {count(ahead, 'commit')} still to send.")
    elif not run.problems:
        print(f"The home is in step with {without_password(repository.url)}.")
    if any(not name.startswith(_NOT_SOURCE) for name in run.received):
        tell("The home's source has changed. To give it to the harnesses, run `agnostic-ai sync --global`.")
    return int(bool(run.problems))
