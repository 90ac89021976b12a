"""A file seen as slots: the whole of it, a marked block, or single entries."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache, partial
from typing import Any, Protocol

from agnostic_ai.base.errors import bad_input
from agnostic_ai.formats.address import ABSENT, ANY_LIST, Index, WrongShape, assign, canonical, discard, lookup
from agnostic_ai.formats.markdown import blocks
from agnostic_ai.formats.meaning import has_known_format, same_meaning
from agnostic_ai.formats.structured import rewrite
from agnostic_ai.formats.text import decode, unix_lines
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, is_entry
from agnostic_ai.native.syntax import parse_with_syntax, short_key, state_keys

_LARGEST_REMEMBERED = 2**15  # The cache of digests keeps its keys alive, and `sync --watch` runs for days.


class Unmarked(str):
    """A block with this value is replaced by the text, markers and all."""


class Document(Protocol):
    def get(self, slot: str) -> Any:
        """The slot's value, or ABSENT."""

    def edited(self, changes: Mapping[str, Any], moved: tuple[str, ...] = ()) -> bytes | None:
        """The file with those slots set, or removed where the value is ABSENT. None if nothing is left.

        The `moved` entries are appended again, in that order.
        """


def open_document(file: str, slot: str, data: bytes | None) -> Document:
    """`slot` is any one of the file's slots, and `file` its name in messages."""
    if slot == FILE:
        return _WholeFile(data)
    if is_entry(slot):
        return _Entries(file, data)
    return _Blocks(file, data)


def family(slot: str) -> str:
    """Slots of one family can share a file."""
    return "entry" if is_entry(slot) else slot.partition(" ")[0]


def digest(value: Any) -> str:
    if isinstance(value, bytes):
        data = value
    else:
        data = canonical(value).encode(errors="surrogatepass")
    if len(data) < _LARGEST_REMEMBERED:
        return _remembered_digest(data)
    return _digest_of_bytes(data)


def _digest_of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


# A sync asks for each output's digest three times, and many outputs are copies of one another.
_remembered_digest = lru_cache(maxsize=1024)(_digest_of_bytes)


def as_checked_in(value: Any) -> Any:
    """A file's bytes as they were before a checkout gave it CRLF line ends."""
    if isinstance(value, bytes) and b"\0" not in value:
        return value.replace(b"\r\n", b"\n")
    return value


def holds(current: Any, wanted: Any) -> bool:
    if current is ABSENT or wanted is ABSENT:
        return current is wanted
    if isinstance(current, bytes):
        return bool(current == wanted or as_checked_in(current) == wanted)
    if isinstance(current, str):
        return bool(current == wanted)
    return canonical(current) == canonical(wanted)


def can_be_respelled(path: str, slot: str) -> bool:
    return slot == BLOCK or (slot == FILE and has_known_format(path))


def means_same(path: str, slot: str, current: Any, wanted: Any, holds_prose: bool) -> bool:
    """Whether the slot holds the wanted value, as it is or as a formatter has respelled it."""
    if holds(current, wanted):
        return True
    if current is ABSENT or wanted is ABSENT or not can_be_respelled(path, slot):
        return False
    if slot == BLOCK:
        return same_meaning(current, wanted, "block.md")
    # A formatter keeps the comments in data, so a change to their words is a change to the file.
    return _words(current) == _words(wanted) and same_meaning(current, wanted, path, holds_prose)


def _words(data: bytes) -> list[str]:
    """The words in any script. A line break that is written as an escape is no letter."""
    return sorted(re.findall(r"[^\W\d_]+", data.decode(errors="replace").replace("\\n", " ").lower()))


class _WholeFile:
    def __init__(self, data: bytes | None) -> None:
        self.data = data

    def get(self, slot: str) -> Any:
        return ABSENT if self.data is None else self.data

    def edited(self, changes: Mapping[str, Any], moved: tuple[str, ...] = ()) -> bytes | None:
        value = changes.get(FILE, self.data)
        return None if value is ABSENT else value


