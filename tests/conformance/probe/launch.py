"""What a launcher is given, and what it returns."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DUMMY_KEY = "dummy-key"
MCP_WAIT_MS = 20_000  # Some harnesses would send their first request before a slow MCP server is up.


class NotInstalled(Exception):
    """The harness is not under the install prefix."""


@dataclass(frozen=True)
class Setup:
    prefix: Path
    home: Path
    project: Path
    url: str
    prompt: str
    trust: bool

    def program(self, *patterns: str) -> str:
        """Find a program under the prefix. PATH is never searched."""
        for pattern in patterns:
            for path in sorted(self.prefix.glob(pattern)):
                return str(path)
        raise NotInstalled(f"nothing matches {patterns[0]} under {self.prefix}")

    def if_trusted(self, *flags: str) -> tuple[str, ...]:
        if self.trust:
            return flags
        return ()

    def merge_json(self, relative: str, values: dict[str, Any]) -> None:
        """Add settings to a file in the throwaway home, keeping what is there."""
        path = self.home / relative
        if path.exists():
            values = _merged(json.loads(path.read_text()), values)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values, indent=2))


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}
    return new


Launch = tuple[list[str], dict[str, str]]
