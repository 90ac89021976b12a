"""Decides whether two texts differ only in spelling, as they do after a formatter has run."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.text import read_text

MARKDOWN = frozenset({"md", "mdc", "markdown"})
DATA = frozenset({"json", "jsonc", "json5", "toml", "yaml", "yml"})
SCRIPTS = frozenset({"js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"})


def extension(file: str) -> str:
    return file.rpartition(".")[2].lower()


def has_known_format(file: str) -> bool:
    return extension(file) in MARKDOWN | DATA | SCRIPTS


def same_meaning(first: bytes | str, second: bytes | str, file: str, holds_prose: bool = False) -> bool:
    """The file's name gives the format. Texts of another format, and texts that do not parse, must be equal.

    Layout, quotes, the order of keys and the comments in data do not count. Words and code do.
    In data that `holds_prose`, such as an agent in TOML, the top-level texts are Markdown.
    """
    if first == second:
        return True
    if not has_known_format(file):
        return False
    try:
        one, other = _as_text(first, file), _as_text(second, file)
        if extension(file) in MARKDOWN or _is_markdown_named_yaml(one, file):
            return _same_document(one, other, file)
        if extension(file) in DATA:
            return _same_data(one, other, file, holds_prose)
    except InputError:
        return False
    from agnostic_ai.formats.script import script_tokens

    return script_tokens(one) == script_tokens(other)


def _as_text(content: bytes | str, file: str) -> str:
    if isinstance(content, bytes):
        return read_text(content, file)
    return content


def _is_markdown_named_yaml(text: str, file: str) -> bool:
    """Some harnesses keep a prompt with frontmatter in a `.yml` file."""
    return extension(file) == "yml" and text.startswith("---\n") and "\n---\n<!--" in text.replace("\n\n", "\n")


def _same_data(one: str, other: str, file: str, holds_prose: bool) -> bool:
    from agnostic_ai.formats.structured import parse

    first, second = parse(one, file), parse(other, file)
    if holds_prose and isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_same_field(first[key], second[key]) for key in first)
    return _spelled_out(first) == _spelled_out(second)


def _same_field(one: Any, other: Any) -> bool:
    if isinstance(one, str) and isinstance(other, str):
        return _same_prose(one, other)
    return _spelled_out(one) == _spelled_out(other)


def _same_document(one: str, other: str, file: str) -> bool:
    from agnostic_ai.formats.markdown.frontmatter import parse_markdown

    first, second = parse_markdown(one, file), parse_markdown(other, file)
    if _spelled_out(first.fields) != _spelled_out(second.fields):
        return False
    return _same_prose(first.body, second.body)


def _same_prose(one: str, other: str) -> bool:
    if one.strip("\n") == other.strip("\n"):
        return True
    # Most changes show in the letters, which spares the parser. They also cover text that a parser drops.
    if _letters(one) != _letters(other):
        return False
    from agnostic_ai.formats.markdown.outline import outline

    return outline(one) == outline(other)


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text).casefold()


def _spelled_out(data: Any) -> str:
    return canonical(_with_written_numbers(data))


def _with_written_numbers(data: Any) -> Any:
    """YAML's `1.10` may be a version, so it is not `1.1`."""
    if isinstance(data, Mapping):
        return {str(key): _with_written_numbers(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_written_numbers(item) for item in data]
    if isinstance(data, float):
        return {"": str(data)}
    return data
