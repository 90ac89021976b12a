"""File patterns, and lists typed as one string."""

from __future__ import annotations

import re

MAX_EXPANSION = 256
EVERY_FILE = frozenset({"**", "**/*"})


def split_list(text: str, separators: str = ",\n") -> list[str]:
    """Split at separators that are outside brackets of any kind."""
    items, depth, start = [], 0, 0
    for index, char in enumerate(text):
        if char in "({[":
            depth += 1
        elif char in ")}]":
            depth = max(0, depth - 1)
        elif char in separators and not depth:
            items.append(text[start:index])
            start = index + 1
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def expand_braces(pattern: str) -> list[str]:
    """`*.{ts,tsx}` as two patterns, for harnesses that split their list at every comma."""
    done: list[str] = []
    waiting = [pattern]
    while waiting:
        current = waiting.pop()
        found = re.search(r"\{([^{}]*,[^{}]*)\}", current)
        if found is None or len(done) + len(waiting) > MAX_EXPANSION:
            done.append(current)
        else:
            before, after = current[: found.start()], current[found.end() :]
            waiting += [before + option.strip() + after for option in reversed(found[1].split(","))]
    return list(dict.fromkeys(done))


def folder_of(pattern: str) -> str | None:
    """The folder of a `dir/**` pattern."""
    found = re.fullmatch(r"([^*?\[\]{}!]+)/\*\*(?:/\*)?", pattern)
    if found and is_inner_path(found[1]):
        return found[1]
    return None


def is_inner_path(path: str) -> bool:
    """Whether a relative path names something beneath its base, on every system."""
    return not re.search(r"[\x00-\x1f\\:]", path) and all(part not in ("", ".", "..") for part in path.split("/"))


def is_recordable_name(path: str) -> bool:
    """Whether a line of the lock can hold the path. Any script will do, but no control character or stray byte."""
    return path.isprintable() or not re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", path)


def covers(pattern: str, path: str) -> bool:
    """Whether a root-anchored pattern of `*`, `?` and `**` matches the path or a folder above it."""
    wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", pattern.removeprefix("./").strip("/"))
    regex = "".join(wildcards.get(part) or re.escape(part) for part in parts)
    return re.fullmatch(f"{regex}(?:/.*)?", path) is not None
