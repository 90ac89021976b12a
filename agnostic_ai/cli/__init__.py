"""The command line. Each command is the module of its name, imported only when it is named.

A command module has a docstring (summary, then an example), `GROUP`, `configure(parser)` and `run(args)`.
A package is a command whose modules are its subcommands. Modules whose names start with `_` are helpers.
"""

from __future__ import annotations

import sys


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["hook"] and arguments[1:2] not in ([], ["-h"], ["--help"], ["paths"]):
        from agnostic_ai.hooks.main import main as run_hook  # skips argparse, and never fails

        return run_hook(arguments[1:])
    from agnostic_ai.cli._dispatch import dispatch

    return dispatch(arguments)


def run() -> None:
    sys.exit(main(sys.argv[1:]))
