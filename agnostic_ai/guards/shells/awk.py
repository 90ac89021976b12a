"""What `awk` prints, if its program only picks lines and prints fields. Any other program raises ValueError."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.shells.grep import from_extended
from agnostic_ai.guards.shells.lines import Line, joined

_PROGRAM = r"""\s*(?:/(?P<pattern>[^/]+)/|\$1 ?== ?"(?P<word>\w+)")?\s*(?:\{\s*print\b(?P<items>[^{};]*);?\s*\})?\s*"""
_FIELD = r"\$(?:\d|NF)"
_ITEM = (
    rf' *(?:(?P<comma>,)|"(?P<text>[^"\\]*)"|(?P<field>{_FIELD})|length\((?P<measured>{_FIELD})\)'
    rf"|substr\((?P<whole>{_FIELD}), ?(?P<start>[1-9]\d*), ?(?P<length>\d+)\)) *"
)


def printed_fields(awk: Command, lines: list[Line]) -> list[Line]:
    options = CommandOptions(awk.arguments, "F")
    program, separator = re.fullmatch(_PROGRAM, options.first_operand), options.last("F").strip(" ")
    if not program or not program[0].strip() or len(separator) > 1 or any(flag != "F" for flag, _ in options.flags):
        raise ValueError("the program is not known")
    items = (program["items"] or "").strip() or "$0"
    if re.sub(_ITEM, "", items):
        raise ValueError("the program prints something that is not known")
    pattern = re.compile(from_extended(program["pattern"] or ""))
    printed = []
    for line in lines:
        fields = [line, *_fields(line, separator)]
        if pattern.search(line.text) and program["word"] in (None, _field(fields, "$1").text):
            printed.append(joined(_item(item, fields) for item in re.finditer(_ITEM, items)))
    return printed


def _fields(line: Line, separator: str) -> list[Line]:
    if separator:
        return line.split(separator)
    return [line.part(*word.span()) for word in re.finditer(r"[^ \t]+", line.text)]


def _field(fields: list[Line], name: str) -> Line:
    if name == "$NF":
        return fields[-1]
    return joined(fields[int(name[1:]) :][:1])


def _item(item: re.Match[str], fields: list[Line]) -> Line:
    if item["comma"]:
        return Line(" ")
    if item["field"]:
        return _field(fields, item["field"])
    if item["measured"]:
        return Line(str(len(_field(fields, item["measured"]).text)))
    if item["whole"]:
        start = int(item["start"]) - 1
        return _field(fields, item["whole"]).part(start, start + int(item["length"]))
    return Line(item["text"])
