"""Show what is tied to a fact, entry, page or file by links, pointers, named files and supersessions.

example:
  agnostic-ai memory related deploys
  agnostic-ai memory related src/billing.py --hops 1
"""

from __future__ import annotations

import argparse
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, print_json, tell
from agnostic_ai.cli.memory._shared import brief
from agnostic_ai.memory.related import Graph, Node, Relation
from agnostic_ai.memory.stores import Stores, open_stores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME|PAGE|PATH", help="a fact, an entry's id, a page, a file or a folder")
    parser.add_argument("--hops", "--depth", type=int, choices=(1, 2), default=2, help="how far to walk; 2 by default")
    parser.add_argument("-n", "--limit", type=int, default=20, metavar="N", help="at most this many; 20 by default")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.limit < 1:
        raise bad_input(f"--limit {args.limit} would show nothing", "give 1 or more")
    stores = open_stores()
    graph = Graph(stores)
    starts = graph.find(args.name)
    relations = graph.walk(starts, args.hops)
    shown = relations[: args.limit]
    if args.json:
        rows = [_relation_json(stores, relation) for relation in shown]
        print_json("memory related", {"start": _node_json(stores, starts[0]), "related": rows, "total": len(relations)})
        return 0
    for node, _, reason, _ in shown:
        print(brief(f"{node.kind} {node.name} ({reason}): {brief(node.summary, 80)}", 400).removesuffix(":"))
    if not relations:
        print(brief(f"Nothing is tied to {starts[0].name}. `agnostic-ai memory search` finds texts by their words."))
    elif len(relations) > len(shown):
        tell(f"{len(relations) - len(shown)} more; raise --limit to see them.")
    return 0


def _node_json(stores: Stores, node: Node) -> dict[str, Any]:
    return node._asdict() | {"path": stores.workspace.label(node.path)}


def _relation_json(stores: Stores, relation: Relation) -> dict[str, Any]:
    via = relation.via and relation.via.name
    return _node_json(stores, relation.node) | {"hops": relation.hops, "reason": relation.reason, "via": via}
