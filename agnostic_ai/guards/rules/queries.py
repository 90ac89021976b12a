"""Whether what a database client is given would destroy data."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import CommandOptions

_DESTROYING_SQL = (
    r"drop\s+(database|schema|table|keyspace|owned|role|user)\b|truncate\s|alter\s+table\s.*\sdrop\s+column\b"
)
_CHANGING_SQL = r"delete\s+from\s|update\s+\S+\s+set\s"
_NARROWING = r" where (?!(true|1|1 ?= ?1)$)"
_DESTROYING_MONGO = r"\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)"
_DESTROYING_REDIS = r"(?im)^\s*(flushall|flushdb|shutdown\s+nosave)\b"


def destroys_data(program: str, arguments: list[str], stdin: str) -> bool:
    if program.startswith("mongo"):
        return re.search(_DESTROYING_MONGO, " ".join([*arguments, stdin])) is not None
    # A query is one argument if it was quoted, and the rest of the line if it was not.
    queries = [" ".join(arguments[position:]) for position in range(len(arguments))]
    queries += [*CommandOptions(arguments).values("command execute query"), stdin]
    if program in ("redis-cli", "valkey-cli"):
        return any(re.search(_DESTROYING_REDIS, query) for query in queries)
    return any(_is_destroying(statement) for query in queries for statement in _statements(query))


def _statements(query: str) -> list[str]:
    """The statements in lower case, without their texts and comments."""
    text = re.sub(r"(?m)(?<=.)'[^']*'|^\s*--\s.*", "", query.lower()).strip("\"'")
    return [" ".join(statement.split()) for statement in text.split(";")]


def _is_destroying(statement: str) -> bool:
    if re.match(_DESTROYING_SQL, statement):
        return True
    return re.match(_CHANGING_SQL, statement) is not None and not re.search(_NARROWING, statement)
