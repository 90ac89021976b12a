"""TOML. An edit keeps comments, order and layout."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from typing import Any

from agnostic_ai.base.errors import bad_input


def parse(text: str, file: str) -> Any:
    """Codex reads TOML 1.1, where an inline table may span lines. Before Python 3.15, tomllib refuses that."""
    import tomli

    last_line = text.rstrip().count("\n") + 1
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        cause, remedy = error.msg, "repair the file"
        if _repeats_a_definition(text, error.lineno):
            cause, remedy = "this key or table is already defined above", "join the two, or remove one"
        raise bad_input(f"invalid TOML: {cause}", remedy, file, min(error.lineno, last_line)) from None
    except (ValueError, RecursionError) as error:
        raise bad_input(f"invalid TOML: {error}", "repair the file", file, last_line) from None


def _repeats_a_definition(text: str, faulty_line: int) -> bool:
    """A faulty line that is valid alone, and follows valid lines, can only clash with one of them."""
    import tomli

    *earlier, line = text.split("\n")[:faulty_line]
    try:
        tomli.loads("\n".join(earlier) + "\n")
        tomli.loads(line + "\n")
    except tomli.TOMLDecodeError:
        return False
    return True


def dump(values: Mapping[str, Any]) -> str:
    """The text of a new file."""
    import tomlkit

    return tomlkit.dumps(_with_tall_arrays(_item(representable(values))))


def _with_tall_arrays(value: Any) -> Any:
    """Each text in an array gets its own line, where a person can put a comment beside it."""
    import tomlkit

    if isinstance(value, dict):
        return {key: _with_tall_arrays(child) for key, child in value.items()}
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        array = tomlkit.array()
        array.extend(value)
        return array.multiline(True)
    return value


def representable(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, Mapping):
        return {key: representable(child) for key, child in value.items() if child is not None}
    if isinstance(value, list | tuple):
        return [representable(item) for item in value if item is not None]
    return value


def rewrite(text: str, new: dict[str, Any], file: str) -> str:
    """The text, changed as little as possible to hold `new`."""
    if not text:
        return dump(new)
    if text.count("\r\n") == text.count("\n") > 0:
        return _edited(text.replace("\r\n", "\n"), new, file).replace("\n", "\r\n")
    return _edited(text, new, file)


def _edited(text: str, new: dict[str, Any], file: str) -> str:
    import tomlkit

    document = tomlkit.parse(text.removesuffix("\n") + "\n")
    # A table header in the midst of dotted keys would take in the keys that follow it.
    dotted = {key.key for key, _ in document.body if key and key.is_dotted()}
    _update(document, parse(text, file), new, dotted)
    result = _with_lost_comments(text, tomlkit.dumps(document)).rstrip("\n")
    if not result.strip():
        return result
    final_line_breaks = len(text) - len(text.rstrip("\n"))
    return result + "\n" * max(1, final_line_breaks)


def _update(
    table: Any, old: dict[str, Any], new: dict[str, Any], dotted: Container[str] = (), is_inline: bool = False
) -> None:
    from tomlkit import inline_table
    from tomlkit.items import InlineTable

    from agnostic_ai.formats.address import canonical

    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key in old and canonical(old[key]) == canonical(value):
            continue
        if isinstance(old.get(key), dict) and isinstance(value, dict) and value:
            _update(table[key], old[key], value, is_inline=is_inline or key in dotted)
        elif isinstance(old.get(key), list) and isinstance(value, list) and value:
            _update_list(table[key], old[key], value)
        elif (is_inline or isinstance(table, InlineTable)) and isinstance(value, dict):
            inline = inline_table()
            inline.update(value)
            table[key] = inline
        else:
            table[key] = _item(value)


def _update_list(array: Any, old: list[Any], new: list[Any]) -> None:
    from agnostic_ai.formats.align import align, same

    stays = align(old, new)
    for index in reversed(range(len(old))):
        if index not in stays:
            del array[index]
    origin = {position: index for index, position in stays.items()}
    for position, value in enumerate(new):
        if position not in origin:
            array.insert(position, value)
        elif isinstance(value, dict) and isinstance(old[origin[position]], dict):
            _update(array[position], old[origin[position]], value)
        elif not same(old[origin[position]], value):
            array[position] = value


def _with_lost_comments(before: str, after: str) -> str:
    """A removed table takes along the comments up to the next one, which are the user's. Put them back."""
    if "#" not in before:
        return after
    from difflib import SequenceMatcher

    old, new = before.split("\n"), after.split("\n")
    gone = _comment_lines(before) - _comment_lines(after)
    if not gone:
        return after
    lines = []
    for operation, i, i_end, j, j_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        lines += new[j:j_end]
        if operation != "equal":
            lines += [line for line in old[i:i_end] if line in gone]
    return "\n".join(lines)


def _comment_lines(text: str) -> set[str]:
    outside_strings = re.sub(r"(?s)\"\"\"(?:\\.|.)*?\"\"\"|'''.*?'''", "", text)
    return {line for line in outside_strings.split("\n") if line.lstrip().startswith("#")}


def _item(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _item(child) for key, child in value.items()}
    if isinstance(value, list | tuple):
        return [_item(child) for child in value]
    if isinstance(value, str) and "\n" in value:
        return _on_several_lines(value)
    if isinstance(value, float):
        return float(value)  # A number from YAML remembers a spelling that TOML may not allow.
    return value


def _on_several_lines(text: str) -> Any:
    """A multi-line string is easier to read, so text goes into the first kind that holds it without escapes."""
    from tomlkit.items import String, StringType, Trivia

    if re.search(r"[\x00-\x08\x0b-\x1f\x7f]", text):
        return text
    lines = "\n" + text  # TOML drops a line break that follows the opening quotes.
    if "\\" not in text and '"""' not in text and not text.endswith('"'):
        return String(StringType.MLB, text, lines, Trivia())
    if "'''" not in text and not text.endswith("'"):
        return String(StringType.MLL, text, lines, Trivia())
    return text
