"""Reads a folder as a tree, and writes a merged tree back. No link is followed either way."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import read_bytes, write_atomic
from agnostic_ai.base.git import EXECUTABLE, PLAIN
from agnostic_ai.base.litter import is_litter
from agnostic_ai.home.tree import File, Reasons, Tree, changed, may_travel

_NOT_SHARED = ("node_modules", ".venv", ".trash")
_PRIVATE = (".env", ".env.local", ".env.*.local", "*.p12", "*.pfx", "*.jks", "*.keystore")


class Folder:
    """`prefix` is the folder's path in the tree. `keep_copy` is called before a file is replaced or deleted."""

    def __init__(self, path: Path, prefix: str, keep_copy: Callable[[Path], object]) -> None:
        self.path, self.prefix, self.keep_copy = path, prefix, keep_copy
        self.files: Tree = {}
        self.skipped: Reasons = {}

    def read(self, *tops: str) -> None:
        """Read these files and folders, or else all."""
        self.files, self.skipped = {}, {}
        for path in self._walk([self.path / top for top in tops] or sorted(self.path.iterdir())):
            name, mode = self._name(path), path.lstat().st_mode
            if not stat.S_ISREG(mode):
                self.skipped[name] = "it is a link or a special file"
            elif any(fnmatch(path.name, pattern) for pattern in _PRIVATE):
                self.skipped[name] = "a file of this name holds secrets"
            elif not may_travel(name):
                self.skipped[name] = "not every system can hold its name"
            else:
                self.files[name] = File(path.read_bytes(), EXECUTABLE if mode & stat.S_IXUSR else PLAIN)

    def _walk(self, paths: list[Path]) -> Iterator[Path]:
        for path in paths:
            if _is_litter(self._name(path)) or not os.path.lexists(path):
                continue
            if path.is_dir() and not path.is_symlink():
                yield from self._walk(sorted(path.iterdir()))
            else:
                yield path

    def _name(self, path: Path) -> str:
        return self.prefix + path.relative_to(self.path).as_posix()

    def leaves_alone(self, name: str, file: File) -> bool:
        """Whether this file of a commit is neither written here, nor taken as deleted for being absent."""
        parts = name.split("/")
        is_skipped = any("/".join(parts[:end]) in self.skipped for end in range(1, len(parts) + 1))
        is_private = any(fnmatch(parts[-1], pattern) for pattern in _PRIVATE)
        return is_skipped or is_private or _is_litter(name) or not file.is_regular

    def write(self, tree: Tree) -> None:
        """Make the folder hold the tree. Deletions go first, since a file may have become a folder."""
        tree = {name: file for name, file in tree.items() if not self.leaves_alone(name, file)}
        for name in sorted(changed(self.files, tree), key=tree.__contains__):
            path = self.path / name.removeprefix(self.prefix)
            self._check(path, name)
            if name in self.files:
                self.keep_copy(path)
            if name in tree:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomic(path, tree[name].data, 0o700 if tree[name].mode == EXECUTABLE else 0o600, durable=True)
            else:
                path.unlink()
        self.files = tree

    def _check(self, path: Path, name: str) -> None:
        real = Path(os.path.realpath(self.path), name.removeprefix(self.prefix))
        if not may_travel(name) or Path(os.path.realpath(path)) != real:
            raise bad_input("a link leads out of the store", "replace it with a file or folder", str(path))
        if path.is_dir():
            with suppress(OSError):
                path.rmdir()
        expected = None
        if name in self.files:
            expected = self.files[name].data
        if read_bytes(path) != expected:
            remedy = "run the command again; if this returns, rename the file, which git ignores or has in another case"
            raise bad_input("this file changed while it was being merged, and is left alone", remedy, str(path))


def _is_litter(name: str) -> bool:
    """Caches, the home's `local/`, and the records that other programs keep about one machine."""
    if name == "local" or "/.agnostic-ai/local/" in f"/{name}/" or "/.obsidian/" in f"/{name}/":
        return True
    return any(is_litter(part) or part in _NOT_SHARED for part in name.split("/"))
