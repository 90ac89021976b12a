"""Runs a command of the builtins so that a write which a sandbox refuses is kept."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import find_project
from agnostic_ai.cli._console import print_json, tell
from agnostic_ai.cli._input import is_piped, read_input
from agnostic_ai.formats.text import read_text
from agnostic_ai.memory import outbox
from agnostic_ai.memory.stores import open_stores


def run_keeping(run: Callable[[argparse.Namespace], int], args: argparse.Namespace, arguments: list[str]) -> int:
    if not outbox.is_filing():
        for report in outbox.file_kept(Path.cwd().resolve()):
            tell(report)
    if not outbox.may_keep(arguments):
        return run(args)
    stdin = _piped_text(args, arguments)
    try:
        status = run(args)
        _make_project_known()
        return status
    except OSError as error:
        if not outbox.is_refusal(error):
            raise
        if outbox.is_filing():
            return outbox.STILL_REFUSED
        refused = Path(error.filename).absolute()
        record = outbox.keep(_kept(arguments, stdin, refused))
        if record is None:
            raise
    _report(args, arguments, refused, record)
    return 0


def _make_project_known() -> None:
    """A project with no manifest counts as one only once it has some memory, which the command may just have made."""
    if find_project() is None:
        with suppress(InputError):
            open_stores()


def _is_handoff(arguments: list[str]) -> bool:
    return arguments[:2] == ["handoff", "write"]


def _piped_text(args: argparse.Namespace, arguments: list[str]) -> bytes:
    """The input of a command that reads its text from a pipe."""
    takes_input = "-" in arguments or (_is_handoff(arguments) and args.text is None)
    if takes_input and is_piped():
        return read_input()
    return b""


def _kept(arguments: list[str], stdin: bytes, refused: Path) -> outbox.Kept:
    """The other commands refuse a secret before they write. A handoff has it taken out."""
    from agnostic_ai.base.secrets import redact
    from agnostic_ai.sessions.checkout import current_branch, head_of

    git, text = Git(Path.cwd()), read_text(stdin, "stdin")
    if _is_handoff(arguments):
        arguments, text = list(map(redact, arguments)), redact(text)
    return outbox.Kept(arguments, text, str(refused), current_branch(git), head_of(git))


def _report(args: argparse.Namespace, arguments: list[str], refused: Path, record: Path) -> None:
    if args.json:
        print_json(" ".join(arguments[:2]), {"kept": str(record), "refused": str(refused)})
        return
    print(f"This process may not write {refused}, so the command is kept in {record}.")
    print("A hook, or the next command outside the sandbox, files it. Do not run it again.")
