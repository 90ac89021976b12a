"""YAML with line numbers, limits, and mercy for the slips that people make in frontmatter.

PyYAML's C parser yields the events. Its own constructor is YAML 1.1 (`on` is true), recurses without bound and
forgets lines, so the values are built here.
"""

import re
from typing import Any, NamedTuple

import yaml

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.formats.text import line_at
from agnostic_ai.formats.yaml import slips
from agnostic_ai.formats.yaml.values import WrittenFloat

MAX_DEPTH = 64
MAX_NODES = 200_000

KeyPath = tuple[str | int, ...]

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS: dict[str, Any] = {"": None, "~": None}
for _word, _value in (("null", None), ("true", True), ("false", False)):
    _WORDS |= dict.fromkeys((_word, _word.title(), _word.upper()), _value)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,200})(\.[0-9]+(?:[eE][-+]?[0-9]{1,2})?)?")


class Verbatim(str):
    """A string tagged `!literal`: it holds no references and is meant to be there."""


class Parsed(NamedTuple):
    value: Any
    lines: dict[KeyPath, int]


def parse_yaml(text: str, file: str, first_line: int = 1, *, is_source: bool = False) -> Parsed:
    """In the source a repeated key is an error, and a `#` inside a value's quotes is text.

    Any other file is read as its harness reads it: the last of a repeated key counts, and the `#` starts a comment.
    """
    text = slips.with_plain_spaces(text)
    try:
        return _parse(text, file, first_line, is_source)
    except _Broken as broken:
        cause = broken
    mended = slips.mended(text)
    if mended != text:
        try:
            return _parse(mended, file, first_line, is_source)
        except _Broken as still_broken:
            cause = still_broken
    line = min(cause.line, text.rstrip("\n").count("\n") + 1)
    raise bad_input(f"invalid YAML: {cause}", slips.remedy(text, line), file, line + first_line - 1)


class _Broken(Exception):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def _parse(text: str, file: str, first_line: int, is_source: bool) -> Parsed:
    try:
        return _Builder(text, file, first_line, is_source).document()
    except yaml.MarkedYAMLError as error:
        raise _Broken(error.problem or "cannot be read", _line_to_mend(error)) from None
    except yaml.YAMLError:
        found = re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
        raise _Broken("a control character", line_at(text, found.start()) if found else 1) from None


def _line_to_mend(error: yaml.MarkedYAMLError) -> int:
    """An unclosed bracket or quote is noticed far below the line that opened it, which PyYAML gives as context."""
    if error.context_mark and re.search("flow|quoted|simple key", error.context or ""):
        return error.context_mark.line + 1
    if error.problem_mark:
        return error.problem_mark.line + 1
    return 1


class _Builder:
    def __init__(self, text: str, file: str, first_line: int, is_source: bool) -> None:
        self.is_source = is_source
        self.repeats: list[Problem] = []
        self.lines_with_hash: dict[int, str] = {}
        if is_source and "#" in text:
            self.lines_with_hash = {index: line for index, line in enumerate(text.split("\n")) if "#" in line}
        self.events = yaml.parse(text, _Loader)
        self.file = file
        self.first_line = first_line
        self.lines: dict[KeyPath, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.nodes = 0

    def document(self) -> Parsed:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.node(event, ())
                if value is not None and found is not None:
                    raise _Broken("a second document, where one is expected", self.line(event) - self.first_line + 1)
                if value is not None:
                    found = value
        if self.repeats:
            raise InputError(*self.repeats)
        return Parsed(found, self.lines)

    def line(self, event: Any) -> int:
        return int(event.start_mark.line) + self.first_line

    def node(self, event: Any, path: KeyPath) -> Any:
        before = self.nodes
        self.nodes += 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _Broken(f"`*{event.anchor}` names no anchor", self.line(event) - self.first_line + 1)
            value, size = self.anchors[event.anchor]
            self.nodes += size
            self.check_limits(event, 0)  # The size is checked first, since measuring the depth visits every value.
            self.check_limits(event, len(path) + _depth(value))
            return value
        self.check_limits(event, len(path))
        if event.tag and event.tag != "!literal" and not event.tag.startswith("tag:yaml.org,2002:"):
            raise _Broken(f"unknown tag `{event.tag}`", self.line(event) - self.first_line + 1)
        if isinstance(event, yaml.ScalarEvent):
            self.nodes += len(event.value) // 100  # An alias of a long text weighs more.
            value = _scalar(event)
            if not event.style and not event.tag and self.lines_with_hash:
                value = self.uncut(event, value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(path)
        else:
            value = self.mapping(path)
        if event.anchor:
            self.anchors[event.anchor] = value, self.nodes - before
        return value

    def uncut(self, event: Any, value: Any) -> Any:
        line = self.lines_with_hash.get(event.end_mark.line, "")
        if line and isinstance(value, str) and re.search(rf"{re.escape(value)}\s+#", line):
            return slips.uncut(value, line)
        return value

    def check_limits(self, event: Any, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise bad_input(f"nested deeper than {MAX_DEPTH} levels", "flatten it", self.file, self.line(event))
        if self.nodes > MAX_NODES:
            raise bad_input(f"expands to over {MAX_NODES} values", "use fewer aliases", self.file, self.line(event))

    def sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.lines[*path, len(items)] = self.line(event)
            items.append(self.node(event, (*path, len(items))))
        return items

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise _Broken("a key must be plain text", self.line(event) - self.first_line + 1)
            key = event.value.strip()
            if self.is_source and key in own:
                message = f"`{key}` is also on line {self.lines[*path, key]}, and one of the two would be lost"
                self.repeats.append(Problem(message, "join them under one key", self.file, self.line(event)))
            self.lines[*path, key] = self.line(event)
            value = self.node(next(self.events), (*path, key))
            bases = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(base, dict) for base in bases):
                for base in bases:
                    merged = base | merged
            else:
                own[key] = value
        return merged | own


def _depth(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return 0
    return 1 + max(map(_depth, value), default=0)


def _scalar(event: Any) -> Any:
    text: str = event.value
    if event.tag == "!literal":
        return Verbatim(text)
    if event.style or event.tag == "tag:yaml.org,2002:str":
        return text
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    if not number:
        return text
    if not number[1]:
        return int(text)
    value = WrittenFloat(text)
    value.spelling = text
    return value
