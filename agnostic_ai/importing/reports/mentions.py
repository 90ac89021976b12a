"""Paths in settings and in text, which lead nowhere once sync has moved a file."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from agnostic_ai.importing.tree import Tree
from agnostic_ai.model.target import Target


def named_by_settings(tree: Tree, target: Target) -> dict[str, str]:
    """The files that the harness's settings load by path, each with that settings file."""
    own = target.settings and tree.place(target, target.settings.at)
    if not target.settings or not own:
        return {}
    listing = target.instructions and target.instructions.listing
    named = {}
    for file in tree.merged_files(target, target.settings.at, own):
        data = {key: value for key, value in tree.data(file).items() if not listing or (key,) != listing.address}
        for text in _texts(data):
            if found := re.fullmatch(r"\{file:(.+)\}|(\S+\.\w+)", text):
                for base in ("", posixpath.dirname(file)):
                    named[posixpath.normpath(posixpath.join(base, found[1] or found[2]))] = tree.label(file)
    return named


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _texts(list(value.values()))
    elif isinstance(value, list):
        for child in value:
            yield from _texts(child)
