"""The sections of a handoff, however the model has marked them."""

from __future__ import annotations

import re

from agnostic_ai.memory.wording import one_line

GOAL, ACCEPTANCE, DONE, IN_PROGRESS = "Goal", "Acceptance", "Done", "In progress"
NEXT, DECISIONS, GOTCHAS, VERIFY = "Next steps", "Open decisions", "Gotchas", "Verify"
NOTES = "Notes"  # what stands under no heading
KNOWN = (GOAL, ACCEPTANCE, DONE, IN_PROGRESS, NEXT, DECISIONS, GOTCHAS, VERIFY)
_OTHER_NAMES = {
    GOAL: ("goals", "objective"),
    ACCEPTANCE: ("acceptance criteria",),
    DONE: ("completed", "done so far", "what was done", "what's done"),
    IN_PROGRESS: ("in flight", "in-progress"),
    NEXT: ("next", "next step", "next up", "todo", "to do", "remaining"),
    DECISIONS: ("open questions", "blocked", "blockers"),
    GOTCHAS: ("gotcha", "pitfalls"),
    VERIFY: ("verification", "how to verify"),
}
_NAMES = {spelling: name for name in KNOWN for spelling in (name.lower(), *_OTHER_NAMES.get(name, ()))}
_NO_HEADING = 7


def split_sections(body: str) -> dict[str, list[str]]:
    """Each section's items: a list entry, a paragraph or a line of code each. Empty sections are left out."""
    sections: dict[str, list[str]] = {}
    name, depth, fence, is_open = NOTES, _NO_HEADING, "", False
    for line in map(str.strip, body.split("\n")):
        if line.startswith(fence or ("```", "~~~")):
            fence, is_open = "" if fence else line[: len(line) - len(line.lstrip(line[0]))], False
            continue
        if not fence:
            level = len(line) - len(line.lstrip("#"))
            is_heading = level > 0 and line[level : level + 1] == " "
            label, _, rest = line.partition(":")
            title = label.strip("#*_ ")
            # `Goal:` and `**Goal**` count too, in a text that has no headings.
            is_label = is_heading or (depth == _NO_HEADING and not line.startswith("* "))
            if is_label and (known := _NAMES.get(_undecorated(title) if is_heading else title.lower())):
                name, depth = known, level or _NO_HEADING
                line, is_open = rest.removeprefix("**").strip(), False
            elif is_heading:
                if level == 1 and not sections:  # the document's title
                    line = ""
                elif level <= depth:
                    name, depth, line = line.strip("# "), level, ""
                line, is_open = line.strip("# "), False
        marker = None if fence else re.match(r"(?:[-*+]|\d{1,3}[.)])(?:\s+|$)", line)
        if text := line[marker.end() :] if marker else line:
            items = sections.setdefault(name, [])
            if is_open and not marker and name != VERIFY:
                items[-1] += f" {text}"
            else:
                items.append(text)
        is_open = bool(text) and not fence
    return sections


def _undecorated(heading: str) -> str:
    """`2. Next steps (in order)` and `Open decisions / questions` without their numbers, emoji and asides."""
    words = re.sub(r"^[\W\d_]+", "", heading.lower())
    return re.sub(r"[\W_]+$", "", re.split(r" *[(/&]| and | [-\u2013\u2014] ", words, maxsplit=1)[0])


def in_one_line(items: list[str], limit: int) -> str:
    """As many items as fit, and how many do not."""
    kept = [one_line(item, limit) for item in items[:1]]
    for item in items[1:]:
        if sum(map(len, kept)) + len(item) + 2 * len(kept) > limit:
            return f"{'; '.join(kept)} (+{len(items) - len(kept)} more)"
        kept.append(item)
    return "; ".join(kept)
