"""A Markdown text as its structure and words, without the spelling that a formatter may change."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from agnostic_ai.formats.script import script_tokens

# Prettier also formats the code blocks of these languages.
_SCRIPT_LANGUAGES = frozenset(
    {"js", "javascript", "mjs", "cjs", "jsx", "ts", "typescript", "mts", "cts", "tsx"}
    | {"json", "jsonc", "json5", "css", "scss", "less", "graphql", "gql", "mdx"}
)
_YAML_LANGUAGES = frozenset({"yaml", "yml"})
_MARKDOWN_LANGUAGES = frozenset({"md", "markdown"})
_TAG_LANGUAGES = frozenset({"html", "vue"})


def outline(text: str) -> list[Any]:
    """Two texts that read the same have equal outlines."""
    return [_block(token) for token in _parser().parse(text)]


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100}).enable(["table", "strikethrough"])


def _block(token: Token) -> Any:
    if token.type == "inline":
        return _inline(token.children or [])
    if token.type in ("fence", "code_block"):
        return "code", token.info.split(), _code(token.content, token.info)
    if token.type == "definition":
        return token.type, token.meta["id"], token.meta["url"], token.meta["title"]
    return token.type, token.tag, token.attrs, token.content.split()


def _inline(tokens: Sequence[Token]) -> list[Any]:
    parts: list[Any] = []
    prose = ""
    for token in tokens:
        if token.type == "text":
            prose += token.content
        elif token.type == "softbreak":
            prose += " "
        else:
            parts += [_single_spaced(prose), _span(token)]
            prose = ""
    return [*parts, _single_spaced(prose)]


def _span(token: Token) -> Any:
    if token.type == "code_inline":
        return token.type, token.content
    return token.type, token.attrs, token.content.split()


def _single_spaced(prose: str) -> str:
    return re.sub(r"[ \t]+", " ", prose)


def _code(code: str, info: str) -> Any:
    language = re.split(r"[^\w-]", info.strip().lower())[0]
    if language in _SCRIPT_LANGUAGES:
        return script_tokens(code)
    if language in _MARKDOWN_LANGUAGES:
        return _markdown_sample(code)
    if language in _YAML_LANGUAGES:
        return _yaml_sample(code)
    if language in _TAG_LANGUAGES:
        return re.sub(r"[\s;]|/(?=>)", "", code).replace("'", '"')
    return _exact(code)


def _markdown_sample(code: str) -> Any:
    found = re.match(r"(?ms)---\n(.*?)^---$", code)
    if found:
        return _yaml_sample(found[1]), outline(code[found.end() :])
    return outline(code)


def _yaml_sample(code: str) -> Any:
    """A sample's comments are there to be read, so its words count as well as its data."""
    try:
        events = list(yaml.parse(code, yaml.SafeLoader))
    except yaml.YAMLError:
        return _exact(code)
    return [_yaml_event(event) for event in events], re.findall(r"\w+", code)


def _yaml_event(event: yaml.Event) -> Any:
    if isinstance(event, yaml.ScalarEvent):
        resolver: Any = yaml.resolver.Resolver()
        return event.value, resolver.resolve(yaml.ScalarNode, event.value, event.implicit)
    return type(event).__name__


def _exact(code: str) -> list[str]:
    return [line.rstrip() for line in code.strip("\n").split("\n")]
