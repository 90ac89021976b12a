"""Names one entry in parsed JSON, TOML or YAML.

An address is a list of steps. A string is a key. A mapping picks an item of a list: `{"=": value}` the item equal to
the value, any other mapping an item with those fields (null for a field that it lacks).
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

Step = str | dict[str, Any]
Address = Sequence[Step]

ABSENT: Final[Any] = type("Absent", (), {"__repr__": lambda self: "ABSENT"})()


# As a last step: the list itself, which must exist. Its value reads as `[]`, whatever it holds.
ANY_LIST: Final[Step] = {"*": None}
_CANONICAL = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":"), default=str)

# Top-level keys beneath which a lone string is short for a mapping, and the key that it stands under. A target adds
# its own. Anywhere, a lone string is short for a list of one.
SHORT_FORMS: dict[str, str] = {}


class WrongShape(Exception):
    """The file holds a scalar, or the other kind of container, where an entry must go."""


class Index:
    """Spares a run of look-ups a scan of the list each. Valid while only `assign` with it changes the data."""

    def __init__(self) -> None:
        # By list and field names: the list (which keeps its id in use), how much of it is indexed, and the positions.
        self.tables: dict[tuple[Any, ...], tuple[list[Any], int, dict[tuple[str, ...], list[int]]]] = {}

    def candidates(self, items: list[Any], step: dict[str, Any]) -> list[int]:
        """Every position that the step may pick."""
        _, done, positions = self.tables.get((id(items), *step), (items, 0, {}))
        for position, item in enumerate(items[done:], done):
            fields = {"=": item} if "=" in step else item if isinstance(item, dict) else {}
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
        if isinstance(step, str):
            text += f".{step}" if text else step
        else:
            text += f"[{', '.join(str(value) for value in step.values() if value is not None)}]"
    return text


def lookup(data: Any, address: Address, index: Index | None = None) -> Any:
    if address[-1] == ANY_LIST:
        return [] if isinstance(lookup(data, address[:-1]), list) else ABSENT
    for trail in _trails(data, address, index):
        container, key = trail[-1]
        return container[key]
    if len(address) > 1:
        parent = lookup(data, address[:-1], index)
        if isinstance(parent, str):
            return lookup(_long_form(parent, address[0], address[-1]), address[-1:])
    return ABSENT


def assign(
    data: Any, address: Address, value: Any, instead_of: Address | None = None, index: Index | None = None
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
    for depth, step in enumerate(address):
        if not _fits(step, data):
            expected = "a mapping" if isinstance(step, str) else "a list"
            raise WrongShape(f"`{describe(address[:depth])}` is not {expected}")
        is_last = depth == len(address) - 1
        child = value if is_last else {} if isinstance(address[depth + 1], str) else []
        if isinstance(step, str):
            if data.get(step) is None:
                data[step] = child
                if index and isinstance(child, str):  # it may be a field that picks the item
                    index.clear()
            elif isinstance(data[step], str):
                data[step] = value if is_last else _long_form(data[step], address[0], address[depth + 1])
                if index:
                    index.clear()
            data = data[step]
        elif (position := next(_keys(data, step, index), None)) is not None:
            data = data[position]
        else:
            data.append(child if is_last else {name: field for name, field in step.items() if field is not None})
            data = data[-1]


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


def _long_form(text: str, top: Step, step: Step) -> Any:
    """The container that a lone string is short for, where `step` must go into it; else the string."""
    if isinstance(step, dict):
        return [text] if "=" in step else text
    return {SHORT_FORMS[top]: text} if isinstance(top, str) and top in SHORT_FORMS else text


def _fits(step: Step, data: Any) -> bool:
    return isinstance(data, dict if isinstance(step, str) else list)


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
