"""What the plainest uses of `grep`, `awk`, `cut` and `sed` in a pipe make of a list of lines."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import Command, CommandOptions, is_known, names
from agnostic_ai.guards.shells.grep import from_basic, printed_lines
from agnostic_ai.guards.shells.output import KEEP_LINES

_GREP_FLAGS = names("e E F i v w x z")


def keeps_lines(command: Command) -> bool:
    """Whether the command hands on each line that it gets, in whatever order and with whatever ending."""
    if command.name == "tr":
        return command.arguments[:1] in (["\\n"], ["\\0"])
    return command.name in (*KEEP_LINES, "echo", "printf") or not command.name  # The redirect of a loop has no name.


def filtered(command: Command, lines: list[str]) -> list[str]:
    """There are no lines if the filter is too intricate to tell."""
    script = " ".join(command.arguments)
    if command.name in ("grep", "egrep"):
        return _matching(command, lines)
    if not is_known(script) or "[:" in script:  # Python has no classes such as `[:space:]`.
        return []
    try:
        if command.name == "sed" and (removal := re.fullmatch(r"s/([^/]+)//", script)):
            return [re.sub(from_basic(removal[1]), "", line, count=1) for line in lines]
        if command.name == "awk" and (program := re.fullmatch(r"(?:/([^/]+)/ ?)?\{ ?print \$([1-9]) ?\}", script)):
            picked = [line for line in lines if re.search(program[1] or "", line)]
            return _fields(picked, int(program[2]), None)
    except (ValueError, OverflowError, re.error):
        return []
    if command.name == "cut" and (start := re.fullmatch(r"-c ?([1-9])-", script)):
        return [line[int(start[1]) - 1 :] for line in lines]
    if command.name == "cut" and (field := re.fullmatch(r"-d ?(.) -f ?([1-9])", script)):
        return _fields(lines, int(field[2]), field[1])
    return []


def _fields(lines: list[str], number: int, separator: str | None) -> list[str]:
    return [word for line in lines for word in line.split(separator)[number - 1 : number]]


def _matching(grep: Command, lines: list[str]) -> list[str]:
    """There are no lines if the search reads a file, or prints anything but whole lines."""
    options = CommandOptions(grep.arguments, "e")
    if len([*options.values("e"), *options.operands]) != 1 or any(flag not in _GREP_FLAGS for flag, _ in options.flags):
        return []
    return printed_lines(grep, lines) or []
