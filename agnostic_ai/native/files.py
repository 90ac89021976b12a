"""Reads the harnesses' files as they are on disk, or as a plan would leave them. An unreadable file is absent."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.litter import is_litter
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.formats.address import ABSENT, lookup
from agnostic_ai.formats.markdown.frontmatter import parse_markdown
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import At, Key, Target
from agnostic_ai.native.forms import earlier_places, place_of
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.native.syntax import parse_native

MOST_BYTES = 20_000_000

# What each real path is about to be: a file with these bytes, a link to this path, or nothing.
Planned = Mapping[Path, bytes | Path | None]


class NativeFiles:
    """The files of one project, or of the user's home. Paths are real and absolute."""

    def __init__(
        self, workspace: Workspace, manifest: Manifest, targets: Sequence[Target], planned: Planned | None = None
    ) -> None:
        self.workspace = workspace
        self.paths = Paths(manifest, resolve_locations(workspace, targets))
        self._planned = planned or {}
        self._changes_links = any(isinstance(new, Path) or path.is_symlink() for path, new in self._planned.items())
        self._planned_names: dict[Path, set[str]] = {}
        for path, data in self._planned.items():
            if data is not None:
                for child in (path, *path.parents[:-1]):
                    self._planned_names.setdefault(child.parent, set()).add(child.name)
        self._texts: dict[Path, str] = {}
        self._documents: dict[Path, tuple[dict[str, Any], str]] = {}

    def resolve(self, path: Path | str | None) -> Path | None:
        """The real path, or None if nothing is there or a link leads out of the project."""
        if not path or "\0" in str(path):
            return None
        real = self._follow(self.workspace.root / path)
        if not self._exists(real):
            return None
        if self.workspace.is_global or self.workspace.contains(real):
            return real
        return None

    def _follow(self, path: Path) -> Path:
        """The real path, by the links that there will be."""
        if not self._changes_links or path.parent == path:
            return Path(os.path.realpath(path))
        path = Path(os.path.normpath(self._follow(path.parent) / path.name))
        planned = self._planned.get(path)
        if isinstance(planned, Path):
            return planned
        if path in self._planned or path in self._planned_names:
            return path
        return Path(os.path.realpath(path))

    def _exists(self, path: Path) -> bool:
        if path in self._planned_names:
            return True
        if path in self._planned:
            return self._planned[path] is not None
        return os.path.exists(path)

    def is_folder(self, path: Path) -> bool:
        return path in self._planned_names or os.path.isdir(path)

    def find(self, target: Target, at: At | None, option: str = "") -> Path | None:
        if at is None:
            return None
        return self.resolve(self.paths.named_path(target, at, option))

    def find_all(self, target: Target, places: Sequence[At]) -> list[Path]:
        found = (self.find(target, at) for at in places)
        return list(dict.fromkeys(filter(None, found)))

    def folders_of(self, target: Target, kind: str) -> list[Path]:
        """The target's folder for rules, agents or commands, then those under the harness's earlier names."""
        found = [self.find(target, place_of(target, kind), f"{kind}-dir")]
        found += self.find_all(target, [At(folder) for folder in earlier_places(target, kind)])
        return list(dict.fromkeys(filter(None, found)))

    def children(self, folder: Path) -> dict[str, Path]:
        """The names in a folder, in order, each with its real path."""
        names = set(self._planned_names.get(folder, ()))
        with suppress(OSError):
            names.update(filterfalse(is_litter, os.listdir(folder)))
        found = {name: self.resolve(folder / name) for name in sorted(names)}
        return {name: path for name, path in found.items() if path}

    def beneath(self, folder: Path | None, suffix: str, above: tuple[Path, ...] = ()) -> Iterator[tuple[str, Path]]:
        """The files with this suffix at any depth: each one's name from the folder, and its real path."""
        if folder is None or folder in above:
            return
        for name, path in self.children(folder).items():
            if self.is_folder(path):
                for inner_name, inner in self.beneath(path, suffix, (*above, folder)):
                    yield f"{name}/{inner_name}", inner
            elif name.endswith(suffix):
                yield name, path

    def matching(self, pattern: str) -> list[Path]:
        """The files that a glob names, from the root."""
        fixed_part = re.split(r"[^/]*[*?\[]", pattern)[0]
        if "\0" in pattern or not self.resolve(fixed_part or "."):
            return []
        root = self.workspace.root
        names = glob.glob(pattern, root_dir=root, recursive=True)
        names += [str(path) for path in self._planned if path.match(str(root / pattern))]
        return sorted(set(filter(None, map(self.resolve, names))))

    def text(self, path: Path | None) -> str:
        if path is None:
            return ""
        if path not in self._texts:
            try:
                self._texts[path] = read_text(self._bytes(path), path.name)
            except (InputError, OSError):
                self._texts[path] = ""
        return self._texts[path]

    def _bytes(self, path: Path) -> bytes:
        if path in self._planned:
            planned = self._planned[path]
            return planned if isinstance(planned, bytes) else b""
        if path.is_file() and path.stat().st_size < MOST_BYTES:
            return path.read_bytes()
        return b""

    def data(self, path: Path | None) -> dict[str, Any]:
        try:
            return parse_native(self.text(path), str(path))
        except InputError:
            return {}

    def value(self, target: Target, key: Key | None, option: str = "") -> Any:
        """The key's value, or None if the file or the key is absent."""
        if key is None:
            return None
        data = self.data(self.find(target, key.at, option))
        if not key.address:
            return data
        found = lookup(data, key.address)
        return None if found is ABSENT else found

    def document(self, path: Path) -> tuple[dict[str, Any], str]:
        """A file's fields, and its Markdown body."""
        if path not in self._documents:
            self._documents[path] = self._parse(path)
        return self._documents[path]

    def _parse(self, path: Path) -> tuple[dict[str, Any], str]:
        if path.suffix in (".json", ".toml", ".yaml", ".yml"):
            return self.data(path), ""
        try:
            parts = parse_markdown(self.text(path), path.name)
        except InputError:
            return {}, self.text(path)
        return dict(parts.fields), parts.body


def sites_of(
    workspace: Workspace, manifest: Manifest, targets: Sequence[Target], planned: Planned | None = None
) -> list[NativeFiles]:
    """Where a session's files come from: the project and then the home, or the home alone."""
    site = NativeFiles(workspace, manifest, targets, planned)
    if workspace.is_global:
        return [site]
    return [site, NativeFiles(home_workspace(), Manifest("", {}), targets)]


def first_value(sites: Sequence[NativeFiles], target: Target, key: Key | None) -> Any:
    """A setting from the project, or else from the home."""
    for site in sites:
        value = site.value(target, key)
        if value is not None:
            return value
    return None
