"""The few questions that we ask git. Outside a repository, or without git, every answer is empty."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path


class Git:
    """Paths are relative to `folder`, which may lie below the top of the worktree."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def top(self) -> Path | None:
        return next((path for path in (self.folder, *self.folder.parents) if (path / ".git").exists()), None)

    @property
    def prefix(self) -> str:
        """The way from the top of the worktree to the folder: empty, or ending in a slash."""
        if self.top in (None, self.folder):
            return ""
        return self.folder.relative_to(str(self.top)).as_posix() + "/"

    @cached_property
    def git_dir(self) -> Path | None:
        """This worktree's own git folder. Found without a process, so hooks may ask."""
        if self.top is None:
            return None
        marker = self.top / ".git"
        if marker.is_dir():
            return marker
        return (self.top / marker.read_text("utf-8", "replace").removeprefix("gitdir:").strip()).resolve()

    @cached_property
    def common_dir(self) -> Path | None:
        """The git folder that all worktrees share."""
        if self.git_dir is None or not (self.git_dir / "commondir").is_file():
            return self.git_dir
        return (self.git_dir / (self.git_dir / "commondir").read_text("utf-8", "replace").strip()).resolve()

    @property
    def is_shallow(self) -> bool:
        return self.common_dir is not None and (self.common_dir / "shallow").is_file()

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        if self.top is None:
            return b""
        import subprocess

        try:
            command = ["git", "--no-optional-locks", *arguments]
            return subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, check=False).stdout
        except OSError:
            return b""

    @cached_property
    def tracked(self) -> frozenset[str]:
        return _paths(self.run("ls-files", "-z"))

    @cached_property
    def unmerged(self) -> frozenset[str]:
        return frozenset(line.partition("\t")[2] for line in _paths(self.run("ls-files", "-z", "--unmerged")))

    def ignored(self, paths: Iterable[str]) -> frozenset[str]:
        asked = b"".join(os.fsencode(f"./{path}") + b"\0" for path in paths)
        answer = self.run("check-ignore", "-z", "--stdin", stdin=asked) if asked else b""
        return frozenset(path.removeprefix("./") for path in _paths(answer))

    def committed(self, paths: Iterable[str]) -> dict[str, bytes]:
        """HEAD's copy of each path that it has."""
        return {path: data for (_, path), data in self.copies(("HEAD", path) for path in paths).items()}

    def copies(self, versions: Iterable[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
        """The content of each revision and path that exists."""
        asked = [(revision, path) for revision, path in versions if "\n" not in path]
        request = b"".join(os.fsencode(f"{revision}:{self.prefix}{path}\n") for revision, path in asked)
        answer = self.run("cat-file", "--batch", stdin=request) if asked else b""
        copies, position = {}, 0
        for version in asked:
            end = answer.find(b"\n", position)
            if end < 0:
                break
            *_, kind, size = answer[position:end].split(b" ")
            position = end + 1
            if size.isdigit():
                if kind == b"blob":
                    copies[version] = answer[position : position + int(size)]
                position += int(size) + 1
        return copies


def _paths(output: bytes) -> frozenset[str]:
    return frozenset(os.fsdecode(output).split("\0")) - {""}
