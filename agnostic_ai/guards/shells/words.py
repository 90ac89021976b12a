"""Expands shell words as far as that is possible without running anything."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import NOT_EMPTY, UNKNOWN, marks_in, without_marks, without_surrogates
from agnostic_ai.guards.rules.exposure import is_secret_variable
from agnostic_ai.guards.shells.scope import MAX_VALUES, Scope

if TYPE_CHECKING:
    from tree_sitter import Node

EXPANSIONS = ("simple_expansion", "expansion", "command_substitution", "arithmetic_expansion")


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


class Expander:
    """A word gives several values where it has braces, or a variable that a loop sets."""

    def __init__(
        self,
        scope: Scope,
        output_of: Callable[[Node], str],
        secret_value: Callable[[str], str],
        marks_in_excerpt: Callable[[str, str], str],
    ) -> None:
        self.scope = scope
        self.output_of = output_of
        self.secret_value = secret_value
        self.marks_in_excerpt = marks_in_excerpt

    def words(self, node: Node) -> list[str]:
        if node.type == "command_name":
            return [word for child in node.children for word in self.words(child)]
        values = self.values(node)
        if node.type in EXPANSIONS:
            return [word for value in values for word in _split(value)]
        if node.type == "concatenation" and any(text_of(child) == "{" for child in node.children):
            from agnostic_ai.model.globs import expand_braces

            values = [option for value in values for option in expand_braces(value)]
        if text_of(node).startswith(("~", "{")):
            return [self.with_home(value) for value in values]
        return values

    def with_home(self, word: str) -> str:
        if word == "~" or word.startswith("~/"):
            return self.variable("HOME")[0] + word[1:]
        if not word.startswith("~"):
            return word
        expanded = os.path.expanduser(word)
        return "/home/" + word[1:] if expanded == word else expanded

    def values(self, node: Node) -> list[str]:
        kind, raw = node.type, text_of(node)
        if kind == "raw_string":
            return [raw[1:-1]]
        if kind == "ansi_c_string":
            escaped = raw[2:-1].encode("latin-1", "backslashreplace")
            return [without_surrogates(escaped.decode("unicode_escape", "replace"))]
        if kind == "string":
            return self.interpolated(node, 1)
        if kind == "concatenation":
            return _product([self.values(child) for child in node.children])
        if kind == "array":
            return [word for child in node.named_children for word in self.words(child)] or [""]
        if kind in ("simple_expansion", "expansion"):
            return self._parameter(node)
        if kind == "command_substitution":
            return [self.output_of(node).rstrip("\n")]
        if kind == "process_substitution":
            return [UNKNOWN + self.output_of(node)]
        if kind == "arithmetic_expansion":
            self.output_of(node)  # The substitutions in it still run.
            return [NOT_EMPTY]
        if "\\" not in raw:
            return [raw]
        return [re.sub(r"\\(.)", r"\1", raw)]

    def interpolated(self, node: Node, quote_length: int = 0) -> list[str]:
        """Text in double quotes, or a here-document."""
        source, position, parts = node.text or b"", quote_length, []
        for child in node.children:
            if child.type in EXPANSIONS:
                # The grammar counts blanks before a `$` as part of the expansion.
                start = child.end_byte - len((child.text or b"").lstrip()) - node.start_byte
                parts += [[_unescaped(source[position:start])], self.values(child)]
                position = child.end_byte - node.start_byte
        return _product([*parts, [_unescaped(source[position : len(source) - quote_length])]])

    def variable(self, name: str) -> list[str]:
        if name == "*":
            name = "@"
        if values := self.scope.variables.get(name):
            if os.name == "nt" and name in ("HOME", "PWD", "OLDPWD"):  # Git Bash has these with slashes.
                return [value.replace("\\", "/") for value in values]
            return values
        if is_secret_variable(name):
            return [self.secret_value(name)]
        return [self.scope.inherited(name)]

    def _parameter(self, node: Node) -> list[str]:
        if not node.named_children or not text_of(node.named_children[0]):
            return [UNKNOWN]
        text = text_of(node).strip()
        if text.startswith("${#"):
            return ["0"]
        name, *rest = node.named_children
        variable, _, index = text_of(name).partition("[")
        values = _item_at(self.variable(variable), index.removesuffix("]"))
        if text.startswith("${!"):  # The variable holds the name of another.
            values = [value for other in values for value in self.variable(other)]
        operator = text.partition(text_of(name))[2]
        if operator == "%/}":
            return [value.rstrip("/") for value in values]
        has_default, must_be_set = operator.startswith((":-", "-", ":=", "=")), operator.startswith((":?", "?"))
        is_missing = values == [UNKNOWN] or (values == [""] and operator.startswith(":"))
        if operator in ("", "}") or ((has_default or must_be_set) and not is_missing):
            return values
        if has_default:
            values = [self.with_home(value) for value in _product([self.values(child) for child in rest])]
            if operator.startswith((":=", "=")):
                self.scope.variables[variable] = values
            return values
        operands = [value for child in rest for value in self.values(child)]  # The substitutions in them may run.
        if operator.startswith((":+", "+")):
            return [NOT_EMPTY + marks_in("".join(operands))]
        if (known := _trimmed_values(values, operator)) is not None:
            return known
        changed = NOT_EMPTY
        if not any(sign in operator for sign in "*?"):  # A pattern may take all of the value.
            changed += self.marks_in_excerpt(marks_in("".join(values)), _kept_length(operator))
        elif operator in ("#*=}", "##*=}"):  # This takes only the name from a setting.
            changed += marks_in("".join(values))
        return [changed]


def _item_at(values: list[str], index: str) -> list[str]:
    """Any of an array's values may be meant, unless all are known and the index is a number."""
    if index in map(str, range(len(values))) and "".join(values).isprintable():
        return [values[int(index)]]
    return values


def _trimmed_values(values: list[str], operator: str) -> list[str] | None:
    from agnostic_ai.guards.shells.trims import trimmed

    known = [text for value in values if (text := trimmed(value, operator)) is not None]
    return known if len(known) == len(values) else None


def _kept_length(operator: str) -> str:
    """How many characters an expansion such as `${NAME:0:8}` keeps, as it is written. Empty if it does not say."""
    if not operator.startswith(":"):
        return ""
    start, _, length = operator.strip(":}").partition(":")
    if not length and "-" in start:  # In `${NAME: -4}`, the start counts from the end.
        return start.strip(" (-)")
    return length


def _split(value: str) -> list[str]:
    """An unquoted expansion falls into words, unless it names a file as it stands."""
    if os.path.exists(without_marks(value)):
        return [value]
    words: list[str] = []
    for word in value.split():
        if words and not without_marks(word):  # A mark after the last line of an output is no word of its own.
            words[-1] += word
        else:
            words.append(word)
    return words


def _unescaped(data: bytes) -> str:
    text = data.decode(errors="replace")
    if "\\" in text:
        return re.sub(r'\\([$`"\\])|\\\n', r"\1", text)
    return text


def _product(parts: list[list[str]]) -> list[str]:
    values = [""]
    for part in parts:
        values = [value + piece for value in values for piece in part][:MAX_VALUES]
    return values
