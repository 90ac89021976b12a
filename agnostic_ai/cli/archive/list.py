"""List the archived conversations, the latest first.

example:
  agnostic-ai archive list --target codex --limit 10
"""

from __future__ import annotations

import argparse

from agnostic_ai import registry
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import count
from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.archive._shared import summary
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.sessions.archiving.archive import archived
from agnostic_ai.settings.cache import read_cache


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-t", "--target", help="only this harness's")
    parser.add_argument("--limit", type=int, metavar="N", help="only the latest N")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.limit is not None and args.limit < 1:
        raise bad_input("`--limit` is below 1", "give the number of conversations to show")
    stores, target = open_stores(), args.target and registry.require_name(args.target)
    rows = [summary(stores, found) for found in archived(stores) if found[1].turns]
    width = _telling_length([row["session"] for row in rows])
    rows = [row for row in rows if target in (None, row["target"])]
    rows = sorted(rows, key=lambda row: row["updated"], reverse=True)[: args.limit]
    if args.json:
        print_json("archive list", {"conversations": rows})
        return 0
    for row in rows:
        when, size = row["updated"][:16].replace("T", " "), count(row["turns"], "turn")
        print(f"{row['session'][:width]:<{width}}  {row['target']:<9}{when}  {size:<11}{row['title']}")
    if not rows:
        print(_why_none(stores, target))
    return 0


def _why_none(stores: Stores, target: str | None) -> str:
    if target and next(archived(stores), None):
        return f"No conversations of {target}. To take in its past ones: `agnostic-ai archive import --target {target}`"
    builtins = list(stores.settings.get("builtins") or [])
    if (home := home_workspace()).source.is_dir():
        builtins += read_cache(home, saves=False)["settings"].get("builtins") or []
    if "archive" not in builtins:
        return "No conversations. Add `archive` to `builtins`, or run `agnostic-ai archive import` for past ones."
    return (
        "No conversations yet. The archive is on: after `agnostic-ai sync`, its hook saves each one at the first reply."
        " For past ones, run `agnostic-ai archive import`. If a session has run since, see `agnostic-ai doctor`."
    )


def _telling_length(ids: list[str]) -> int:
    """How much of the ids tells them apart. Those that start with a time share more than eight characters."""
    length = 8
    while len({name[:length] for name in ids}) < len(set(ids)):
        length += 1
    return length
