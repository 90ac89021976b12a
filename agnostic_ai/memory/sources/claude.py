"""Claude Code's auto memory: `projects/<slug>/memory/`, or the folder that its settings name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.git import Git
from agnostic_ai.base.personal import tool_home
from agnostic_ai.memory.sources._reading import indexed_folder, project_roots, settings_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal


def places(stores: Stores) -> Iterator[Path]:
    home = tool_home("CLAUDE_CONFIG_DIR", ".claude")
    for root in project_roots(stores):
        for separators in (r"[^A-Za-z0-9]", r"[/\\.:]"):
            yield home / "projects" / re.sub(separators, "-", str(root)) / "memory"
    # Only the user's own files: a committed one could name any folder on this machine.
    project, local = stores.workspace, ".claude/settings.local.json"
    is_own = (
        os.path.realpath(project.root / local) == str(project.root / local) and local not in Git(project.root).tracked
    )
    for file in (home / "settings.json", *[project.root / local] * is_own):
        if isinstance(folder := settings_of(file).get("autoMemoryDirectory"), str) and folder:
            yield Path(folder).expanduser()


def read(stores: Stores, place: Path) -> Iterator[Proposal]:
    return indexed_folder(place)
