"""Reads the harnesses' files as they are on disk. One that cannot be read counts as absent."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.address import ABSENT, lookup
from agnostic_ai.formats.markdown.frontmatter import parse_markdown
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import At, Key, Target
from agnostic_ai.native.locations import resolve_locations

MOST_BYTES = 20_000_000


class NativeFiles:
    """Those of one project, or of the user's home. Paths are real and absolute."""

    def __init__(self, workspace: Workspace, manifest: Manifest, targets: Sequence[Target]) -> None:
        self.workspace = workspace
        self.paths = Paths(manifest, resolve_locations(workspace, targets))
        self._texts: dict[Path, str] = {}

    def resolve(self, path: Path | str | None) -> Path | None:
        """None if nothing is there, or a link leads out of the project."""
        if not path or "\0" in str(path):
            return None
        real = Path(os.path.realpath(self.workspace.root / path))
        return real if os.path.exists(real) and (self.workspace.is_global or self.workspace.contains(real)) else None

    def find(self, target: Target, at: At | None, option: str = "") -> Path | None:
        return self.resolve(at and self.paths.named_path(target, at, option))

    def find_all(self, target: Target, places: Sequence[At]) -> list[Path]:
        return list(dict.fromkeys(path for at in places if (path := self.find(target, at))))

    def beneath(self, folder: Path | None, suffix: str) -> Iterator[Path]:
        for top, folders, names in os.walk(folder) if folder else ():
            folders.sort()
            yield from filter(None, (self.resolve(Path(top, name)) for name in sorted(names) if name.endswith(suffix)))

    def text(self, path: Path | None) -> str:
        if path and path not in self._texts:
            with suppress(InputError, OSError):
                if path.is_file() and path.stat().st_size < MOST_BYTES:
                    self._texts[path] = read_text(path.read_bytes(), path.name)
        return self._texts.get(path, "") if path else ""

    def data(self, path: Path | None) -> dict[str, Any]:
        with suppress(InputError):
            return parse_mapping(self.text(path), str(path))
        return {}

    def value(self, target: Target, key: Key | None, option: str = "") -> Any:
        """None if the file or the key is absent."""
        data = self.data(self.find(target, key and key.at, option))
        found = lookup(data, key.address) if key and key.address else data
        return None if key is None or found is ABSENT else found

    def document(self, path: Path) -> tuple[dict[str, Any], str]:
        """A file's fields, and its Markdown body."""
        if path.suffix in (".json", ".toml", ".yaml", ".yml"):
            return self.data(path), ""
        with suppress(InputError):
            parts = parse_markdown(self.text(path), path.name)
            return dict(parts.fields), parts.body
        return {}, self.text(path)
