"""Print the links between all pages, as Mermaid or JSON.

example:
  agnostic-ai vault graph --format json
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.vault.folder import open_vault
from agnostic_ai.memory.vault.graph import graph_of, mermaid
from agnostic_ai.memory.vault.pages import Wiki


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("mermaid", "json"), default="mermaid", help="default: %(default)s")
    parser.add_argument("--mermaid", dest="format", action="store_const", const="mermaid", help=argparse.SUPPRESS)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    graph = graph_of(Wiki(open_vault(open_stores())))
    if args.json or args.format == "json":
        nodes = [{"id": name, "title": title} for name, title in graph.titles.items()]
        edges, broken = ([{"from": page, "to": to} for page, to in pairs] for pairs in (graph.links, graph.broken))
        print_json("vault graph", {"nodes": nodes, "edges": edges, "broken": broken})
    else:
        print(mermaid(graph))
    return 0
