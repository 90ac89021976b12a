"""Embeddings in the index. They are keyed by text, so text that moves is not embedded again."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import locked
from agnostic_ai.memory.search.database import Database
from agnostic_ai.memory.search.embedder import Embedder
from agnostic_ai.memory.search.keywords import Scores, among, coverage
from agnostic_ai.memory.search.updating import Progress, text_digest

RELATED = 0.25  # Below this cosine, a passage with none of the query's words is no hit.
MEANING_WEIGHT = 0.6  # The keywords' weight is the share of the query that their best passage has.
_SAVED_AT_ONCE = 128
_COMPARED_AT_ONCE = 4096


def embed_missing(database: Database, model: Embedder, progress: Progress) -> None:
    """The index is free while the model runs, and an interrupted run keeps what it has done."""
    with ExitStack() as stack:
        with suppress(OSError, InputError):  # If this fails, the index is in memory and needs no lock.
            stack.enter_context(locked(database.folder("embedding")))
        missing = database.run(partial(_missing, model=model))
        for start in range(0, len(missing), _SAVED_AT_ONCE):
            batch = [(digest, model.embed(text).tobytes()) for digest, text in missing[start : start + _SAVED_AT_ONCE]]
            database.run(partial(_save, model=model, vectors=batch))
            progress("Embedding passages", start + len(batch), len(missing))


def cosines(connection: sqlite3.Connection, model: Embedder, text: str, others: Sequence[str]) -> list[float]:
    _claim(connection, model)
    digests = [text_digest(other) for other in others]
    known = dict(connection.execute(f"SELECT text_digest, vector FROM vectors WHERE text_digest IN {among(digests)}"))
    new = {key: model.embed(other).tobytes() for key, other in zip(digests, others, strict=True) if key not in known}
    _save(connection, model, list(new.items()))
    known |= new
    return [float(value) for value in _cosines(model.embed(text), [known[digest] for digest in digests])]


def blended_scores(
    connection: sqlite3.Connection, model: Embedder, query: str, files: dict[int, str], keywords: Scores, wanted: int
) -> Scores:
    """Keyword scores plus cosines, each scaled from 0 to 1."""
    _claim(connection, model)
    target, meaning = model.embed(query), dict[int, float]()
    rows = connection.execute(
        f"SELECT id, vector FROM passages JOIN vectors USING (text_digest) WHERE +file IN {among(files)}"
    )
    while block := rows.fetchmany(_COMPARED_AT_ONCE):
        passages, vectors = zip(*block, strict=True)
        meaning.update(zip(passages, _cosines(target, vectors).tolist(), strict=True))
    nearest = sorted((each for each in meaning if meaning[each] >= RELATED), key=meaning.__getitem__)[-wanted:]
    weight = coverage(connection, query, max(keywords, key=keywords.__getitem__)) if keywords else 0.0
    lowest = min([0.0, *meaning.values()])
    span = max([RELATED, *meaning.values()]) - lowest
    return {
        each: (weight * keywords.get(each, 0.0) + MEANING_WEIGHT * (meaning.get(each, lowest) - lowest) / span)
        / (weight + MEANING_WEIGHT)
        for each in (*keywords, *nearest)
    }


def _cosines(target: NDArray[np.int8], vectors: Sequence[bytes]) -> NDArray[np.float32]:
    matrix = np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), len(target)).astype(np.float32)
    wide = target.astype(np.float32)
    return np.asarray(matrix @ wide / np.maximum(np.linalg.norm(matrix, axis=1) * np.linalg.norm(wide), 1))


def _missing(connection: sqlite3.Connection, model: Embedder) -> list[tuple[int, str]]:
    _claim(connection, model)
    connection.execute("DELETE FROM vectors WHERE text_digest NOT IN (SELECT text_digest FROM passages)")
    absent = (
        "SELECT DISTINCT text_digest, text FROM passages WHERE text_digest NOT IN (SELECT text_digest FROM vectors)"
    )
    return connection.execute(absent).fetchall()


def _save(connection: sqlite3.Connection, model: Embedder, vectors: list[tuple[int, bytes]]) -> None:
    _claim(connection, model)
    connection.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors)


def _claim(connection: sqlite3.Connection, model: Embedder) -> None:
    """Drop another model's vectors."""
    if connection.execute("SELECT name FROM model").fetchall() != [(model.name,)]:
        connection.execute("DELETE FROM vectors")
        connection.execute("DELETE FROM model")
        connection.execute("INSERT INTO model VALUES (?)", [model.name])
