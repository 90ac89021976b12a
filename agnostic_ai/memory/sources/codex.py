"""Codex's memories: `MEMORY.md` in groups, each for some folders, and `memory_summary.md` about the user."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.memory.sources._reading import as_fact, items_of, project_roots
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal

SUMMARY = "memory_summary.md"
_BOOKKEEPING = r"(?i)rollout_summary_files|keywords|what.s in memory"


def places(stores: Stores) -> list[Path]:
    return [tool_home("CODEX_HOME", ".codex") / "memories"]


def read(stores: Stores, place: Path) -> Iterator[Proposal]:
    roots = "|".join(re.escape(str(root)) for root in project_roots(stores))
    for path in [place] if place.is_file() else [place / "MEMORY.md", place / SUMMARY]:
        elsewhere = set()
        for item in items_of(path):
            if applies := re.search(r"(?m)^applies_to:(.*)", item.text):
                if "cwd=" in applies[1] and not re.search(rf"(?:{roots})(?![\w.-])", applies[1]):
                    elsewhere.add(item.headings[:1])
            elif item.headings[:1] in elsewhere or re.match(r"scope:|v\d+$", item.text):
                continue
            elif not any(re.fullmatch(_BOOKKEEPING, heading) for heading in item.headings):
                item = item._replace(text=re.sub(r"(?: ?\[Task \d+\])+$", "", item.text))
                is_about_user = any(heading.lower().startswith("user") for heading in item.headings)
                scope = "global" if path.name == SUMMARY else "personal"
                yield as_fact(path, item, scope, "user" if is_about_user else "project")
