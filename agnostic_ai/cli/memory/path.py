"""Print where the facts are kept.

example:
  ls "$(agnostic-ai memory path --personal)"
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.stores import open_stores


def configure(parser: argparse.ArgumentParser) -> None:
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    paths = {scope: str(stores.folder_of(scope)) for scope in _shared.chosen_scopes(stores, args)}
    if args.json:
        print_json("memory path", {"paths": paths})
    else:
        print(paths.get(args.scope) or "\n".join(f"{scope:<10}{path}" for scope, path in paths.items()))
    return 0
