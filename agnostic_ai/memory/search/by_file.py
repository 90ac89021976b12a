"""Lists the sessions, handoffs, facts and pages that touched or name a file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.file_names import with_any_separator
from agnostic_ai.base.git import Git
from agnostic_ai.memory import conversations
from agnostic_ai.memory.search.documents import SearchedFile, list_documents, read_document
from agnostic_ai.memory.search.hits import Hit
from agnostic_ai.memory.search.keywords import Within
from agnostic_ai.memory.search.passages import Passage, cut
from agnostic_ai.memory.search.searcher import Searcher

EDITED, NAMED = 2.0, 1.0  # These are the scores, so that a session that edited the file comes first.
_STARTS, _ENDS = r"(?<![\w./\\-])", r"(?![\w-]|\.\w)"


class FileName:
    """The ways in which a text may name one file or folder of the project."""

    def __init__(self, typed: str, root: Path) -> None:
        whole = Path(os.path.abspath(os.path.expanduser(typed)))
        if not os.path.lexists(whole) and os.path.lexists(root / typed):
            whole = Path(os.path.normpath(root / typed))
        if not typed.strip() or whole == root or not whole.name:
            raise bad_input("`--file` names no file", "give a path in the project, as in `--file src/money.py`")
        self.name = whole.name
        path = whole.relative_to(root).as_posix() if whole.is_relative_to(root) else whole.as_posix()
        starts = rf"{_STARTS}(?:\.[/\\]|{with_any_separator(root.as_posix() + '/')})?"
        if typed == self.name and not os.path.lexists(whole):  # A bare name stands for that file in any folder.
            path, starts = typed, r"(?<![\w.-])"
        self.in_full = re.compile(f"{starts}{with_any_separator(path)}{_ENDS}")
        # Prose often gives the name alone, which counts where no other file has it.
        namesakes = {other for other in Git(root).tracked if os.path.basename(other) == self.name} - {path}
        self.in_prose = self.in_full
        if not namesakes and "." in self.name:
            self.in_prose = re.compile(f"{self.in_full.pattern}|{_STARTS}{re.escape(self.name)}{_ENDS}")

    def score(self, passage: Passage) -> float:
        if passage.details.get("step") != conversations.EDIT:
            return NAMED if self.in_prose.search(f"{passage.heading}\n{passage.text}") else 0
        return EDITED if self.in_full.search(passage.text) else 0


def hits_for_file(searcher: Searcher, typed: str, within: Within) -> list[Hit]:
    """One hit for each session, fact, entry or page. Of equals, the newest comes first."""
    name = FileName(typed, searcher.stores.workspace.root)
    found = []
    for document in list_documents(searcher.stores, searcher.vault).values():
        is_wanted = within.role.lower() in ("", document.role) and within.category.lower() in ("", document.category)
        if is_wanted and document.layer.name in within.sources:
            found += [(hit, document.changed) for hit in _hits_in(document, name)]
    found.sort(key=lambda pair: (pair[0].score, pair[0].details.get("date") or "9", pair[1]), reverse=True)
    return [hit for hit, _ in found]


def _hits_in(document: SearchedFile, name: FileName) -> Iterator[Hit]:
    text = read_document(document.path)
    if name.name not in text:
        return
    labels = {key: getattr(document, key) for key in ("scope", "role", "category") if getattr(document, key)}
    best: dict[int, Hit] = {}
    for passage in cut(document, text):
        unit = passage.unit if document.layer.shape == "entries" else 0
        score = name.score(passage)
        if score and (unit not in best or score >= best[unit].score):
            details = labels | passage.details
            best[unit] = Hit(document.layer.name, Path(document.path), passage.line, passage.text, score, details)
    yield from best.values()
