"""What git's index knows of a file that the disk may not: its executable bit, and the case of its name.

On a disk that keeps both, nothing here starts a process.
"""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.file_names import folded
from agnostic_ai.base.git import EXECUTABLE, PLAIN, Git, is_worktree
from agnostic_ai.base.scripts import with_executable_bit


class Entry(NamedTuple):
    mode: str
    blob: str


class GitIndex:
    """Paths are relative to the folder of `git`. With `is_used` off, the disk is taken at its word."""

    def __init__(self, git: Git, *, is_used: bool = True) -> None:
        self.git = git
        self.is_used = is_used

    @cached_property
    def _config(self) -> str:
        """Git tries the disk when it makes a repository, and writes what it finds into this file."""
        if not self.is_used or self.git.common_dir is None:
            return ""
        data, _ = inputs.read_file(self.git.common_dir / "config") or (b"", 0)
        return data.decode(errors="replace").lower()

    @cached_property
    def holds_modes(self) -> bool:
        """Whether only the index says which files are executable."""
        if os.name == "nt":
            return bool(self._config)
        return bool(re.search(r"(?m)^\s*filemode\s*=\s*(false|no|off|0)\b", self._config))

    @cached_property
    def ignores_case(self) -> bool:
        return bool(re.search(r"(?m)^\s*ignorecase\s*=\s*(true|yes|on|1)\b", self._config))

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The files of this repository and of its submodules."""
        entries = {}
        for line in os.fsdecode(self.git.run("ls-files", "-z", "--stage")).split("\0")[:-1]:
            fields, _, path = line.partition("\t")
            entries[path] = Entry(*fields.split()[:2])
        for name in self._submodules:
            if is_worktree(self.git.folder / name):
                inner = GitIndex(Git(self.git.folder / name, is_another=True)).entries
                entries |= {f"{name}/{path}": entry for path, entry in inner.items()}
        return entries

    @property
    def _submodules(self) -> frozenset[str]:
        if self.git.top is None or not inputs.exists(self.git.top / ".gitmodules"):
            return frozenset()
        return self.git.submodules

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {folded(path): path for path in sorted(self.git.tracked)}

    def spelling(self, path: str) -> str:
        """The name under which git tracks the file. It differs after a rename by case, which git does not notice."""
        if not self.ignores_case or path in self.git.tracked:
            return path
        return self._spellings.get(folded(path), path)

    def entry(self, path: str) -> Entry | None:
        return self.entries.get(self.spelling(path))

    def mode_of(self, path: str, data: bytes, mode_on_disk: int) -> int:
        """The file's mode in other checkouts. Some disks call every file executable, so a new one needs `#!` too."""
        if not self.holds_modes:
            return mode_on_disk
        is_executable = bool(mode_on_disk & 0o100) and data.startswith(b"#!")
        if entry := self.entry(path):
            is_executable = entry.mode == EXECUTABLE
        return with_executable_bit(mode_on_disk, is_executable)

    def differing(self, executable: Mapping[str, bool]) -> dict[str, bool]:
        """Those of the files whose bit git has otherwise, or would get wrong when they are added."""
        if not self.holds_modes or not executable:
            return {}
        found, new = {}, []
        for path, is_executable in executable.items():
            if not self.can_change(path):
                continue
            entry = self.entry(path)
            if entry is None and is_executable:
                new.append(path)
            elif entry and entry.mode in (EXECUTABLE, PLAIN) and (entry.mode == EXECUTABLE) != is_executable:
                found[path] = is_executable
        return found | dict.fromkeys(sorted(set(new) - self.git.ignored(new)), True)

    def can_change(self, path: str) -> bool:
        """A submodule has an index of its own, and a merge conflict is the user's to resolve."""
        if os.path.isabs(path) or path.startswith(("../", *(f"{name}/" for name in self._submodules))):
            return False
        return path not in self.git.unmerged

    def record_modes(self, executable: Mapping[str, bool]) -> None:
        """A tracked file keeps its staged content. A new one is staged, since git has no other place for its bit."""
        groups: dict[tuple[str, ...], list[str]] = {}
        for path, is_executable in executable.items():
            options = ["--chmod=+x" if is_executable else "--chmod=-x"]
            if self.entry(path):
                options.append("--intent-to-add")  # For a tracked file, this means that no content is staged.
            groups.setdefault(tuple(options), []).append(path)
        for flags, paths in groups.items():
            from_stdin = ("--pathspec-from-file=-", "--pathspec-file-nul")
            self.git.run("--literal-pathspecs", "add", "--force", *flags, *from_stdin, stdin=_listed(paths))

    def rename(self, new_names: Mapping[str, str]) -> None:
        """Each entry keeps its staged content and its mode."""
        lines = []
        for old, new in new_names.items():
            mode, blob = self.entries[old]
            lines += [f"0 {blob}\t{self.git.prefix}{old}", f"{mode} {blob}\t{self.git.prefix}{new}"]
        if lines:
            self.git.run("update-index", "-z", "--index-info", stdin=_listed(lines))

    def unstage_new_scripts(self, paths: Iterable[str]) -> None:
        """Take deleted files out of the index if they are there only because `record_modes` staged them."""
        if not self.holds_modes:
            return
        scripts = [path for path in paths if path in self.entries and self.entries[path].mode == EXECUTABLE]
        if new := sorted(set(scripts) - self.git.committed(scripts).keys()):
            self.git.run("update-index", "--force-remove", "-z", "--stdin", stdin=_listed(new))


def _listed(texts: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(text) + b"\0" for text in texts)
