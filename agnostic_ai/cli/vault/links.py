"""Show what a page links to, and what links to it.

example:
  agnostic-ai vault links billing
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.vault.folder import open_vault
from agnostic_ai.memory.vault.pages import Wiki
from agnostic_ai.memory.wording import visible


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("page", help="its path, file name, title or alias")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    wiki = Wiki(open_vault(open_stores()))
    page, edges = wiki.find(args.page), wiki.edges()
    out = [edge for edge in edges if edge.page == page.name]
    back = [edge for edge in edges if edge.to == page.name != edge.page and not edge.link.is_generated]
    if args.json:
        links = [{"target": e.link.target, "page": e.to or None, "line": e.link.line} for e in out]
        backlinks = [{"page": edge.page, "line": edge.link.line} for edge in back]
        print_json("vault links", {"page": page.name, "title": page.title, "links": links, "backlinks": backlinks})
        return 0
    lists = {
        "links": [edge.to or f"{edge.link.target} (broken)" for edge in out],
        "backlinks": [f"{edge.page}:{edge.link.line}" for edge in back],
    }
    print(wiki.vault.label(page.name))
    for title, names in lists.items():
        if names:
            print(visible("\n  ".join([f"{title}:", *dict.fromkeys(names)])))
        else:
            print(f"{title}: none")
    return 0
