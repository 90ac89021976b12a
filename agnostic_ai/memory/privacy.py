"""A page or a fact that git ignores is one person's, so no file that git shares may quote it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.workspace import Workspace


def kept_out_of(workspace: Workspace, listing: Path, paths: Iterable[Path]) -> set[Path]:
    """The paths that must get no line in the listing. One that is itself private may name them all."""
    asked = list(paths)
    if workspace.is_global or not asked:
        return set()
    private = Boundary(workspace).off_limits([listing, *asked])
    if listing in private:
        return set()
    return set(private)
