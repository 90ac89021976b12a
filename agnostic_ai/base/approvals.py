"""What the user has approved with `agnostic-ai trust`. The record is in the home, where no checkout can write."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Problem, bad_input
from agnostic_ai.base.files import locked, read_bytes, write_atomic
from agnostic_ai.base.workspace import Workspace, home_workspace, project_at

FORMAT = 1
REMEDY = "if that is what you want, run `agnostic-ai trust`"


class Request(NamedTuple):
    """One thing that a checkout asks for. An approval holds until the subject or the value changes."""

    subject: str  # This is a manifest key, a link, an include, a pack or an output.
    value: str
    power: str = ""  # This completes a sentence that starts with the subject.

    def __str__(self) -> str:
        text = f"`{self.subject}` {self.power}"
        # A control character could redraw the terminal, and so hide what is being approved.
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)

    def refusal(self, file: str = "") -> Problem:
        text = str(self)
        if file == self.subject:
            text = "this path" + text.removeprefix(f"`{file}`")
        return Problem(f"{text}, and a checkout may not do that by itself", REMEDY, file)


def setting_request(keys: Sequence[str], value: Any, power: str = "") -> Request:
    text = json.dumps(value, ensure_ascii=False, sort_keys=True, default=str)
    return Request(".".join(keys), text, f"{power}: {text}")


_surveyed: list[Request] | None = None


@contextmanager
def surveying() -> Iterator[list[Request]]:
    """Grant and list every request inside the block. The code in it must write nothing and run nothing."""
    global _surveyed
    _surveyed = []
    try:
        yield _surveyed
    finally:
        _surveyed = None


class Approvals:
    """The approvals of one project, which all worktrees of its repository share."""

    def __init__(self, workspace: Workspace) -> None:
        from zlib import crc32

        from agnostic_ai.base.personal import main_checkout

        self.root = main_checkout(project_at(workspace.origin or workspace.root)).root
        name = f"{self.root.name[:40]}-{crc32(os.fsencode(self.root)):08x}.json"
        self.file: Path = home_workspace().local / "trust" / name

    def grants(self, request: Request) -> bool:
        if _surveyed is not None:
            _surveyed.append(request)
            return True
        return self.has(request)

    def has(self, request: Request) -> bool:
        recorded = self._read()
        return bool(recorded) and self._digest(request) in recorded

    def add(self, requests: Iterable[Request]) -> None:
        folder = home_workspace().private_folder(self.file.parent)
        with locked(folder):
            approved = self._read() | {self._digest(request): request.subject for request in requests}
            record = {"format": FORMAT, "project": str(self.root), "approved": approved}
            write_atomic(self.file, json.dumps(record, indent=2).encode() + b"\n", 0o600, durable=True)

    def revoke(self) -> int:
        """Withdraw all approvals, and say how many there were."""
        number = len(self._read())
        self.file.unlink(missing_ok=True)
        return number

    def _read(self) -> dict[str, str]:
        """The subject of each approved digest. A damaged record approves nothing."""
        try:
            record = json.loads(read_bytes(self.file) or b"")
            if record["format"] > FORMAT:
                message = f"written in format {record['format']}, by a newer release"
                raise bad_input(message, "upgrade agnostic-ai", home_workspace().label(self.file))
            return dict(record["approved"])
        except (KeyError, TypeError, ValueError):
            return {}

    def _digest(self, request: Request) -> str:
        import hashlib

        return hashlib.sha256(json.dumps([str(self.root), request.subject, request.value]).encode()).hexdigest()
