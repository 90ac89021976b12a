"""The paths that `sync.unmanaged` keeps sync and import away from."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable
from fnmatch import fnmatchcase

from agnostic_ai.model.spec import Manifest
from agnostic_ai.sync.state.disk import Disk


def is_unmanaged(disk: Disk, manifest: Manifest, path: str) -> bool:
    """In the home a pattern starts at the user's folder, with or without `~/`, and covers where its links lead."""
    patterns = unmanaged_patterns(manifest)
    if not patterns or not disk.workspace.is_global:
        return is_covered(path, patterns)
    patterns = [posixpath.join(disk.workspace.root.as_posix(), pattern.removeprefix("~/")) for pattern in patterns]
    return any(is_covered(name, patterns) for name in (path, *disk.other_names(path)))


def unmanaged_patterns(manifest: Manifest) -> list[str]:
    return [pattern.removeprefix("./") for pattern in manifest.get("sync", "unmanaged", default=())]


def is_covered(path: str, patterns: Iterable[str]) -> bool:
    for pattern in patterns:
        wanted, parts = pattern.strip("/").split("/"), path.removeprefix("/").split("/")
        if len(parts) >= len(wanted) and all(p == w or fnmatchcase(p, w) for p, w in zip(parts, wanted, strict=False)):
            return True
    return False
