"""Print the JSON Schema of the manifest or of a kind of spec, for an editor.

examples:
  agnostic-ai schema > .agnostic-ai/manifest.schema.json
  agnostic-ai schema hook
"""

from __future__ import annotations

import argparse
import json

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import suggestion
from agnostic_ai.model.kinds import (
    BY_NAME,
    KINDS,
)
from agnostic_ai.source.schema import load_schema

GROUP = "For harnesses and tools"
NAMES = ("manifest", *(kind.schema for kind in KINDS))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", default="manifest", help=f"one of {', '.join(NAMES)} (default: manifest)")
    parser.add_argument("--json", action="store_true", help=argparse.SUPPRESS)  # The output is JSON either way.


def run(args: argparse.Namespace) -> int:
    name = args.kind
    if name in BY_NAME:
        name = BY_NAME[name].schema
    if name not in NAMES:
        raise bad_input(f"unknown kind `{name}`", suggestion(name, NAMES))
    print(json.dumps(load_schema(name), indent=2))
    return 0
