"""What a kept server, ignore or environment file holds now, so that render can leave its spelling alone."""

from __future__ import annotations

from functools import lru_cache

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.context import Context
from agnostic_ai.model.target import Json


def kept_text(ctx: Context, path: str) -> str:
    return read_text(ctx.survey.kept.get(path, b""), path)


def kept_data(ctx: Context, path: str) -> Json:
    return _parsed(path, kept_text(ctx, path))


@lru_cache(maxsize=8)
def _parsed(path: str, text: str) -> Json:
    try:
        return parse_mapping(text, path)
    except InputError:  # The plan reports the broken file, or resolves its merge conflict.
        return {}
