"""The queries that code sends to a database, as a literal or through a mapper such as Prisma or SQLAlchemy."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agnostic_ai.guards.command import UNKNOWN

_SENDERS = (
    "execute executescript exec query unsafe executeRaw executeRawUnsafe queryRawUnsafe statement raw prepare sql"
)
_LITERAL = r"""(?s)\s*(?:text\(\s*)?[fr]?('''|\"\"\"|['"`])((?:\\.|[^\\])*?)\1"""
_NO_FILTER = r"\s*(\{\s*\}\s*)?\)"
# Each of a mapper's calls has the text that must stand before it and after its bracket, and the query that it means.
_MAPPER_CALLS = {
    "deleteMany": (r"(\w+)\W*\.", _NO_FILTER, "DELETE FROM {}"),
    "delete_many": (r"(\w+)\W*\.", _NO_FILTER, "DELETE FROM {}"),
    "delete": (r"(\w+)(?:\.objects\.all\(\)|\.query)\.", _NO_FILTER, "DELETE FROM {}"),
    "drop_all": (r"(\w+)\.", "", "DROP SCHEMA {}"),
    "dropDatabase": (r"(\w+)\W*\.", "", "DROP DATABASE {}"),
    "sync": (r"(sequelize)\.", r"\s*\{\s*force:\s*true", "DROP SCHEMA {}"),
}
QUERY_CALLS = frozenset((*_SENDERS.split(), *_MAPPER_CALLS))


def queries_of(name: str, before: str, after: str) -> Iterator[str]:
    """`before` is the line up to the call's name, and `after` the code from its first argument on."""
    if name in _MAPPER_CALLS:
        receiver, arguments, query = _MAPPER_CALLS[name]
        table = re.search(f"{receiver}$", before)
        if table and re.match(arguments, after):
            yield query.format(table[1])
    elif literal := re.match(_LITERAL, after):
        query = re.sub(r"\$?\{[^{}]*\}", UNKNOWN, literal[2])
        yield query.replace("\\n", "\n")
