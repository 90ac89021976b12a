"""Commit the home and each project's personal memory, merge what other machines sent, and push.

example:
  agnostic-ai home sync
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag
from agnostic_ai.cli.home import _shared
from agnostic_ai.home.syncing import HomeSync


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="only commit, and give projects what the home has")
    _shared.add_archive_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    repository = _shared.open_repository()
    _shared.include_this_project()
    sync = HomeSync(repository, with_archive=args.archive)
    with repository.in_use():
        sync.run(args.offline)
    return _shared.report_sync(sync, "home sync", args.json)
