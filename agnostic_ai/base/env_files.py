"""Which files are env files, and so may hold secrets."""

from __future__ import annotations

# One of these words in a file's name makes it a pattern to fill in, or code that reads the real file.
EXAMPLE_WORDS = frozenset(
    {"example", "examples", "sample", "template", "tmpl", "tpl", "dist", "defaults", "default", "schema"}
    | {"j2", "ts", "js", "mjs", "py", "md", "rst"}
)


def name_words(name: str) -> set[str]:
    return set(name.replace("-", ".").replace("_", ".").split("."))


def is_env_file(name: str) -> bool:
    is_env = name.endswith(".env") or name.startswith((".env.", ".env-", ".env_", ".env~"))
    return is_env and name_words(name).isdisjoint(EXAMPLE_WORDS)
