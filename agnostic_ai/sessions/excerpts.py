"""Shortens text for a model to read. Text is redacted before it is cut, since half a secret looks like none."""

from __future__ import annotations

import re
from functools import lru_cache

from agnostic_ai.base.secrets import redact
from agnostic_ai.memory.wording import visible
from agnostic_ai.sessions.steps import Command

MARGIN = 2000  # This much text beyond a cut is redacted with the part that is kept.
LINE_BYTES = 300
SEARCHED_OUTPUT = 100_000
_COLOURS = r"\x1b\[[0-9;?]*[A-Za-z]"
# The first pattern finds a line that states a failure, and the second one that may bear on it.
_VERDICT = (
    r"^\s*(?:FAIL(?:ED)?\b|E {2,}|--- FAIL|panic:|fatal:|error(?:\[\w+\])?:|ERROR\b|not ok |[✗✘×●] )"  # noqa: RUF001
    r"|\w(?:Error|Exception):|\berror(?: TS\d+| CS\d+)?: |\b[1-9]\d* (?:failed|failing)\b|panicked at"
)
_CLUES = ("error", "fail", "exception", "expected", "received", "assert", "denied", "not found", "cannot", "no such")
_ONLY_READS = r"(?:cd \S+ *(?:&&|;) *)?(?:cat|grep|rg|sed|head|tail|git|gh|find|ls|awk|nl|echo|agnostic-ai)\b"


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


@lru_cache(maxsize=512)
def cleaned(text: str) -> str:
    if "\x1b" in text:
        text = re.sub(_COLOURS, "", text)
    if not text.replace("\n", "").isprintable() or not text.isascii():
        text = visible(text).encode(errors="replace").decode()
    return redact(text).strip()


def excerpt(text: str, room: int) -> str:
    """The text in at most `room` bytes. A cut takes the middle, since conditions and verdicts come last."""
    reach = (room // MARGIN + 2) * MARGIN
    length = len(text)
    if length > 2 * reach and "PRIVATE KEY" not in text:
        text = f"{text[:reach]}\n{text[-reach:]}"
    data = cleaned(text).encode()
    if len(data) <= room:
        return data.decode()
    gap = f" [… {max(length - room, 1):,} or so characters left out …] " if room >= 300 else " … "
    kept = max(0, room - size_of(gap))
    start = data[: kept * 3 // 5].decode(errors="ignore")
    end = data[len(data) - kept * 2 // 5 :].decode(errors="ignore")
    return re.sub(r"\s+\S{0,20}$", "", start) + gap + re.sub(r"^\S{0,20}\s+", "", end)


def line_excerpt(text: str, room: int) -> str:
    return " ".join(excerpt(text, room).split())


def telling_part(output: str, room: int) -> str:
    """The lines of a command's output that say most about its failure, in their order."""
    if len(output) <= room and size_of(cleaned(output)) <= room:
        return cleaned(output)
    if "PRIVATE KEY" in output:
        output = redact(output)
    if len(output) > 2 * SEARCHED_OUTPUT:
        output = f"{output[:SEARCHED_OUTPUT]}\n{output[-SEARCHED_OUTPUT:]}"
    lines = [line for line in re.sub(_COLOURS, "", output).splitlines() if line.strip()]
    kept: dict[int, str] = {}
    for index in _by_importance(lines):
        if room < 40:
            break
        indent = " " * min(8, len(lines[index]) - len(lines[index].lstrip()))
        line = indent + excerpt(lines[index], min(LINE_BYTES, room - 16))
        if line not in kept.values():
            kept[index] = line
            room -= size_of(line) + len("\n…\n".encode())
    shown = []
    for index in sorted(kept):
        if index and index - 1 not in kept:
            shown.append("…")
        shown.append(kept[index])
    return "\n".join(shown)


def has_failed(command: Command) -> bool:
    """A pipe, as in `pytest | tail`, hides the exit status, so then the output must tell."""
    if command.result is None:
        return False
    if command.result.has_failed:
        return True
    if not _may_hide_status(command):
        return False
    return any(_is_verdict(line) for line in command.result.output[-3000:].splitlines())


def outcome(command: Command) -> str:
    result = command.result
    if result is None:
        return "no result"
    if result.ending:
        return result.ending
    if result.status is None:
        return "failed" if has_failed(command) else "ran"
    if result.status == 0 and has_failed(command):
        return "exit 0, but its output shows a failure"
    if result.status == 0 and not result.has_output and _may_hide_status(command):
        return "exit 0, which may hide a failure"
    return f"exit {result.status}"


def _may_hide_status(command: Command) -> bool:
    return bool(re.search(r"[|;]", command.text)) and not re.match(_ONLY_READS, command.text)


def _by_importance(lines: list[str]) -> list[int]:
    """The first and last verdicts, the end of the output, the lines around those verdicts, and then the rest."""
    verdicts = [index for index, line in enumerate(lines) if _is_verdict(line)]
    main = verdicts[:3] + verdicts[:-4:-1]
    backwards = range(len(lines) - 1, -1, -1)
    around = [index + step for step in (1, -1, 2, -2, 3) for index in main if 0 <= index + step < len(lines)]
    clues = [index for index, line in enumerate(lines) if _has_clue(line)]
    order = [*main, *backwards[:2], *around, *verdicts[:20], *clues[:10], *backwards[:60]]
    return list(dict.fromkeys(order))


def _has_clue(line: str) -> bool:
    lower = line[:LINE_BYTES].lower()
    return any(clue in lower for clue in _CLUES)


def _is_verdict(line: str) -> bool:
    return bool(re.search(_VERDICT, line[:LINE_BYTES]))
