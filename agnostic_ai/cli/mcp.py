"""Serve memory over MCP on stdio: search, read and propose. Needs the mcp extra.

example:
  agnostic-ai mcp --project ~/code/shop
"""

from __future__ import annotations

import argparse
import os

GROUP = "For harnesses and tools"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--project", metavar="DIR", help="the project, for a client that starts servers elsewhere")


def run(args: argparse.Namespace) -> int:
    if args.project:
        os.chdir(os.path.expanduser(args.project))
    try:
        from agnostic_ai.memory.server import build_server
    except ImportError as error:
        from agnostic_ai.base.extras import missing_extra

        raise missing_extra("mcp", error) from None
    build_server().run("stdio")
    return 0
