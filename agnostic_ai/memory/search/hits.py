"""What a search returns, and its short form."""

from __future__ import annotations

import json
import os
import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.workspace import Workspace
from agnostic_ai.memory.layers import LAYER_NAMES, LAYERS
from agnostic_ai.memory.search.keywords import Scores, among
from agnostic_ai.memory.search.words import fold, query_words
from agnostic_ai.memory.wording import expiry_mark, one_line, visible

EXCERPT = 280


class Hit(NamedTuple):
    source: str
    path: Path
    line: int
    text: str
    score: float
    details: dict[str, Any]

    @property
    def mark(self) -> str:
        return expiry_mark(self.details.get("expires", ""))

    @property
    def is_fact(self) -> bool:
        return LAYERS[self.source].shape == "fact"

    def fields(self, workspace: Workspace) -> dict[str, Any]:
        place = {"source": self.source, "path": workspace.label(self.path), "line": self.line}
        fields = place | {"text": self.mark + self.text, "score": round(self.score, 4)} | self.details
        if "expires" in self.details:
            fields["expired"] = bool(self.mark)
        return fields

    def summary(self, workspace: Workspace, query: str) -> str:
        """Two lines: where it is, and the part that bears on the query."""
        shown = [f"{key} {self.details[key]}" for key in ("id", "turn") if key in self.details]
        shown += [self.details[key] for key in ("project", "scope", "speaker", "step", "date") if self.details.get(key)]
        place = one_line(f"{workspace.label(self.path)}:{self.line} ({', '.join([self.source, *shown])})")
        return visible(f"{place}\n  {self.mark}{excerpt(visible(self.text), query)}")


def best_hits(connection: sqlite3.Connection, scores: Scores, limit: int) -> list[Hit]:
    """One hit for each fact, entry, page or turn. Of equals, the more curated and then the newer comes first."""
    rows = connection.execute(
        f"""SELECT passages.id, unit, source, path, line, text, details, scope, role, category
        FROM passages JOIN files ON files.id = file WHERE passages.id IN {among(scores)}"""
    )
    candidates = []
    for passage, unit, source, stored_path, line, text, details, *place in rows:
        path = os.fsdecode(stored_path)
        labels = {key: value for key, value in zip(("scope", "role", "category"), place, strict=True) if value}
        hit = Hit(source, stored_path, line, text, scores[passage], labels | json.loads(details))
        order = (round(hit.score, 9), -LAYER_NAMES.index(source), hit.details.get("date", ""), path, line)
        candidates.append((order, (path, unit), hit))
    hits: dict[tuple[str, int], Hit] = {}
    for _, unit, hit in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        hits.setdefault(unit, hit)
    return [hit._replace(path=Path(os.fsdecode(hit.path))) for hit in list(hits.values())[:limit]]


def excerpt(text: str, query: str) -> str:
    """The stretch of the text that has most of the query's words."""
    line = one_line(text)
    if len(line) <= EXCERPT:
        return line
    stems = [word[: max(4, len(word) - 3)] for word in query_words(query)]
    step = EXCERPT // 4

    def matches(start: int) -> int:
        stretch = fold(line[start : start + EXCERPT - step])
        return sum(stem in stretch for stem in stems)

    start = max(range(0, len(line), step), key=matches)
    if not start:
        return one_line(line, EXCERPT)
    start = line.rfind(" ", start - step // 2, start) + 1 or start
    return "…" + one_line(line[start:], EXCERPT)
