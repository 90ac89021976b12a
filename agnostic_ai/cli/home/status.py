"""Show what `home sync` would send, and what waits for you. It does not use the network.

example:
  agnostic-ai home status
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.home import _shared
from agnostic_ai.home.syncing import HomeSync
from agnostic_ai.home.tree import changed


def configure(parser: argparse.ArgumentParser) -> None:
    _shared.add_archive_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    repository = _shared.open_repository()
    _shared.include_this_project(matches_by_remote=False)
    sync = HomeSync(repository, with_archive=args.archive, writes=False)
    tree, head, remote = sync.collect(), repository.head, repository.remote_head
    shared = head
    if repository.url:
        shared = repository.common_commit(head, remote)
    waiting = _shared.labels(sync, changed(repository.tree(shared), tree))
    arriving, behind = _shared.labels(sync, sync.received), repository.commits_beyond(remote, head)
    fields = {"waiting": waiting, "arriving": arriving, "behind": behind, **_shared.standing(sync)}
    if args.json:
        print_json("home status", fields)
        return int(bool(sync.problems))
    print(f"Remote: {fields['remote'] or 'none; give one with `agnostic-ai home init URL`'}")
    print(f"Projects: {', '.join(fields['projects']) or 'none'}")
    _shared.print_list("Waiting to be sent", waiting)
    _shared.print_list("Waiting in the home for a project", arriving)
    if behind:
        print(f"Fetched and not yet merged: {count(behind, 'commit')}.")
    _shared.print_standing(sync)
    if not (waiting or arriving or behind):
        print("Nothing is waiting to be sent.")
    return int(bool(sync.problems))
