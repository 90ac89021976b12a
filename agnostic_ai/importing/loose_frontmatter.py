"""Frontmatter that is no YAML because its description runs on, unindented, over several lines."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress

from agnostic_ai.errors import InputError
from agnostic_ai.formats.frontmatter import Markdown, flow, parse_markdown


def parse_loosely(text: str, origin: str, keys: Collection[str]) -> Markdown:
    """The description ends at the next of the `keys`: its examples have lines such as `user: ...` of their own."""
    try:
        return parse_markdown(text, origin)
    except InputError:
        end = "|".join([r"---[ \t]*$", *(f"{re.escape(key)}:" for key in keys)])
        found = re.match(rf"(?ms)\s*---[ \t]*\n(?:(?!^---).)*?^description:[ \t]*([^\s\"'|>].*?)\n(?={end})", text)
        with suppress(InputError):
            # A line that is no `key: value` tells running text from a mistake in a key that we do not know.
            if found and re.search(r"\n(?![\w-]+:)\S", found[1]):
                return parse_markdown(text[: found.start(1)] + flow(found[1].strip()) + text[found.end(1) :], origin)
        raise
