"""A set of files as it travels, and what may be in one."""

from __future__ import annotations

import sys
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import EXECUTABLE, PLAIN
from agnostic_ai.base.secrets import find_secret
from agnostic_ai.base.workspace import enters_git
from agnostic_ai.formats.text import read_text

MAX_BYTES = 50 * 2**20  # Git hosts refuse much larger files, and one refusal would block every later push.


class File(NamedTuple):
    data: bytes  # For a link or a submodule that the user committed, this is git's id.
    mode: str = PLAIN

    @property
    def is_regular(self) -> bool:
        return self.mode in (PLAIN, EXECUTABLE)

    @property
    def text(self) -> str:
        """The content with Unix line ends. Bytes that are no text survive a round trip through `of_text`."""
        try:
            return read_text(self.data, "")
        except InputError:
            return self.data.decode(errors="surrogateescape")

    @property
    def lines(self) -> list[str]:
        if not self.data:
            return []
        return self.text.removesuffix("\n").split("\n")


Tree = dict[str, File]  # The keys are paths from the home's source folder, with `/`.
Reasons = dict[str, str]  # Each path has the reason why it is not carried.
EMPTY = File(b"")


def of_text(text: str) -> File:
    return File(text.encode(errors="surrogateescape"))


def of_lines(lines: list[str]) -> File:
    return of_text("".join(f"{line}\n" for line in lines))


def beneath(tree: Tree, prefix: str) -> Tree:
    return {name: file for name, file in tree.items() if name.startswith(prefix)}


def changed(before: Tree, after: Tree) -> list[str]:
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def may_travel(name: str) -> bool:
    """Whether the path stays in the home's source, and out of `local/` and git's folder, on every file system."""
    parts = [part.rstrip(". ") for part in name.casefold().split("/")]
    if "" in parts or parts[0] == "local" or enters_git(name):
        return False
    # macOS skips some invisible characters in a name, and Windows gives a meaning to the other two.
    return name.isprintable() and "\\" not in name and not _names_drive_or_stream(name)


def _names_drive_or_stream(name: str) -> bool:
    return sys.platform == "win32" and ":" in name


def reason_to_hold(name: str, file: File) -> str:
    """Why the file must stay on this machine. It is empty for a file that may go."""
    if len(file.data) > MAX_BYTES:
        return f"it is larger than {MAX_BYTES // 2**20} MiB"
    text = file.text
    if "\0" in text:
        return ""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if "lint: allow secret" in line:
            lines[number] = ""
    if secret := find_secret("\n".join(lines)):
        return f"line {secret.line} looks like {secret.kind}"
    if find_secret(name):
        return "its name looks like a secret"
    return ""
