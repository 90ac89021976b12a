"""Ranks passages by BM25."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from agnostic_ai.memory.layers import LAYER_NAMES, LAYERS
from agnostic_ai.memory.search.words import query_phrases, query_words, term

COLUMN_WEIGHTS = "1.0, 1.0, 0.5"  # These weigh the text, its heading and the neighbouring turns.
FILE_WEIGHT = 0.5
FULL_TURN, LENGTH_POWER = 400, 0.1  # A turn of a tenth as many characters keeps four fifths of its score.
SCORED_AT_MOST = 8000  # Scoring is the slow part of a search in a large index.

Scores = dict[int, float]  # Each passage scores from 0 to 1.


class Within(NamedTuple):
    """The part of memory to search."""

    sources: tuple[str, ...] = LAYER_NAMES
    role: str = ""
    category: str = ""

    def files(self, connection: sqlite3.Connection) -> dict[int, str]:
        """The source of each file in it."""
        wanted = "SELECT id, source FROM files WHERE ? IN ('', role) AND ? IN ('', category)"
        rows = connection.execute(wanted, (self.role.lower(), self.category.lower()))
        return {file: source for file, source in rows if source in self.sources}


def among(numbers: Iterable[int]) -> str:
    """A list of row ids as SQL, which allows more of them than it allows parameters."""
    return f"({','.join(map(str, map(int, numbers)))})"


def keyword_scores(connection: sqlite3.Connection, query: str, files: dict[int, str], wanted: int) -> Scores:
    """Any word may match. When none does, the words count as beginnings: `auth` finds `authentication`."""
    words = query_words(query)
    terms = [term(each) for each in words + query_phrases(query)]
    beginnings = [f"{term(word)}*" for word in words if len(word) > 3 and word.isalpha()]
    for attempt in filter(None, (terms, beginnings)):
        if rows := _best_passages(connection, attempt, files, wanted):
            return _with_file_scores(connection, attempt, files, rows)
    return {}


def coverage(connection: sqlite3.Connection, query: str, passage: int) -> float:
    """The share of the query's words that a passage has."""
    has = "SELECT count(*) FROM passage_words WHERE passage_words MATCH ? AND rowid = ?"
    found = [connection.execute(has, (term(word), passage)).fetchone()[0] for word in query_words(query)]
    return float(sum(found) / len(found))


def _best_passages(
    connection: sqlite3.Connection, terms: list[str], files: dict[int, str], wanted: int
) -> list[tuple[int, int, float]]:
    condition = _in_files(connection, files)
    if (likeliest := _likeliest(connection, terms, condition, wanted)) is not None:
        facts = among(file for file, source in files.items() if LAYERS[source].shape == "fact")
        likeliest.update(name for (name,) in connection.execute(f"SELECT id FROM passages WHERE file IN {facts}"))
        condition = f"+rowid IN {among(sorted(likeliest))}"
    ranked = f"""SELECT rowid AS id, -bm25(passage_words, {COLUMN_WEIGHTS}) AS score FROM passage_words
        WHERE passage_words MATCH ? AND {condition} ORDER BY score DESC LIMIT ?"""
    rows = connection.execute(f"SELECT id, file, score FROM ({ranked}) JOIN passages USING (id)", (_any(terms), wanted))
    return rows.fetchall()


def _in_files(connection: sqlite3.Connection, files: dict[int, str]) -> str:
    """An SQL condition. It lists the passages inside or those outside, whichever are fewer."""
    lengths = dict(connection.execute("SELECT id, length FROM files"))
    if 2 * sum(lengths[file] for file in files) > sum(lengths.values()):
        return f"+rowid NOT IN (SELECT id FROM passages WHERE file IN {among(lengths.keys() - files.keys())})"
    return f"+rowid IN (SELECT id FROM passages WHERE file IN {among(files)})"


def _likeliest(connection: sqlite3.Connection, terms: list[str], condition: str, wanted: int) -> set[int] | None:
    """When too many passages match to score them all, those worth it. None when all can be scored.

    They are those with a rare term, and those with all the common terms; if that is too few, with two; then with one.
    """
    count = "SELECT count(*) FROM passage_words WHERE passage_words MATCH ?"
    counts = {each: connection.execute(count, [each]).fetchone()[0] for each in terms}
    most = max(SCORED_AT_MOST, wanted)
    if sum(counts.values()) <= most:
        return None

    def matching(expression: str) -> set[int]:
        if not expression:
            return set()
        latest = f"SELECT rowid FROM passage_words WHERE passage_words MATCH ? AND {condition} ORDER BY rowid DESC"
        return {name for (name,) in connection.execute(f"{latest} LIMIT {most}", [expression])}

    rarest_first = sorted(filter(counts.__getitem__, terms), key=counts.__getitem__)
    rare = sum(total <= most // 2 for total in accumulate(counts[each] for each in rarest_first))
    common = rarest_first[rare:]
    chosen: set[int] = set()
    if len(common) > 1:
        chosen = matching(" AND ".join(common))
    if len(chosen) < wanted and len(common) > 2:
        pairs = [f"({each} AND ({_any(common[place + 1 :])}))" for place, each in enumerate(common[:-1][:3])]
        chosen |= matching(_any(pairs))
    chosen |= matching(_any(rarest_first[:rare]))
    if len(chosen) < wanted:
        chosen |= matching(_any(common))
    return chosen


def _any(terms: list[str]) -> str:
    return " OR ".join(terms)


def _with_file_scores(
    connection: sqlite3.Connection, terms: list[str], files: dict[int, str], rows: list[tuple[int, int, float]]
) -> Scores:
    """A passage of a page or conversation rises when the whole file is about the query."""
    long_files = {file for _, file, _ in rows if LAYERS[files[file]].has_long_files}
    whole = (
        f"SELECT rowid, -bm25(file_words) FROM file_words WHERE file_words MATCH ? AND +rowid IN {among(long_files)}"
    )
    file_scores: dict[int, float] = {}
    if long_files:
        file_scores = dict(connection.execute(whole, [_any(terms)]))
    # The two tables score on different scales, so the best file is made worth as much as the best passage.
    best_passage = max((score for _, file, score in rows if file in long_files), default=0.0)
    lift = FILE_WEIGHT * best_passage / max(file_scores.values(), default=1.0)
    scores = {}
    for passage, file, score in rows:
        if file in long_files:
            score = (score + lift * file_scores.get(file, 0.0)) / (1 + FILE_WEIGHT)
        scores[passage] = score
    turns = among(passage for passage, file, _ in rows if LAYERS[files[file]].shape == "conversation")
    for passage, size in connection.execute(f"SELECT id, length(text) FROM passages WHERE id IN {turns}"):
        # BM25 favours short texts, but a short turn is mostly a question or a "thanks", and seldom the answer.
        scores[passage] *= (min(size, FULL_TURN) / FULL_TURN) ** LENGTH_POWER
    best = max(scores.values())
    return {passage: score / best for passage, score in scores.items()}
