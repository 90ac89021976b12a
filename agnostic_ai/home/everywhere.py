"""Searches the memory of every project. One index covers them all, since scores from two indexes do not compare."""

from __future__ import annotations

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.home.projects import projects_elsewhere, projects_from
from agnostic_ai.memory.search.documents import SearchedFile, list_documents
from agnostic_ai.memory.search.hits import Hit
from agnostic_ai.memory.search.keywords import Within
from agnostic_ai.memory.search.searcher import Searcher
from agnostic_ai.memory.search.updating import Progress
from agnostic_ai.memory.stores import Stores, home_stores
from agnostic_ai.memory.vault.folder import find_vault


class SearcherOfAll(Searcher):
    def __init__(self, here: Stores, *, semantic: bool | None, may_download: bool, progress: Progress) -> None:
        home = home_stores()
        own_index = home._replace(personal=home.personal / "all-projects")
        super().__init__(own_index, semantic=semantic, may_download=may_download, progress=progress)
        projects = projects_from(here)
        self.projects = [*projects, *projects_elsewhere(projects)]
        self.owners: dict[str, str] = {}  # Each file has its project's name, which is empty for the home's files.
        self.documents()  # This finds the warnings, which are shown before the search.

    def documents(self) -> dict[str, SearchedFile]:
        """A project that cannot be read does not stop the search of the others."""
        documents = super().documents()
        self.owners = dict.fromkeys(documents, "")
        for project in self.projects:
            try:
                found = list_documents(project.stores, find_vault(project.stores))
            except (InputError, OSError) as error:
                self.warnings.append(Problem(f"{project.name} is not searched: {error}"))
                continue
            for path in found.keys() - documents.keys():
                documents[path] = found[path]
                self.owners[path] = project.name
        return documents

    def search(self, query: str, within: Within, limit: int) -> list[Hit]:
        hits = super().search(query, within, limit)
        return [hit._replace(details=hit.details | {"project": self.owners[str(hit.path)] or None}) for hit in hits]
