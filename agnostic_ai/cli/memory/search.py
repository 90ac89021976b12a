"""Search facts, entries, the vault, handoffs and archived conversations.

example:
  agnostic-ai memory search "why did we drop redis" --in vault,archive
"""

from __future__ import annotations

import argparse
import json
import re
import sys

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import JSON_VERSION, add_json_flag, print_json, tell, warn
from agnostic_ai.cli._progress import ProgressLine
from agnostic_ai.memory.facts.recalls import record_recalls
from agnostic_ai.memory.layers import LAYER_NAMES
from agnostic_ai.memory.search.hits import Hit
from agnostic_ai.memory.search.keywords import Within
from agnostic_ai.memory.search.searcher import DEFAULT_LIMIT, Searcher, checked_limit, checked_within
from agnostic_ai.memory.stores import Stores, open_stores

COMMAND = "memory search"
WIDE = 2000  # A search that is narrowed afterwards takes this many hits.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="*", help="any text; `-` reads a query a line, and prints a JSON line for each")
    parser.add_argument("--in", dest="sources", action="append", metavar="A,B", help=f"of: {','.join(LAYER_NAMES)}")
    parser.add_argument("--file", metavar="PATH", help="only what edited or names this file; needs no query")
    parser.add_argument("--all-projects", action="store_true", help="every project that the home knows")
    parser.add_argument("--role", help="only this role's entries and notes")
    parser.add_argument("--category", help="only entries of this category")
    parser.add_argument("--limit", type=int, default=DEFAULT_LIMIT, metavar="N", help="most hits (default %(default)s)")
    parser.add_argument("--semantic", action=argparse.BooleanOptionalAction, help="search by meaning too, or do not")
    parser.add_argument("--refresh", action="store_true", help="update the index now; needs no query")
    parser.add_argument("--rebuild", action="store_true", help="make the index anew; needs no query")
    add_json_flag(parser)
    # A query such as `-rf` is text. argparse offers no public way to say so.
    parser._negative_number_matcher = re.compile(r"-[^-]|--\W*$")


def run(args: argparse.Namespace) -> int:
    query = " ".join(args.query)
    if not args.query and args.file is None and not (args.refresh or args.rebuild):
        raise bad_input("there is no query", "say what to look for: `agnostic-ai memory search WORDS`")
    within, limit = checked_within(args.sources, args.role, args.category), checked_limit(args.limit)
    stores = open_stores()
    searcher = _searcher(stores, args)
    for problem in searcher.warnings:
        warn(str(problem))
    if args.rebuild:
        searcher.database.discard()
    if args.file is not None:
        hits = _about_file(searcher, args.file, query, within)[:limit]
        return _report_hits(stores, hits, query or args.file, args)
    if not args.query:
        return _report_refresh(searcher.refresh(), args.json)
    if query == "-":
        for line in sys.stdin.buffer:
            asked = line.decode(errors="replace").lstrip("\ufeff").rstrip("\r\n")
            found = [hit.fields(stores.workspace) for hit in searcher.search(asked, within, limit)]
            print(json.dumps({"version": JSON_VERSION, "query": asked, "hits": found}), flush=True)
        return 0
    return _report_hits(stores, searcher.search(query, within, limit), query, args)


def _searcher(stores: Stores, args: argparse.Namespace) -> Searcher:
    if not args.all_projects:
        return Searcher(stores, semantic=args.semantic, may_download=bool(args.query), progress=ProgressLine())
    if args.file is not None:
        raise bad_input("--file names a file of one project", "leave out --file or --all-projects")
    from agnostic_ai.home.everywhere import SearcherOfAll

    return SearcherOfAll(stores, semantic=args.semantic, may_download=bool(args.query), progress=ProgressLine())


def _about_file(searcher: Searcher, path: str, query: str, within: Within) -> list[Hit]:
    """With a query, the search is narrowed to the sessions, facts, entries and pages that have to do with the file."""
    from agnostic_ai.memory.search.by_file import hits_for_file

    about = hits_for_file(searcher, path, within)
    if not query:
        return about
    places = {(hit.path, hit.details.get("id")) for hit in about}
    return [hit for hit in searcher.search(query, within, WIDE) if (hit.path, hit.details.get("id")) in places]


def _report_hits(stores: Stores, hits: list[Hit], query: str, args: argparse.Namespace) -> int:
    if not args.all_projects:  # The counts are one project's, and this folder may be no project.
        record_recalls(stores, [hit.path for hit in hits if hit.is_fact])
    if args.json:
        print_json(COMMAND, {"hits": [hit.fields(stores.workspace) for hit in hits]})
    elif hits:
        print("\n".join(hit.summary(stores.workspace, query) for hit in hits))
    else:
        tell("Nothing found.")
    return 0


def _report_refresh(files: int, as_json: bool) -> int:
    if as_json:
        print_json(COMMAND, {"files": files})
    else:
        print(f"The index is up to date: {count(files, 'file')}.")
    return 0
