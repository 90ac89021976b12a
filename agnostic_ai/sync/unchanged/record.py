"""Keeps the records in a private temporary folder, where no checkout can put one and `--check` leaves no trace."""

from __future__ import annotations

import json
import os
import stat
import sys

from agnostic_ai import __version__
from agnostic_ai.base import inputs
from agnostic_ai.sync.unchanged.answers import digest_of, digests, still_hold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    Reply = dict[str, list[str]]  # The "notes" go to stderr, and then the "results" to stdout.

FORMAT = 3
KEPT_RECORDS = 64
# The standard library and the console read these for every run. Others are named where they are read.
VARIABLES = ("HOME", "AGNOSTIC_AI_HOME", "NO_COLOR", "TERM")


def stored_reply(command: str, is_global: bool) -> Reply | None:
    """What the command would print, if all its inputs are as recorded. Any doubt leads to a full run."""
    try:
        if not _is_private(_folder()):
            return None
        with open(_file(is_global), "rb") as file:
            record = json.loads(file.read())
        reply: Reply = record["replies"][command]
        if still_hold({tuple(question): digest for question, digest in record["inputs"]}):
            return reply
    except (AttributeError, LookupError, OSError, TypeError, ValueError):
        return None
    return None


def store(recording: inputs.Recording, replies: Mapping[str, Reply], is_global: bool) -> None:
    from agnostic_ai.base.files import write_atomic

    if not recording.is_complete:
        return
    _name_program()
    record = {"replies": replies, "inputs": list(digests(recording.answers).items())}
    folder = _folder()
    os.makedirs(folder, 0o700, exist_ok=True)
    if not _is_private(folder):
        return
    write_atomic(_file(is_global), json.dumps(record).encode(), 0o600)
    with os.scandir(folder) as entries:
        oldest_first = sorted(entries, key=lambda entry: entry.stat().st_mtime)
    for entry in oldest_first[:-KEPT_RECORDS]:
        os.unlink(entry)


def _name_program() -> None:
    """Name the loaded modules, the templates beside them and the schemas. Python's version stands for its own."""
    from agnostic_ai.base.resources import resource

    own_folders = set()
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__file__", None)
        if path and name.partition(".")[0] not in sys.stdlib_module_names:
            inputs.stamp(path)
        if path and name.startswith("agnostic_ai."):
            own_folders.add(os.path.dirname(path))
    for folder in own_folders:
        for name in os.listdir(folder):
            if name.endswith(".j2"):
                inputs.stamp(folder)
                inputs.stamp(os.path.join(folder, name))
    for folder, _, names in os.walk(resource("schemas")):
        inputs.stamp(folder)
        for name in names:
            inputs.stamp(os.path.join(folder, name))
    inputs.stamp(resource("builtins"))
    inputs.stamp(resource("targets"))


def _file(is_global: bool) -> str:
    """The name is a digest of what a run is given without asking."""
    program = FORMAT, __version__, __file__, sys.version, sys.path, sys.getfilesystemencoding()
    variables = [os.environ.get(name) for name in VARIABLES]
    given = program, variables, is_global, os.getcwd(), sys.stdout.isatty(), sys.stderr.isatty()
    return os.path.join(_folder(), digest_of(ascii(given).encode()))


def _folder() -> str:
    base = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("TMPDIR") or "/tmp"
    return os.path.join(base, f"agnostic-ai-{os.getuid()}")


def _is_private(folder: str) -> bool:
    status = os.lstat(folder)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not status.st_mode & 0o077
