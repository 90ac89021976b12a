"""Claude Code's auto memory: `projects/<slug>/memory/`, or the folder that its settings name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import memory as api

LOCAL_SETTINGS = ".claude/settings.local.json"


def places(around: api.Surroundings) -> Iterator[Path]:
    projects = around.in_home("projects")
    for root in around.project_roots():
        for separators in (r"[^A-Za-z0-9]", r"[/\\.:]"):
            yield projects / re.sub(separators, "-", str(root)) / "memory"
    files = [around.in_home("settings.json")]
    # A committed settings file could name any folder on this machine, so only the user's own counts.
    if around.is_users_own(LOCAL_SETTINGS):
        files.append(around.root / LOCAL_SETTINGS)
    for file in files:
        folder = api.settings_of(file).get("autoMemoryDirectory")
        if folder and isinstance(folder, str):
            yield Path(os.path.expanduser(folder))


def read(around: api.Surroundings, place: Path) -> Iterator[api.Proposal]:
    return api.indexed_folder(place)
