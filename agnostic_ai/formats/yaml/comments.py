"""Carries a YAML text's comments over to new data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.structured import comments_in, rewrite
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.formats.yaml.writer import dump_yaml

_FILE = "frontmatter.yaml"


def dump_as_edit(fields: Mapping[str, Any], earlier: str) -> str:
    """The fields as an edit of the earlier text. A comment whose line is gone moves to the top."""
    comments = Counter(comments_in(earlier, _FILE))
    text = _edited(earlier, fields) or dump_yaml(fields)
    homeless = comments - Counter(comments_in(text, _FILE))
    return "".join(f"{comment}\n" for comment in homeless.elements()) + text


def _edited(earlier: str, fields: Mapping[str, Any]) -> str | None:
    """None if the earlier text has a slip that the editor cannot keep, or that the source would read otherwise."""
    try:
        text = rewrite(earlier, dict(fields), _FILE)
        read_back = parse_yaml(text, _FILE, is_source=True).value
    except InputError:
        return None
    if canonical(read_back) != canonical(fields):
        return None
    return text
