"""YAML 1.2 with line numbers, limits, and mercy for the slips that people make in frontmatter.

PyYAML's C parser yields the events. Its own constructor is YAML 1.1 (`on` is true), recurses without bound and
forgets lines, so the values are built here.
"""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

import yaml

from agnostic_ai.base.errors import bad_input
from agnostic_ai.formats.text import line_at

MAX_DEPTH = 64
MAX_NODES = 200_000

KeyPath = tuple[str | int, ...]

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS: dict[str, Any] = {"": None, "~": None}
for _word, _value in (("null", None), ("true", True), ("false", False)):
    _WORDS |= dict.fromkeys((_word, _word.title(), _word.upper()), _value)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,200})(\.[0-9]+(?:[eE][-+]?[0-9]{1,2})?)?")
_PROSE_KEYS = {"description", "argument-hint", "command", "reason", "statusMessage", "prompt", "title", "when_to_use"}


class Verbatim(str):
    """A string tagged `!literal`: it holds no references and is meant to be there."""


class WrittenFloat(float):
    """A number that remembers its spelling, since `1.10` may be a version."""

    spelling = ""

    def __str__(self) -> str:
        return self.spelling


class Parsed(NamedTuple):
    value: Any
    lines: dict[KeyPath, int]


def parse_yaml(text: str, file: str, first_line: int = 1) -> Parsed:
    if "\xa0" in text:  # pasted from a web page; where a space is syntax, it can mean nothing else
        text = re.sub(
            r"(?m)^[ \xa0]*(?:-[ \xa0]+)?(?:[\w-]+:[ \xa0]+)?", lambda lead: lead[0].replace("\xa0", " "), text
        )
    try:
        return _parse(text, file, first_line)
    except _Broken as broken:
        mended = _mend_outside_blocks(_with_spaces(text))
        cause = broken
        if mended != text:
            try:
                return _parse(mended, file, first_line)
            except _Broken as still_broken:
                cause = still_broken
        line = min(cause.line, text.rstrip("\n").count("\n") + 1)
        raise bad_input(f"invalid YAML: {cause}", _remedy(text, line), file, line + first_line - 1) from None


class _Broken(Exception):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def _parse(text: str, file: str, first_line: int) -> Parsed:
    try:
        return _Builder(text, file, first_line).document()
    except yaml.MarkedYAMLError as error:
        unclosed = error.context_mark and re.search("flow|quoted|simple key", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        raise _Broken(error.problem or "cannot be read", mark.line + 1 if mark else 1) from None
    except yaml.YAMLError:
        found = re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
        raise _Broken("a control character", line_at(text, found.start()) if found else 1) from None


class _Builder:
    def __init__(self, text: str, file: str, first_line: int) -> None:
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
                found = found if value is None else value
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
            self.check_limits(event, len(path) + _depth(value) if self.nodes <= MAX_NODES else 0)
            return value
        self.check_limits(event, len(path))
        if event.tag and event.tag != "!literal" and not event.tag.startswith("tag:yaml.org,2002:"):
            raise _Broken(f"unknown tag `{event.tag}`", self.line(event) - self.first_line + 1)
        if isinstance(event, yaml.ScalarEvent):
            self.nodes += len(event.value) // 100  # an alias of a long text weighs more
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(path)
        else:
            value = self.mapping(path)
        if event.anchor:
            self.anchors[event.anchor] = value, self.nodes - before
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
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return 0 if children is None else 1 + max(map(_depth, children), default=0)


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


def _with_spaces(text: str) -> str:
    """Tabs have one meaning as long as no line is indented with spaces."""
    return text if re.search(r"(?m)^\t* +\S", text) else re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


def _mend_outside_blocks(text: str) -> str:
    """Mend each line, except those inside a `|` or `>` scalar."""
    lines, block_indent = [], None
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip())
        if block_indent is not None and (indent > block_indent or not line.strip()):
            lines.append(line)
            continue
        block_indent = indent if re.search(r"[:-]\s+[|>][-+0-9]*\s*$", line) else None
        lines.append(_mend(line))
    return "\n".join(lines)


def _mend(line: str) -> str:
    """Quote a value that has only one possible meaning, such as `*.ts` or `Use for: tests`."""
    found = re.fullmatch(r"( *(?:- +)?([\w-]+):[ \t]+| *- +)(\S.*?)\s*", line)
    if not found:
        return line
    lead, key, value = found.groups()
    is_pattern_key = key in ("globs", "paths")
    if is_pattern_key and re.fullmatch(r"\[[^\"']*\]", value):
        items = re.findall(r"(?:\{[^}]*\}|[^,])+", value[1:-1])
        return lead + json.dumps([item.strip() for item in items], ensure_ascii=False)
    is_pattern = bool(re.match(r"\*(?![\w-]+$)|[@`]", value)) or (is_pattern_key and value[0] in "*{!")
    is_prose = key in _PROSE_KEYS and bool(re.match(r"[^\"'\[{|>&!#].*:(\s|$)|\[.*\]\s*[^\s#]|<", value))
    # A shell command whose first word is quoted: "$ROOT"/check.sh
    is_prose |= key == "command" and bool(re.match(r'"[^"\\]*"\s*[^\s#]', value))
    if is_pattern and not is_prose:
        value = re.sub(r"\s+#.*", "", value)
    return lead + json.dumps(value, ensure_ascii=False) if is_pattern or is_prose else line


def _remedy(text: str, line: int) -> str:
    content = text.split("\n")[line - 1]
    if re.match(r" *\t", content):
        return "indent with spaces, not tabs"
    if content.startswith("```"):
        return "remove the Markdown fence lines"
    if not content.replace("\t", "").isprintable():
        return "remove the invisible character"
    if re.search(r"^(<{7}|={7}|>{7})", text, re.MULTILINE):
        return "resolve the merge conflict"
    return "check the indentation, close brackets and quotes, and quote a value that holds `: `"
