"""One native item in the source's words, and the names that it may get."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from agnostic_ai.model.outputs import Claim, OnDisk
from agnostic_ai.model.target import Json, Target


class Item(NamedTuple):
    """One rule, skill, agent, command, hook or server."""

    kind: str
    name: str
    origin: str  # This is its file, as messages show it.
    fields: Json  # These fields are in the source's words.
    body: str = ""
    native: Json = {}  # These fields are in the harness's words.
    assets: Mapping[str, OnDisk] = {}
    owners: tuple[Target, ...] = ()  # These harnesses must keep it as it is. Another tool's item has none.
    claims: tuple[Claim, ...] = ()
    is_generated: bool = False  # The item is an output whose spec is gone.
    place: str = ""  # Sync must keep the item at this path.
    package: str = ""  # The item was found in a harness's folder inside this subfolder.
    frontmatter: str = ""  # This is the text as it was written, with its comments.


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")


def file_name(text: str) -> str:
    """The text as a name that every system accepts."""
    return re.sub(r'[\x00-\x1f/\\:*?"<>|]+', "-", text).strip("-. ")[:100] or "unnamed"
