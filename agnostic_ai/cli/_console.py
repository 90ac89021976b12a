"""Results go to stdout and the rest to stderr, in colour only on a terminal."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Mapping
from typing import Any, TextIO

JSON_VERSION = "1"
_COLOURS = {"red": 31, "green": 32, "yellow": 33, "dim": 2, "bold": 1}


def paint(text: str, colour: str, stream: TextIO | None = None) -> str:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not (stream or sys.stdout).isatty():
        return text
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"


def tell(text: str) -> None:
    sys.stdout.flush()  # so that the two streams stay in order in a CI log
    print(text, file=sys.stderr)


def warn(text: str) -> None:
    tell(f"{paint('warning:', 'yellow', sys.stderr)} {text}")


def error(text: str) -> None:
    tell(f"{paint('error:', 'red', sys.stderr)} {text}")


def print_json(command: str, fields: Mapping[str, Any]) -> None:
    print(json.dumps({"version": JSON_VERSION, "command": command, **fields}, indent=2, ensure_ascii=False))


def print_diff(diff: str) -> None:
    for line in diff.splitlines():
        colour = {"+": "green", "-": "red", "@": "dim"}.get(line[:1])
        print(paint(line, colour) if colour else line)


def annotate(level: str, message: str, file: str = "", line: int | None = None) -> None:
    """A GitHub Actions workflow command."""

    def escape(text: str, special: str) -> str:
        return "".join(f"%{ord(char):02X}" if char in special else char for char in text)

    place = " file=" + escape(file, "%\r\n:,") + (f",line={line}" if line else "") if file else ""
    print(f"::{level}{place}::" + escape(message, "%\r\n"))


def add_global_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--global", dest="is_global", action="store_true", help="use the home source and user files")


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
