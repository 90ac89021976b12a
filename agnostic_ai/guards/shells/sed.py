"""What `sed` prints, if its script only picks, drops and substitutes. Any other script raises ValueError."""

from __future__ import annotations

import re
import sys

from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.effects import filter_arguments
from agnostic_ai.guards.shells.grep import from_basic, from_extended
from agnostic_ai.guards.shells.lines import Line, joined

_FLAGS = ("n", "quiet", "E", "r", "regexp-extended", "e", "expression", "i", "in-place")
_STEP = (
    r"\s*(?:(?P<first>\d+|\$)(?:,(?P<last>\d+|\$))?|/(?P<address>(?:\\.|[^\\/])+)/)? ?(?P<negation>!?)"
    r"(?:(?P<verb>[pd])|s(?P<mark>[^\\\w\s])(?P<old>(?:\\.|(?!(?P=mark))[^\\\n])+)(?P=mark)"
    r"(?P<new>(?:\\.|(?!(?P=mark))[^\\\n])*)(?P=mark)(?P<flags>[gpI]*)) *(?:[;\n]\s*|$)"
)
_GNU_ONLY = r"\\[sSwWbB<>+?|]"  # The sed of macOS takes these for plain characters, so a mask with one fails there.


def edited_lines(sed: Command, lines: list[Line]) -> list[Line]:
    options = CommandOptions(filter_arguments(sed), "e expression")
    if any(flag not in _FLAGS for flag, _ in options.flags):
        raise ValueError("a flag is not known")
    script = "\n".join(options.values("e expression")) or options.first_operand
    if sed.name == "sed" and sys.platform == "darwin" and re.search(_GNU_ONLY, script):
        raise ValueError("this sed reads the pattern in another way")
    steps = _steps(script, options.has_exactly("E r regexp-extended"))
    printed = []
    for number, line in enumerate(lines, 1):
        printed += _run(steps, line, number, len(lines), options.has_exactly("n quiet"))
    return printed


def replacements(script: str) -> list[str]:
    """The texts that the script's substitutions put in. Unlike `edited_lines`, this passes over any other step."""
    return [step["new"] for step in re.finditer(_STEP, script) if step["new"]]


class _Step:
    def __init__(self, written: re.Match[str], is_extended: bool) -> None:
        self.written = written
        self.flags = written["flags"] or ""
        translate = from_extended if is_extended else from_basic
        self.address = re.compile(translate(written["address"] or ""))
        self.old = re.compile(translate(written["old"] or ""), re.IGNORECASE if "I" in self.flags else 0)

    def picks(self, line: Line, number: int, count: int) -> bool:
        first, last = self.written["first"], self.written["last"]
        if first:
            start, end = (int(bound.replace("$", str(count))) for bound in (first, last or first))
            is_picked = start <= number <= max(start, end)
        else:
            is_picked = self.address.search(line.text) is not None
        return is_picked != bool(self.written["negation"])

    def substituted(self, line: Line) -> Line | None:
        """None if the pattern is not in the line."""
        pieces: list[Line] = []
        position = 0
        for found in self.old.finditer(line.text):
            if pieces and found.end() == position:  # Unlike Python, sed takes no empty match right after another.
                continue
            pieces += [line.part(position, found.start()), *self._replacement(line, found)]
            position = found.end()
            if "g" not in self.flags:
                break
        if not pieces:
            return None
        return joined([*pieces, line.part(position)])

    def _replacement(self, line: Line, found: re.Match[str]) -> list[Line]:
        pieces = []
        for token in re.findall(r"\\.|.", self.written["new"]):
            if token == "&":
                pieces.append(line.part(*found.span()))
            elif re.fullmatch(r"\\\d", token) and int(token[1]) <= self.old.groups:
                pieces.append(line.part(*found.span(int(token[1]))))
            elif re.fullmatch(r"\\\w", token):
                raise ValueError("the replacement has an escape that is not known")
            else:
                pieces.append(Line(token[-1]))
        return pieces


def _steps(script: str, is_extended: bool) -> list[_Step]:
    steps, position = [], 0
    while position < len(script):
        written = re.compile(_STEP).match(script, position)
        if written is None or (written["mark"] == "|" and r"\|" in written["old"]):
            raise ValueError("the script has a step that is not known")
        steps.append(_Step(written, is_extended))
        position = written.end()
    return steps


def _run(steps: list[_Step], line: Line, number: int, count: int, is_quiet: bool) -> list[Line]:
    """What the script prints for one line."""
    printed: list[Line] = []
    for step in steps:
        if not step.picks(line, number, count):
            continue
        if step.written["verb"] == "d":
            return printed
        if step.written["verb"] == "p":
            printed.append(line)
        elif changed := step.substituted(line):
            line = changed
            if "p" in step.flags:
                printed.append(line)
    if not is_quiet:
        printed.append(line)
    return printed
