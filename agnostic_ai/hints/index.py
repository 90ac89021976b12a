"""The index file: a JSON header, then a line for each term. A look-up searches the bytes and parses one line."""

from __future__ import annotations

import json
import os
from contextlib import suppress

from agnostic_ai import __version__
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.state_files import read_state, seal
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.hooks.state import State

FORMAT = 3


class SkillIndex:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.header = json.loads(data[: data.index(b"\n")])
        self.skills: list[list[str]] = self.header["skills"]  # name and file

    def weights(self, term: str) -> dict[int, float]:
        """By the skill's position."""
        start = self.data.find(f"\n{term}\t".encode(errors="replace"))
        if start >= 0:
            fields = self.data[start + 1 : self.data.index(b"\n", start + 1)].split()[1:]
        else:
            fields = []
        return dict(zip(map(int, fields[::2]), map(float, fields[1::2]), strict=True))


def open_index(workspace: Workspace, target: str) -> SkillIndex:
    """Built again whenever a skill was added, changed or removed."""
    state, name = State(workspace), f"hints-{target}.index"
    with suppress(KeyError, OSError, TypeError, ValueError):
        index = SkillIndex(read_state(state.owner, state.folder / name) or b"")
        header = index.header
        if header["made_by"] == _maker(workspace) and header["stamp"] == _stamp(header["inputs"]):
            return index
    with suppress(InputError, OSError):
        state.made()  # The folder gives the index its seal.
    data = _build(workspace, target)
    with suppress(InputError, OSError):  # in a read-only checkout the hints are only slower
        write_atomic(state.made() / name, data, 0o600)
    return SkillIndex(data)


def _maker(workspace: Workspace) -> list[object]:
    """An index that came with a checkout cannot have the seal, and none is believed where there is no seal."""
    return [FORMAT, __version__, str(workspace.root), seal(State(workspace).owner) or os.urandom(8).hex()]


def _build(workspace: Workspace, target: str) -> bytes:
    from agnostic_ai.hints.catalog import read_skills, skill_files, skill_folders
    from agnostic_ai.hints.weights import weigh

    folders = skill_folders(workspace, target)
    files = skill_files(folders)
    inputs = [*map(str, folders), *files]
    header = {"made_by": _maker(workspace), "inputs": inputs, "stamp": _stamp(inputs)}
    skills = read_skills(workspace, files, target)
    lines = [json.dumps(header | {"skills": [[skill.name, skill.file] for skill in skills]})]
    for term, weights in weigh([(skill.name, skill.description) for skill in skills]).items():
        lines.append(f"{term}\t" + " ".join(f"{position} {weight:.2f}" for position, weight in weights.items()))
    return "\n".join([*lines, ""]).encode(errors="replace")


def _stamp(paths: list[str]) -> list[int]:
    stamps = []
    for path in paths:
        try:
            status = os.stat(path)
            stamps.append(status.st_ctime_ns + status.st_mtime_ns + status.st_size)
        except OSError:
            stamps.append(0)
    return stamps