class _Blocks:
    def __init__(self, file: str, data: bytes | None) -> None:
        self.file = file
        self.saved = decode(data or b"", file)

    def get(self, slot: str) -> Any:
        content = markers_of(slot).content(self.saved.text, self.file)
        return ABSENT if content is None else content

    def edited(self, changes: Mapping[str, Any], moved: tuple[str, ...] = ()) -> bytes | None:
        text = self.saved.text
        for slot, value in changes.items():
            if value is ABSENT:
                text = markers_of(slot).remove(text, self.file)
                continue
            if isinstance(value, Unmarked):
                text = self.unmarked(text, markers_of(slot), value)
                continue
            if slot == BLOCK and self.get(slot) is ABSENT:
                text = blocks.without_go_output(text)
            text = markers_of(slot).put(text, value, self.saved.newline, self.file)
        return self.saved.encode(text) if text.strip() else None

    def unmarked(self, text: str, markers: blocks.Markers, plain: str) -> str:
        plain = unix_lines(plain).strip("\n").replace("\n", self.saved.newline) + self.saved.newline
        rest = markers.remove(text, self.file)
        if plain.strip() in rest:
            return rest
        start, end, *_ = markers.find(text, self.file) or (0, 0)
        return text[:start] + plain + text[end:]


def markers_of(slot: str) -> blocks.Markers:
    return (
        blocks.MARKDOWN if slot == BLOCK else blocks.pattern_markers(slot.removeprefix(PATTERNS).strip() or "managed")
    )


class _Entries:
    def __init__(self, file: str, data: bytes | None) -> None:
        self.file = file
        self.saved = decode(data or b"", file)
        self.data, self.is_json5 = parse_with_syntax(self.saved.text, file)
        self.short_key = partial(short_key, file)
        self.index = Index()

    def get(self, slot: str) -> Any:
        address = json.loads(slot)
        value = lookup(self.data, address, self.index, self.short_key)
        if state := self.state_in(address, value):
            return {key: child for key, child in value.items() if key not in state}
        return value

    def state_in(self, address: list[Any], value: Any) -> dict[str, Any]:
        """What the harness has noted in one of our entries, such as a sign-in. It is no edit."""
        if not isinstance(value, dict) or "url" not in value:
            return {}
        return {key: value[key] for key in state_keys(self.file, address) if key in value}

    def changed_data(self, changes: Mapping[str, Any], moved: tuple[str, ...] = ()) -> dict[str, Any]:
        data, index = deepcopy(self.data), Index()
        edits = [(json.loads(slot), value) for slot, value in changes.items()]
        gone = [address for address, value in edits if value is ABSENT]
        try:
            for address, value in edits:
                if value is not ABSENT and canonical(address) not in moved:
                    self.put(data, address, value, gone, index)
            for address in sorted(gone, key=lambda address: address[-1] == ANY_LIST):
                discard(data, address)
            for slot in moved:
                self.put(data, json.loads(slot), changes[slot], gone, Index())
                parent = lookup(data, json.loads(slot)[:-1])
                parent[json.loads(slot)[-1]] = parent.pop(json.loads(slot)[-1])
            for address, value in edits:
                if value is not ABSENT and address[-1] == ANY_LIST:
                    assign(data, address, value)
        except WrongShape as error:
            raise bad_input(f"{error}, so sync cannot add to it", "change it, or remove it", self.file) from None
        return data

    def put(self, data: Any, address: list[Any], value: Any, gone: list[list[Any]], index: Index) -> None:
        """A new list item takes the position of one that is going, since Codex keys its trust by position."""
        for old in list(gone):
            if old == address[: len(old)] or address == old[: len(address)]:  # The entry changes its shape.
                discard(data, old)
                gone.remove(old)
                index.clear()
        if isinstance(value, dict) and "url" in value:
            current = lookup(data, address, index)
            if isinstance(current, dict) and current.get("url") == value["url"]:  # A sign-in is for one address.
                value = value | self.state_in(address, current)
        instead_of = None
        if isinstance(address[-1], dict) and lookup(data, address, index) is ABSENT:
            siblings = (old for old in gone if old[:-1] == address[:-1] and old[-1] != ANY_LIST)
            instead_of = next((old for old in siblings if lookup(data, old, index) is not ABSENT), None)
        assign(data, address, deepcopy(value), instead_of, index, self.short_key)

    def edited(self, changes: Mapping[str, Any], moved: tuple[str, ...] = ()) -> bytes | None:
        data = self.changed_data(changes, moved)
        text = rewrite(self.saved.text, data, self.file, self.is_json5)
        is_empty = not data and not blocks.without_comment_header(text).strip("{} \t\r\n")
        return None if is_empty else self.saved.encode(text)


def user_data(file: str, data: bytes, owned: list[str]) -> dict[str, Any] | None:
    """A structured file's data without our entries. None if it has nothing else."""
    rest = _Entries(file, data).changed_data(dict.fromkeys(owned, ABSENT))
    return rest if rest or not owned else None
