"""What the plain uses of `grep`, `sed`, `awk`, `cut`, `head` and `tail` make of the lines that they read."""

from __future__ import annotations

import re
from collections.abc import Callable

from agnostic_ai.guards.command import Command, CommandOptions, is_known
from agnostic_ai.guards.effects import READER_VALUED
from agnostic_ai.guards.shells.awk import printed_fields
from agnostic_ai.guards.shells.grep import search_output
from agnostic_ai.guards.shells.lines import Line, joined, lines_of
from agnostic_ai.guards.shells.output import KEEP_LINES
from agnostic_ai.guards.shells.sed import edited_lines


def keeps_lines(command: Command) -> bool:
    """Whether the command hands on each line that it gets, in whatever order and with whatever ending."""
    if command.name == "tr":
        return command.arguments[:1] in (["\\n"], ["\\0"])
    return command.name in (*KEEP_LINES, "echo", "printf") or not command.name  # The redirect of a loop has no name.


def filtered(command: Command, lines: list[Line]) -> list[Line] | None:
    """What the command prints if it reads just these lines. None if it is too intricate to tell."""
    if command.name not in _FILTERS or not all(map(is_known, command.arguments)):
        return None
    try:
        return _FILTERS[command.name](command, lines)
    except (ValueError, OverflowError, re.error):
        return None


def filtered_text(command: Command, text: str) -> str | None:
    """The same as `filtered`, for a text whose characters need not be traced."""
    lines = filtered(command, lines_of(text))
    if lines is None:
        return None
    return "".join(f"{line.text}\n" for line in lines)


def _cat(command: Command, lines: list[Line]) -> list[Line]:
    if CommandOptions(command.arguments).flags:
        raise ValueError("a flag changes the lines")
    return lines


def _head_or_tail(command: Command, lines: list[Line]) -> list[Line]:
    arguments = [re.sub(r"^-(?=\d+$)", "-n", word) for word in command.arguments[:1]] + command.arguments[1:]
    flags = CommandOptions(arguments, READER_VALUED[command.name]).flags or [("n", "10")]
    if len(flags) > 1:
        raise ValueError("there are several flags")
    flag, count = flags[0]
    if flag in ("n", "lines"):
        return lines[_kept(command.name, count, len(lines))]
    if flag in ("c", "bytes"):
        text = joined(lines, "\n")
        kept = _kept(command.name, count, len(text.text))
        return text.part(kept.start, kept.stop).split("\n")
    raise ValueError("the flag is not known")


def _kept(program: str, count: str, total: int) -> slice:
    if program == "head":
        return slice(0, int(count))
    if count.startswith("+"):
        return slice(max(int(count) - 1, 0), total)
    return slice(max(total - abs(int(count)), 0), total)


def _cut(command: Command, lines: list[Line]) -> list[Line]:
    valued = READER_VALUED["cut"]
    options = CommandOptions(command.arguments, valued)
    if any(flag not in valued.split() for flag, _ in options.flags):
        raise ValueError("a flag is not known")
    if positions := options.last("b c"):
        return [joined(line.part(span.start, span.stop) for span in _spans(positions)) for line in lines]
    separator, spans = options.last("d delimiter") or "\t", _spans(options.last("f fields"))
    printed = []
    for line in lines:
        if separator in line.text:
            printed.append(joined((field for span in spans for field in line.split(separator)[span]), separator))
        else:
            printed.append(line)
    return printed


def _spans(positions: str) -> list[slice]:
    """A list such as `1,3-5,7-`, which must be in order."""
    spans: list[slice] = []
    for item in positions.split(","):
        first, dash, last = item.partition("-")
        if not dash:
            last = first
        start = int(first or 1) - 1
        if not item or start < 0 or (spans and (spans[-1].stop is None or start < spans[-1].stop)):
            raise ValueError("the positions are out of order")
        spans.append(slice(start, int(last) if last else None))
    return spans


def _tr(command: Command, lines: list[Line]) -> list[Line]:
    if len(command.arguments) != 2 or command.arguments[0] != "-d":
        raise ValueError("only a deletion is known")
    dropped = command.arguments[1].replace("\\r", "\r")
    if not set(dropped) <= set("\"' \r"):
        raise ValueError("only the deletion of quotes and blanks is known")
    for character in dropped:
        lines = [joined(line.split(character)) for line in lines]
    return lines


_FILTERS: dict[str, Callable[[Command, list[Line]], list[Line]]] = {
    **dict.fromkeys(("grep", "egrep", "fgrep", "rg"), search_output),
    **dict.fromkeys(("sed", "gsed"), edited_lines),
    **dict.fromkeys(("awk", "gawk", "mawk"), printed_fields),
    **dict.fromkeys(("head", "tail"), _head_or_tail),
    "cat": _cat,
    "cut": _cut,
    "tr": _tr,
}
