"""One search, from the files to the hits."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.base.spelling import near_miss, suggestion
from agnostic_ai.memory.layers import LAYER_NAMES
from agnostic_ai.memory.search.database import Database
from agnostic_ai.memory.search.documents import SearchedFile, list_documents
from agnostic_ai.memory.search.hits import Hit, best_hits
from agnostic_ai.memory.search.keywords import Within, keyword_scores
from agnostic_ai.memory.search.semantic import open_model
from agnostic_ai.memory.search.updating import Progress, update
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.folder import Vault, locate_vault
from agnostic_ai.memory.wording import checked_name

if TYPE_CHECKING:
    from agnostic_ai.memory.search.embedder import Embedder

DEFAULT_LIMIT = 10
CANDIDATES = 200


def no_progress(doing: str, done: int, total: int) -> None:
    pass


class Searcher:
    """`semantic` overrides the setting. What stands in the way of a full search is listed in `warnings`."""

    def __init__(
        self,
        stores: Stores,
        *,
        semantic: bool | None = None,
        may_download: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        self.stores, self.progress, self.database = stores, progress, Database(stores)
        self.warnings: list[Problem] = []
        self.vault: Vault | None = None
        self.model: Embedder | None = None
        try:
            self.vault = locate_vault(stores)
        except InputError as error:
            self.warnings += error.problems
        try:
            self.model = open_model(stores, semantic, may_download)
        except InputError as error:
            if semantic:
                raise
            self.warnings += [p._replace(message=f"searching by keyword only: {p.message}") for p in error.problems]

    def documents(self) -> dict[str, SearchedFile]:
        return list_documents(self.stores, self.vault)

    def refresh(self) -> int:
        """Bring the index up to date, and return how many files it covers."""
        documents = self.documents()
        if documents or self.database.path.exists():
            self.database.run(lambda connection: update(connection, documents, self.progress))
            if self.model:
                from agnostic_ai.memory.search.vectors import embed_missing

                embed_missing(self.database, self.model, self.progress)
        return len(documents)

    def search(self, query: str, within: Within, limit: int) -> list[Hit]:
        if self.model:
            self.refresh()
        documents = self.documents()
        if not documents and not self.database.path.exists():
            return []

        def work(connection: sqlite3.Connection) -> list[Hit]:
            update(connection, documents, self.progress)
            return self._ranked(connection, query, within, limit)

        return self.database.run(work)

    def _ranked(self, connection: sqlite3.Connection, query: str, within: Within, limit: int) -> list[Hit]:
        files, wanted = within.files(connection), max(CANDIDATES, limit * 2)
        while True:
            scores = keyword_scores(connection, query, files, wanted)
            if self.model and query.strip():
                from agnostic_ai.memory.search.vectors import blended_scores

                scores = blended_scores(connection, self.model, query, files, scores, wanted)
            hits = best_hits(connection, scores, limit)
            if len(hits) == limit or len(scores) < wanted:
                return hits
            wanted *= 8  # A few long pages took all the places, so look at more passages.


def checked_within(sources: Sequence[str] | None, role: str | None, category: str | None) -> Within:
    """Each source may be a list with commas. Only entries have a role and a category."""
    names = []
    for typed in " ".join(sources or LAYER_NAMES).replace(",", " ").split() or [""]:
        if not (name := near_miss(typed, LAYER_NAMES)):
            raise bad_input(f"`{typed}` is not a place to search", suggestion(typed, LAYER_NAMES))
        names.append(name)
    given = {label: value for label, value in (("role", role), ("category", category)) if value is not None}
    if given and "entries" not in names:
        raise bad_input(f"only entries have a {next(iter(given))}", "search in `entries` too, or leave it out")
    return Within(tuple(names), **{label: checked_name(value, label) for label, value in given.items()})


def checked_limit(limit: int) -> int:
    if limit < 1:
        raise bad_input(f"a limit of {limit} would find nothing", "give 1 or more")
    return min(limit, 10**9)
