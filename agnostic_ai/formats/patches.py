"""The patches of the `apply_patch` tool, with which Codex and other harnesses edit files."""

import posixpath
import re
from typing import NamedTuple

ADD, UPDATE, DELETE = "Add", "Update", "Delete"
BEGIN, END = "*** Begin Patch", "*** End Patch"
_HEADER = r"\*\*\* (Add|Update|Delete) File: (.+)"
_MOVE = "*** Move to: "
_CALL = r"\s*(?:cd ([^\n]+?) ?&& ?)?apply_?patch\b"


class Hunk(NamedTuple):
    old: str
    new: str


class Section(NamedTuple):
    """What a patch does to one file."""

    verb: str
    path: str
    lines: list[str]  # These are the changes, as they were written.
    moved_to: str = ""

    @property
    def paths(self) -> list[str]:
        return [path for path in (self.path, self.moved_to) if path]

    def hunks(self) -> list[Hunk]:
        """Each changed part with its context. An empty line is a line of context that has lost its space."""
        groups: list[list[str]] = [[]]
        for line in self.lines:
            if line.startswith("@@"):
                groups.append([])
            elif line[:1] in ("+", "-", " ", ""):
                groups[-1].append(line)
        return [Hunk(_without(lines, "+"), _without(lines, "-")) for lines in groups if any(lines)]

    def as_patch(self) -> str:
        header = [f"*** {self.verb} File: {self.path}"]
        if self.moved_to:
            header.append(_MOVE + self.moved_to)
        return "\n".join([BEGIN, *header, *self.lines, END])


def is_patch_command(script: str) -> bool:
    """Whether a shell script is `apply_patch`, perhaps after a `cd`. Codex takes that for a call of the tool."""
    return re.match(_CALL, script) is not None


def read_patch(text: str) -> list[Section]:
    """The sections of a patch, which may stand inside a shell command. Any other text has none."""
    sections: list[Section] = []
    folder, current = _folder(text), None
    for line in re.split(r"\r?\n", text.rstrip()):
        marker = _as_marker(line, current)
        if header := re.fullmatch(_HEADER, marker):
            current = Section(header[1], posixpath.join(folder, header[2].strip()), [])
            sections.append(current)
        elif marker.startswith(END):
            current = None
        elif current and marker.startswith(_MOVE):
            destination = posixpath.join(folder, marker.removeprefix(_MOVE).strip())
            current = sections[-1] = current._replace(moved_to=destination)
        elif current:
            current.lines.append(line)
    return sections


def adding(path: str, content: str) -> Section:
    return Section(ADD, path, _signed("+", content))


def updating(path: str, old: str, new: str) -> Section:
    return Section(UPDATE, path, ["@@", *_signed("-", old), *_signed("+", new)])


def _folder(text: str) -> str:
    """The folder that a shell command enters before it applies the patch."""
    call = re.match(_CALL, text)
    if call and call[1]:
        return call[1].strip("\"'")
    return ""


def _as_marker(line: str, current: Section | None) -> str:
    """Codex allows blanks before a marker, but in an update such a line is context."""
    if current and current.verb == UPDATE:
        return line.rstrip()
    return line.strip()


def _without(lines: list[str], sign: str) -> str:
    """One side of a hunk. Empty lines at its end only part it from what follows."""
    while not lines[-1]:
        lines = lines[:-1]
    return "\n".join(line[1:] for line in lines if not line.startswith(sign))


def _signed(sign: str, text: str) -> list[str]:
    return [sign + line for line in text.splitlines()]
