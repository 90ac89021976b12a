"""Results go to stdout and the rest to stderr, in colour only on a terminal."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TextIO

JSON_VERSION = "1"
_COLOURS = {"red": 31, "green": 32, "yellow": 33, "dim": 2, "bold": 1}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "dim"}


def prepare_streams() -> None:
    """Output is UTF-8 whatever the locale, and results end their lines with LF.

    A stream that the caller closed discards what it is given.
    """
    if sys.stdout is None:
        sys.stdout = _null_stream()
    if sys.stderr is None:
        sys.stderr = _null_stream()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def _null_stream() -> TextIO:
    return open(os.devnull, "w", encoding="utf-8")


def drop_if_broken(stream: TextIO) -> bool:
    """Flush the stream, or discard its text if that fails: Python would try again on its way out, and exit with 120."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return True
    return False


def paint(text: str, colour: str, stream: TextIO | None = None) -> str:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not (stream or sys.stdout).isatty():
        return text
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"


def tell(text: str) -> None:
    """A message that cannot be delivered must not stop the work that it is about."""
    with suppress(OSError):
        sys.stdout.flush()  # This keeps the two streams in order in a CI log.
    with suppress(OSError):
        print(text, file=sys.stderr)


def warn(text: str) -> None:
    tell(f"{paint('warning:', 'yellow', sys.stderr)} {text}")


def error(text: str) -> None:
    tell(f"{paint('error:', 'red', sys.stderr)} {text}")


def print_json(command: str, fields: Mapping[str, Any]) -> None:
    text = json.dumps({"version": JSON_VERSION, "command": command, **fields}, indent=2, ensure_ascii=False)
    try:
        print(text)
    except OSError as cause:
        cause.filename = "stdout"
        raise


def print_diff(diff: str) -> None:
    for line in diff.splitlines():
        if colour := _DIFF_COLOURS.get(line[:1]):
            line = paint(line, colour)
        print(line)


def annotate(level: str, message: str, file: str = "", line: int | None = None) -> None:
    """Print a GitHub Actions workflow command."""
    place = ""
    if file:
        place = " file=" + _percent_encoded(file, "%\r\n:,")
    if file and line:
        place += f",line={line}"
    print(f"::{level}{place}::" + _percent_encoded(message, "%\r\n"))


def _percent_encoded(text: str, special: str) -> str:
    return text.translate({ord(char): f"%{ord(char):02X}" for char in special})


def add_global_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--global", dest="is_global", action="store_true", help="use the home source and user files")


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
