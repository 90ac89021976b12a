"""Make the home a git repository, or join the one at URL. What both sides have is kept.

example:
  agnostic-ai home init git@example.com:me/agent-home.git
"""

from __future__ import annotations

import argparse
import os

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git_hashes import USUAL_HASH, hash_of_remote
from agnostic_ai.cli._console import add_json_flag
from agnostic_ai.cli.home import _shared
from agnostic_ai.home.layout import check_is_home
from agnostic_ai.home.repository import Repository
from agnostic_ai.home.syncing import HomeSync


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", nargs="?", metavar="URL", help="a private repository, empty or holding your home")
    _shared.add_archive_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    _shared.include_this_project()
    repository = Repository()
    url = args.url
    if url and os.path.exists(url):  # Git would take a relative path as starting in the home.
        url = os.path.abspath(url)
    with repository.in_use():
        if not repository.exists:
            repository.create(hash_of_remote(url) if url else USUAL_HASH)
        if url:
            _join(repository, url)
        sync = HomeSync(repository, with_archive=args.archive)
        sync.run(is_offline=not url)
    return _shared.report_sync(sync, "home init", args.json)


def _join(repository: Repository, url: str) -> None:
    """A URL that cannot be reached, or that holds no home, is not kept."""
    try:
        with repository.trying_url(url):
            repository.fetch()
            check_is_home(repository.tree(repository.remote_head), url)
    except InputError as bad:
        remedy = "check the URL and your access to it; it must be an empty private repository, or your home"
        raise InputError(*(problem._replace(remedy=remedy) for problem in bad.problems)) from None
