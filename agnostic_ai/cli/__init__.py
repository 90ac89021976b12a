"""The command line. Each command is the module of its name, imported only when it is named.

A command module has a docstring (summary, then an example), `GROUP`, `configure(parser)` and `run(args)`.
A package is a command whose modules are its subcommands. Modules whose names start with `_` are helpers.
"""

from __future__ import annotations

import gc
import os
import sys

# Linux keeps the arguments here as bytes. `sys.argv` cannot always be turned back into them, as under EUC-JP.
_RAW_ARGUMENTS = "/proc/self/cmdline"


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["hook"] and arguments[1:2] not in ([], ["-h"], ["--help"], ["paths"]):
        from agnostic_ai.handlers._main import main as run_hook  # A hook skips argparse, and never fails.

        return run_hook(arguments[1:])
    from agnostic_ai.cli._dispatch import dispatch

    return dispatch(arguments)


def run() -> None:
    """The whole process, as opposed to `main`, which leaves the interpreter as it found it."""
    _ensure_utf8_names()
    gc.set_threshold(200_000)  # A run is short and makes few cycles, so the usual pace of collection is waste.
    arguments = sys.argv[1:]
    if arguments[:1] == ["sync"]:
        from agnostic_ai.sync.unchanged import answer_or_run

        status = answer_or_run(arguments[1:], lambda: main(arguments))
    else:
        status = main(arguments)
    if arguments[:1] in (["sync"], ["hook"]):
        _exit_at_once(status)
    gc.freeze()  # This spares the last collection, on the way out.
    sys.exit(status)


def _ensure_utf8_names() -> None:
    """Start again in Python's UTF-8 mode if the locale has another encoding. Python can enter it only as it starts.

    Outputs hold file names and are committed, so every machine must read the same bytes as the same name.
    """
    if sys.getfilesystemencoding() == "utf-8" or not os.path.exists(_RAW_ARGUMENTS):
        return
    with open(_RAW_ARGUMENTS, "rb") as file:
        arguments = file.read().split(b"\0")[1:-1]
    os.execv(sys.executable, [os.fsencode(sys.executable), b"-X", b"utf8", *arguments])


def _exit_at_once(status: int) -> None:
    """Spare the time that Python takes to free every module and object, unless something is left to do at exit."""
    if "atexit" in sys.modules:  # A library or a tool, such as one that measures coverage, may have an exit handler.
        return
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except (OSError, ValueError):
        return
    os._exit(status)
