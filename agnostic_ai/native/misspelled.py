"""Instruction files such as `claude.md`, which a harness finds only where the disk ignores case."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable, Iterator
from pathlib import Path

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.file_names import folded
from agnostic_ai.model.target import Target


def misspelled_instructions(root: Path, targets: Iterable[Target]) -> Iterator[Problem]:
    """Subfolders are not searched, since a `docs/agents.md` is mostly a page of the manual."""
    usual = {target.instructions.at.project for target in targets if target.instructions}
    for path in sorted(filter(None, usual)):
        folder, wanted = posixpath.split(path)
        if os.path.lexists(root / path) or not (root / folder).is_dir():
            continue
        for name in sorted(os.listdir(root / folder)):
            if folded(name) == folded(wanted):
                message = f"on this disk, harnesses find it only under the name {wanted}"
                yield Problem(message, "rename it before you import or sync", posixpath.join(folder, name))
