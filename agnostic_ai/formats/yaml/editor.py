"""A harness's own YAML config. An edit splices the text, so all that it does not touch stays byte for byte."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from agnostic_ai.formats.align import align, same, same_container
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.formats.yaml.writer import dump_yaml, flow

Splice = tuple[int, int, str]  # The text takes the place of what lies between the two offsets.


class Node(NamedTuple):
    start: int
    end: int  # A node ends before the comments that follow it.
    is_flow: bool = False
    children: tuple[Child, ...] = ()


class Child(NamedTuple):
    start: int  # A child starts at its key or its dash.
    key: str | None
    lead_end: int  # This offset is just after the colon or the dash.
    node: Node


def parse(text: str, file: str) -> Any:
    value = parse_yaml(text, file).value
    if value is None:
        return {}
    return value


def rewrite(text: str, new: dict[str, Any], file: str) -> str:
    """The text, changed as little as possible to hold `new`."""
    if "\r\n" in text:
        return _edited(text.replace("\r\n", "\n"), new, file).replace("\n", "\r\n")
    return _edited(text, new, file)


def _edited(text: str, new: dict[str, Any], file: str) -> str:
    has_end = not text or text.endswith("\n")
    if not has_end:
        text += "\n"
    old, root = parse(text, file), _root(text)
    if root is None or not old:
        return _filled(text, root, new)
    result, position = "", 0
    for start, end, content in sorted(_Editor(text).splices(root, old, new), key=lambda splice: splice[:2]):
        result += text[position:start] + content
        position = end
    result += text[position:]
    if not has_end and same(parse(result.removesuffix("\n"), file), new):
        result = result.removesuffix("\n")
    return result


def _filled(text: str, root: Node | None, new: dict[str, Any]) -> str:
    """A file that holds no data keeps its comments, and loses an empty `{}`."""
    if root and root.is_flow:
        text = text[: root.start] + text[root.end :].removeprefix("\n")
    if new:
        text += dump_yaml(new)
    return text


def _root(text: str) -> Node | None:
    # The C parser's positions are not always in characters. The Python parser's are, but it refuses tabs as spaces.
    spaced = re.sub(r"(?m)(?<=\S)[ \t]+|^[ \t]+(?=#|$)", lambda gap: " " * len(gap[0]), text)
    events = yaml.parse(spaced, yaml.SafeLoader)
    for event in events:
        if isinstance(event, yaml.NodeEvent):
            return _node(text, event, events)
    return None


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
            after = start
            if children:
                after = children[-1].node.end
            position = start
            if text[after] != "-" and (dash := re.compile(r"(?m)^ *(-)(?=\s)").search(text, after)):
                position = dash.start(1)
            children.append(Child(position, None, position + 1, node))
    if not event.flow_style:
        end = children[-1].node.end
    return Node(start, end, bool(event.flow_style), tuple(children))


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text

    def splices(self, node: Node, old: Any, new: Any) -> Iterator[Splice]:
        """The changes to a container that has children."""
        if isinstance(new, dict):
            return self.mapping_splices(node, old, new)
        return self.list_splices(node, old, new)

    def mapping_splices(self, node: Node, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Splice]:
        last = {child.key: child for child in node.children}  # The last of a repeated key counts.
        added = {}
        for key, value in new.items():
            if key in last:
                yield from self.changed(node, last[key], old[key], value)
            elif key not in old or not same(old[key], value):
                added[key] = value  # What a merge key brings in is overridden only where it changes.
        gone = [index for index, child in enumerate(node.children) if child.key in old and child.key not in new]
        insertions = []
        if added:
            insertions.append((len(node.children), added))
        yield from self.removals_and_insertions(node, gone, insertions)

    def list_splices(self, node: Node, old: list[Any], new: list[Any]) -> Iterator[Splice]:
        staying = align(old, new)
        for index, position in staying.items():
            yield from self.changed(node, node.children[index], old[index], new[position])
        gone = [index for index in range(len(old)) if index not in staying]
        insertions = []
        for position, item in enumerate(new):
            if position not in staying.values():
                following = (index for index, later in staying.items() if later > position)
                insertions.append((min(following, default=len(old)), [item]))
        yield from self.removals_and_insertions(node, gone, insertions)

    def removals_and_insertions(
        self, node: Node, gone: list[int], insertions: list[tuple[int, Any]]
    ) -> Iterator[Splice]:
        """Each insertion is a container whose children go before the child at an index."""
        if node.is_flow:
            return self.in_flow(node, gone, insertions)
        return self.in_block(node, gone, insertions)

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
            position = children[0].start - column
            if index:
                position = self.line_end(children[index - 1].node.end)
            yield position, position, _block(value, column)

    def in_flow(self, node: Node, gone: list[int], insertions: list[tuple[int, Any]]) -> Iterator[Splice]:
        children = node.children
        kept = [index for index in range(len(children)) if index not in gone]
        if not kept:
            yield node.start + 1, node.end - 1, ", ".join(_unbracketed(value) for _, value in insertions)
            return
        for index in gone:  # Each removed child takes one comma along.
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
    """The container's children as they stand between brackets, where only a simple word can do without quotes."""
    if isinstance(container, list) and all(
        isinstance(item, str) and re.fullmatch(r"[\w./-]+", item) for item in container
    ):
        return ", ".join(map(flow, container))
    return flow(container)[1:-1]


def _block(value: Any, column: int) -> str:
    lines = dump_yaml({"key": value}).split("\n")[1:-1]
    return "".join(" " * column + line.removeprefix("  ") + "\n" for line in lines)
