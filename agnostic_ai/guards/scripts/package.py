"""A folder with a `package.json`."""

from __future__ import annotations

import json
import os
from functools import cached_property
from pathlib import PurePath
from typing import Any

from agnostic_ai.guards.command import without_surrogates
from agnostic_ai.guards.scripts.script import text_in


class Package:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.file = os.path.join(folder, "package.json")

    @cached_property
    def fields(self) -> dict[str, Any]:
        """A manager runs nothing from a file that it cannot read, so such a file has no fields."""
        try:
            return dict(json.loads(text_in(self.file)))
        except (RecursionError, TypeError, ValueError):
            return {}

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))

    @property
    def scripts(self) -> dict[str, str]:
        scripts = self.fields.get("scripts")
        if not isinstance(scripts, dict):
            return {}
        return {name: without_surrogates(text) for name, text in scripts.items() if isinstance(text, str)}


def packages_above(folder: str) -> list[Package]:
    """The packages in this folder and in those above it, the nearest first."""
    start = PurePath(folder)
    packages = (Package(str(top)) for top in (start, *start.parents))
    return [package for package in packages if os.path.isfile(package.file)]
