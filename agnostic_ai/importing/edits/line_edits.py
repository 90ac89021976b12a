"""Carries an edit of a generated text back to the bodies that it was made from."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.native.generated_text import RULES_HEADING

_SCAFFOLD = rf"\s*|<!--.*{GENERATED}.*-->"


class Untraceable(Exception):
    """The edit changed a line that no body holds. The text is that line."""


class _Line(NamedTuple):
    body: int
    text: str


def carried_back(before: str, after: str, bodies: list[str], target: str = "") -> tuple[list[str], str]:
    """The bodies with the edit made, and the text that was added where there is no body, such as at the very end."""
    old, new = before.split("\n"), after.split("\n")
    source = [_Line(index, text) for index, body in enumerate(bodies) for text in body.split("\n")]
    origins = _origins(old, source, target)
    written: list[list[str]] = [[line.text] for line in source]  # what stands in place of each source line
    untraced = {n: source[n] for n in set(range(len(source))) - set(origins.values())}
    loose: list[str] = []
    for action, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if action == "equal":
            continue
        added, traced = new[new_start:new_end], [origins[n] for n in range(start, end) if n in origins]
        lost = [old[n] for n in range(start, end) if n not in origins and not re.fullmatch(_SCAFFOLD, old[n])]
        if lost and (any(map(str.strip, added)) or not any(source[n].text.strip() for n in traced)):
            if _is_there(added, list(untraced.values())):  # the same edit came from another output
                continue
            raise Untraceable(lost[0])
        for position in traced:
            written[position] = []
        anchor = traced[0] if traced else origins.get(start - 1)
        above = next((n for n in reversed(range(start)) if old[n].strip()), -1)
        if anchor is None and end not in origins and above in origins:  # after the last line of a body
            anchor, added = origins[above], [*old[above + 1 : start], *added]
        if not any(map(str.strip, added)) and anchor is None:
            continue
        if anchor is None and end in origins and old[start - 1 : start] != [RULES_HEADING]:
            written[origins[end]][:0] = added
        elif anchor is None:
            loose += added
        elif traced or not _is_there(added, [untraced[n] for n in untraced if abs(n - anchor) <= len(added) + 2]):
            written[anchor] += _at_source_depth(added, old, origins, source, source[anchor].body)
    edited: list[list[str]] = [[] for _ in bodies]
    for line, texts in zip(source, written, strict=True):
        edited[line.body] += texts
    return ["\n".join(lines).strip("\n") for lines in edited], "\n".join(loose).strip("\n")


def _plain(line: str) -> str:
    return re.sub(r"^#{1,6}\s", "# ", line.rstrip())


def _origins(old: list[str], source: list[_Line], target: str) -> dict[int, int]:
    """For each generated line, the position of the source line that it came from."""
    shown, is_hidden = [], False
    for position, line in enumerate(source):
        if fence := re.match(r"::targets?\s(.*)", line.text):
            is_hidden = bool(target) and target not in fence[1].replace(",", " ").split()
        elif line.text.rstrip() == "::end":
            is_hidden = False
        elif not is_hidden:
            shown.append(position)
    matcher = SequenceMatcher(None, [*map(_plain, old)], [_plain(source[n].text) for n in shown], autojunk=False)
    origins: dict[int, int] = {}
    for action, start, end, first, last in matcher.get_opcodes():
        if action == "equal":
            origins |= dict(zip(range(start, end), shown[first:last], strict=True))
        for position in shown[first:last] if action == "replace" else ():
            pieces = re.split(r"\{\{\$[^{}]*\}\}", source[position].text)
            filled = ".+".join(map(re.escape, pieces))
            fits = (n for n in range(start, end) if len(pieces) > 1 and re.fullmatch(filled, old[n]))
            origins |= dict.fromkeys([n for n in fits if n not in origins][:1], position)
    return origins


def _is_there(added: list[str], source: list[_Line]) -> bool:
    wanted = {_plain(line) for line in added if line.strip()}
    return bool(wanted) and wanted <= {_plain(line.text) for line in source}


def _at_source_depth(
    added: list[str], old: list[str], origins: dict[int, int], source: list[_Line], body: int
) -> list[str]:
    """Sync pushes an inlined rule's headings down, so new ones come up by as much."""

    def depth(line: str) -> int:
        return len(found[1]) if (found := re.match(r"(#{1,6})\s", line)) else 0

    shifts = (depth(old[n]) - depth(source[at].text) for n, at in origins.items() if source[at].body == body)
    shift = max(shifts, default=0)
    flags = outside_code(added)
    return [line[shift:] if ok and depth(line) > shift else line for line, ok in zip(added, flags, strict=True)]
