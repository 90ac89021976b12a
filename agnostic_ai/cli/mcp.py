"""Serve memory over MCP on stdio: search, read and propose. Needs the mcp extra.

example:
  agnostic-ai mcp --project ~/code/shop
"""

from __future__ import annotations

import argparse
import os

from agnostic_ai.base.errors import bad_input

GROUP = "For harnesses and tools"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--project", metavar="DIR", help="the project, for a client that starts servers elsewhere")


def run(args: argparse.Namespace) -> int:
    if args.project:
        os.chdir(os.path.expanduser(args.project))
    try:
        from agnostic_ai.memory.server import build_server
    except ImportError as error:
        remedy = "run `pip install 'agnostic-ai[mcp]'`"
        raise bad_input(f"the mcp extra is not installed ({error.name} is missing)", remedy) from None
    build_server().run("stdio")
    return 0
