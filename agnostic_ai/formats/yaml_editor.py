"""A harness's own YAML config. An edit keeps comments, order, quotes and indentation."""

from __future__ import annotations

import io
from typing import Any

from agnostic_ai.formats.frontmatter import dump_yaml


def parse(text: str, file: str) -> Any:
    from agnostic_ai.formats.yaml_reader import parse_yaml

    value = parse_yaml(text, file).value
    return {} if value is None else value


def rewrite(text: str, new: dict[str, Any], file: str) -> str:
    """The text, changed as little as possible to hold `new`."""
    old = parse(text, file)
    newline = "\r\n" if "\r\n" in text else "\n"
    if not old:
        lead = "" if text.strip() == "{}" else text if not text or text.endswith("\n") else text + newline
        return lead + dump_yaml(new).replace("\n", newline)
    from ruamel.yaml import YAML
    from ruamel.yaml.util import load_yaml_guess_indent

    plain = text.replace("\r\n", "\n")
    _, indent, offset = load_yaml_guess_indent(plain)
    editor = YAML()
    editor.preserve_quotes = True
    editor.width = 1_000_000
    editor.indent(mapping=(offset or indent or 2), sequence=indent or 2, offset=offset or 0)
    document = editor.load(plain)
    _update(document, old, new)
    out = io.StringIO()
    editor.dump(document, out)
    return out.getvalue().replace("\n", newline)


def _update(node: Any, old: Any, new: Any) -> None:
    from agnostic_ai.formats.align import align, same, same_container

    if isinstance(new, dict):
        for key in old.keys() - new.keys():
            del node[key]
        pairs = [(key, key in old, old.get(key), value) for key, value in new.items()]
    else:
        stays = align(old, new)
        for index in reversed(range(len(old))):
            if index not in stays:
                del node[index]
        origin = {position: old[index] for index, position in stays.items()}
        pairs = [(position, position in origin, origin.get(position), value) for position, value in enumerate(new)]
    for key, existed, before, value in pairs:
        if not existed and isinstance(new, list):
            node.insert(key, _item(value))
        elif existed and same_container(before, value):
            _update(node[key], before, value)
        elif not existed or not same(before, value):
            node[key] = _item(value)


def _item(value: Any) -> Any:
    """Quote the words that a YAML 1.1 reader would take for booleans."""
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString

    if isinstance(value, dict):
        return {key: _item(child) for key, child in value.items()}
    if isinstance(value, list):
        return [_item(child) for child in value]
    if isinstance(value, str):
        return DoubleQuotedScalarString(value) if value.lower() in ("yes", "no", "on", "off") else str(value)
    return float(value) if isinstance(value, float) else value
