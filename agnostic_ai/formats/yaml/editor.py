"""A harness's own YAML config. An edit splices the text, so all that it does not touch stays byte for byte."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from agnostic_ai.formats.align import align, same, same_container
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.formats.yaml.writer import dump_yaml, flow

Splice = tuple[int, int, str]  # start, end, and what goes there


class Node(NamedTuple):
    start: int
    end: int  # of its last character, not of the comments that follow
    is_flow: bool = False
    children: tuple[Child, ...] = ()


class Child(NamedTuple):
    start: int  # of the key, or of the dash
    key: str | None
    lead_end: int  # after the colon or the dash
    node: Node


def parse(text: str, file: str) -> Any:
    value = parse_yaml(text, file).value
    return {} if value is None else value


def rewrite(text: str, new: dict[str, Any], file: str) -> str:
    """The text, changed as little as possible to hold `new`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    plain = text.replace("\r\n", "\n")
    has_end = not plain or plain.endswith("\n")
    plain += "" if has_end else "\n"
    old, root = parse(plain, file), _root(plain)
    if root is None or not old:
        rest = plain[: root.start] + plain[root.end :].removeprefix("\n") if root and root.is_flow else plain
        return (rest + (dump_yaml(new) if new else "")).replace("\n", newline)
    result, position = "", 0
    for start, end, content in sorted(_Editor(plain).splices(root, old, new), key=lambda splice: splice[:2]):
        result += plain[position:start] + content
        position = end
    result += plain[position:]
    if not has_end and same(parse(result.removesuffix("\n"), file), new):
        result = result.removesuffix("\n")
    return result.replace("\n", newline)


def _root(text: str) -> Node | None:
    # The C parser's positions are not always in characters. The Python parser's are, but it refuses tabs as spaces.
    spaced = re.sub(r"(?m)(?<=\S)[ \t]+|^[ \t]+(?=#|$)", lambda gap: " " * len(gap[0]), text)
    events = yaml.parse(spaced, yaml.SafeLoader)
    first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
    return _node(text, first, events) if first else None


def _node(text: str, event: Any, events: Iterator[Any]) -> Node:
    start = event.start_mark.index
    if not isinstance(event, yaml.CollectionStartEvent):
        return Node(start, start + len(text[start : event.end_mark.index].rstrip()))
    children: list[Child] = []
    for inner in events:
        end = inner.end_mark.index
        if isinstance(inner, yaml.CollectionEndEvent):
            break
        node = _node(text, inner, events)
        if isinstance(event, yaml.MappingStartEvent):
            value = _node(text, next(events), events)
            children.append(Child(node.start, inner.value.strip(), text.find(":", node.end) + 1, value))
        elif event.flow_style:
            children.append(Child(node.start, None, node.start, node))
        else:
            after = children[-1].node.end if children else start
            dash = None if text[after] == "-" else re.compile(r"(?m)^ *(-)(?=\s)").search(text, after)
            position = dash.start(1) if dash else start
            children.append(Child(position, None, position + 1, node))
    return Node(start, end if event.flow_style else children[-1].node.end, bool(event.flow_style), tuple(children))


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text

    def splices(self, node: Node, old: Any, new: Any) -> Iterator[Splice]:
        """For a container that has children."""
        staying: dict[int, Any] = {}  # a child's index, and its key or position in `new`
        if isinstance(new, dict):
            last = {child.key: index for index, child in enumerate(node.children)}  # of a repeated key, the last counts
            staying = {last[key]: key for key in new if key in last}
            gone = [i for i, child in enumerate(node.children) if child.key in old and child.key not in new]
            # What a merge key brings in is overridden only where it changes.
            added = {k: v for k, v in new.items() if k not in last and not (k in old and same(old[k], v))}
            insertions: list[tuple[int, Any]] = [(len(node.children), added)] if added else []
        else:
            staying = dict(align(old, new))
            gone = [index for index in range(len(old)) if index not in staying]
            insertions = [
                (min((i for i, later in staying.items() if later > position), default=len(old)), [item])
                for position, item in enumerate(new)
                if position not in staying.values()
            ]
        for index, key in staying.items():
            yield from self.changed(node, node.children[index], old[key if isinstance(new, dict) else index], new[key])
        yield from (self.in_flow if node.is_flow else self.in_block)(node, gone, insertions)

    def changed(self, parent: Node, child: Child, old: Any, new: Any) -> Iterator[Splice]:
        node = child.node
        if same(old, new):
            return
        if same_container(old, new) and node.children and (new or node.is_flow) and not self.loses_dash(node, new):
            yield from self.splices(node, old, new)
        elif parent.is_flow:
            yield node.start, node.end, _unbracketed([new])
        elif isinstance(new, dict | list) and new:
            yield child.lead_end, max(child.lead_end, node.end), ""
            yield self.line_end(node.end), self.line_end(node.end), _block(new, self.column(child.start) + 2)
        else:
            yield child.lead_end, max(child.lead_end, node.end), f" {flow(new)}"

    def loses_dash(self, node: Node, new: Any) -> bool:
        """Whether a child may go that shares its line with an outer list's dash."""
        first = node.children[0]
        is_on_dash = self.text[first.start - self.column(first.start) : first.start].strip()
        return bool(is_on_dash and not node.is_flow and (first.key is None or first.key not in new))

    def in_block(self, node: Node, gone: list[int], insertions: list[tuple[int, Any]]) -> Iterator[Splice]:
        children, column = node.children, self.column(node.children[0].start)
        for index in gone:
            yield children[index].start - column, self.line_end(children[index].node.end), ""
        for index, value in insertions:
            position = self.line_end(children[index - 1].node.end) if index else children[0].start - column
            yield position, position, _block(value, column)

    def in_flow(self, node: Node, gone: list[int], insertions: list[tuple[int, Any]]) -> Iterator[Splice]:
        children = node.children
        kept = [index for index in range(len(children)) if index not in gone]
        if not kept:
            yield node.start + 1, node.end - 1, ", ".join(_unbracketed(value) for _, value in insertions)
            return
        for index in gone:  # each takes one comma along
            if index < kept[0]:
                yield children[index].start, children[index + 1].start, ""
            else:
                yield children[index - 1].node.end, children[index].node.end, ""
        for index, value in insertions:
            if index < len(children):
                yield children[index].start, children[index].start, f"{_unbracketed(value)}, "
            else:
                yield children[kept[-1]].node.end, children[kept[-1]].node.end, f", {_unbracketed(value)}"

    def column(self, position: int) -> int:
        return position - self.text.rfind("\n", 0, position) - 1

    def line_end(self, position: int) -> int:
        return self.text.index("\n", position) + 1


def _unbracketed(container: Any) -> str:
    """Its children as they stand between brackets, where only a simple word can do without quotes."""
    if isinstance(container, list) and all(
        isinstance(item, str) and re.fullmatch(r"[\w./-]+", item) for item in container
    ):
        return ", ".join(map(flow, container))
    return flow(container)[1:-1]


def _block(value: Any, column: int) -> str:
    lines = dump_yaml({"key": value}).split("\n")[1:-1]
    return "".join(" " * column + line.removeprefix("  ") + "\n" for line in lines)
