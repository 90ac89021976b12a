"""Names one entry in parsed JSON, TOML or YAML.

An address is a list of steps. A string is a key. A mapping picks an item of a list: `{"=": value}` the item equal to
the value, any other mapping an item with those fields (null for a field that it lacks).
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final

Step = str | dict[str, Any]
Address = Sequence[Step]

ABSENT: Final[Any] = type("Absent", (), {"__repr__": lambda self: "ABSENT"})()


# As a last step, this names the list itself, which must exist. Its value reads as `[]`, whatever it holds.
ANY_LIST: Final[Step] = {"*": None}
_CANONICAL = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":"), default=str)

# A lone string is always short for a list of one. Some files also let it stand for a mapping: for a top-level key,
# this function gives the key that such a string stands under.
ShortKey = Callable[[str], str | None]


class WrongShape(Exception):
    """The file holds a scalar, or the other kind of container, where an entry must go."""


class Index:
    """Lets many look-ups share one scan of a list. It stays valid while only `assign`, given it, changes the data."""

    def __init__(self) -> None:
        # A key is the id of a list and some field names. Its value holds the list, which keeps that id in use, the
        # number of items indexed so far, and their positions by field values.
        self.tables: dict[tuple[Any, ...], tuple[list[Any], int, dict[tuple[str, ...], list[int]]]] = {}

    def candidates(self, items: list[Any], step: dict[str, Any]) -> list[int]:
        """Every position that the step may pick."""
        _, done, positions = self.tables.get((id(items), *step), (items, 0, {}))
        for position, item in enumerate(items[done:], done):
            fields = {}
            if "=" in step:
                fields = {"=": item}
            elif isinstance(item, dict):
                fields = item
            positions.setdefault(_texts(map(fields.get, step)), []).append(position)
        self.tables[id(items), *step] = items, len(items), positions
        return positions.get(_texts(step.values()), [])

    def clear(self) -> None:
        self.tables.clear()


def _texts(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(value if isinstance(value, str) else "" for value in values)


def member(value: Any) -> Step:
    return {"=": value}


def canonical(value: Any) -> str:
    """Equal for equal data. Unlike `==`, it tells `true` from `1`."""
    return _CANONICAL.encode(value)


def describe(address: Address) -> str:
    text = ""
    for step in address:
        if isinstance(step, str) and text:
            text += f".{step}"
        elif isinstance(step, str):
            text = step
        else:
            text += f"[{', '.join(str(value) for value in step.values() if value is not None)}]"
    return text


def lookup(data: Any, address: Address, index: Index | None = None, short_key: ShortKey | None = None) -> Any:
    if address[-1] == ANY_LIST:
        if isinstance(lookup(data, address[:-1]), list):
            return []
        return ABSENT
    for trail in _trails(data, address, index):
        container, key = trail[-1]
        return container[key]
    if len(address) > 1:
        parent = lookup(data, address[:-1], index, short_key)
        if isinstance(parent, str):
            return lookup(_long_form(parent, address[0], address[-1], short_key), address[-1:])
    return ABSENT


def assign(
    data: Any,
    address: Address,
    value: Any,
    instead_of: Address | None = None,
    index: Index | None = None,
    short_key: ShortKey | None = None,
) -> None:
    """Set the entry where it is (or where `instead_of` is), else append it, making containers on the way."""
    if address[-1] == ANY_LIST:
        if lookup(data, address) is ABSENT:
            assign(data, address[:-1], [])
        return
    for trail in _trails(data, instead_of or address, index):
        container, key = trail[-1]
        container[key] = value
        if index:
            index.clear()
        return
    _append(data, address, value, index, short_key)


def _append(data: Any, address: Address, value: Any, index: Index | None, short_key: ShortKey | None) -> None:
    for depth, step in enumerate(address):
        _require_shape(data, step, address[:depth])
        is_last = depth == len(address) - 1
        if isinstance(step, dict):
            position = next(_keys(data, step, index), None)
            if position is None:
                position = len(data)
                fields = {name: field for name, field in step.items() if field is not None}
                data.append(value if is_last else fields)
            data = data[position]
            continue
        old = data.get(step)
        if is_last:
            data[step] = value
        elif old is None:
            data[step] = _container_for(address[depth + 1])
        elif isinstance(old, str):
            data[step] = _long_form(old, address[0], address[depth + 1], short_key)
        data = data[step]
        # A string may be a field that picks a list item, so the index is stale once one changes.
        if index and (isinstance(old, str) or isinstance(data, str)):
            index.clear()


def _container_for(step: Step) -> Any:
    if isinstance(step, str):
        return {}
    return []


def discard(data: Any, address: Address) -> None:
    """Remove the entry, and each container that holds nothing else."""
    if address[-1] == ANY_LIST:
        if lookup(data, address[:-1]) == []:
            discard(data, address[:-1])
        return
    trail = next(_trails(data, address), [])
    for depth in reversed(range(len(trail))):
        container, key = trail[depth]
        del container[key]
        picked_by = address[depth - 1] if depth else ""
        if container and not (isinstance(picked_by, dict) and container.keys() <= picked_by.keys()):
            return


def _long_form(text: str, top: Step, step: Step, short_key: ShortKey | None) -> Any:
    """The container that a lone string is short for, where `step` must go into it; else the string."""
    if isinstance(step, dict):
        if "=" in step:
            return [text]
    elif short_key and isinstance(top, str) and (key := short_key(top)):
        return {key: text}
    return text


def _require_shape(data: Any, step: Step, place: Address) -> None:
    if isinstance(step, str) and not isinstance(data, dict):
        raise WrongShape(f"`{describe(place)}` is not a mapping")
    if isinstance(step, dict) and not isinstance(data, list):
        raise WrongShape(f"`{describe(place)}` is not a list")


def _trails(data: Any, address: Address, index: Index | None = None) -> Iterator[list[tuple[Any, Any]]]:
    """Each way to the entry, as the container and key of every step."""
    if not address:
        yield []
        return
    for key in _keys(data, address[0], index):
        for rest in _trails(data[key], address[1:], index):
            yield [(data, key), *rest]


def _keys(data: Any, step: Step, index: Index | None) -> Iterator[Any]:
    if isinstance(step, str):
        if isinstance(data, dict) and step in data:
            yield step
    elif isinstance(data, list):
        positions = index.candidates(data, step) if index else range(len(data))
        yield from (position for position in positions if _picks(step, data[position]))


def _picks(step: dict[str, Any], item: Any) -> bool:
    if "=" in step:
        return bool(item == step["="])
    return isinstance(item, dict) and all((item.get(name) or None) == field for name, field in step.items())
