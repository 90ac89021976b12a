"""Frontmatter that is no YAML, but that a harness reading it line by line makes sense of."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.markdown.frontmatter import Markdown, parse_markdown
from agnostic_ai.formats.yaml.writer import flow


def parse_loosely(text: str, origin: str, keys: Collection[str]) -> Markdown:
    """If mending does not help, the error is that of the text as it was written."""
    try:
        return parse_markdown(text, origin)
    except InputError:
        with suppress(InputError):
            if found := re.match(r"(?ms)\s*---[ \t]*\n(.*?)^---", text):
                head = _with_plain_lines(_with_folded_description(found[1], keys), origin)
                return parse_markdown(text[: found.start(1)] + head + text[found.end(1) :], origin)
        raise


def _with_folded_description(head: str, keys: Collection[str]) -> str:
    """A value may run on, unindented, to the next of the `keys`, since its examples have lines such as `user: ...`."""
    end = "|".join([r"\Z", *(f"{re.escape(key)}:" for key in keys)])
    found = re.search(rf"(?ms)^description:[ \t]*([^\s\"'|>].*?)\n(?={end})", head)
    # A line that is no `key: value` tells running text from a mistake in a key that we do not know.
    if found and re.search(r"\n(?![\w-]+:)\S", found[1]):
        return head[: found.start(1)] + flow(found[1].strip()) + head[found.end(1) :]
    return head


def _with_plain_lines(head: str, origin: str) -> str:
    """Each one-line value that YAML refuses becomes a text, and a line that is there twice stands once."""
    seen: set[str] = set()

    def mended(line: re.Match[str]) -> str:
        if line[0] in seen:
            return ""
        seen.add(line[0])
        with suppress(InputError):
            parse_markdown(f"---\n{line[0]}---\n", origin)
            return line[0]
        quoted = re.findall(r"\"([^\"]*)\"|'([^']*)'", line[2])
        is_list = len(quoted) > 1 and re.fullmatch(r"(?:(?:\"[^\"]*\"|'[^']*')(?:\s*,\s*|$))+", line[2])
        value: str | list[str]
        if is_list:
            value = ["".join(pair) for pair in quoted]
        else:
            value = re.sub(r"^([\"'])(.*)\1$", r"\2", line[2])
        return f"{line[1]}: {flow(value)}\n"

    return re.sub(r"(?m)^([\w-]+):[ \t]+(\S.*?)[ \t]*\n(?![ \t])", mended, head)
