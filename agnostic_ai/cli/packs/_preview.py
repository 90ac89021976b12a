"""Shows a pack before anything of it is written."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.cli._console import paint
from agnostic_ai.cli.packs._contents import PackItem
from agnostic_ai.model.spec import Project
from agnostic_ai.source.packs.content import Files
from agnostic_ai.source.packs.lock import Pin
from agnostic_ai.source.packs.published import LeftOut

SHOWN_HIDDEN = 20


class PackReview(NamedTuple):
    old: Pin | None
    pin: Pin
    files: Files
    pack: Project
    items: list[PackItem]
    left_out: list[LeftOut]
    licence: str
    tokens: int
    hidden: list[Problem]
    lifted: list[str]  # The old version had these limits, and this one does not.


def review_json(review: PackReview) -> dict[str, Any]:
    return review.pin._asdict() | {
        "changed": review.pin != review.old,
        "items": [item._asdict() for item in review.items],
        "left_out": [part._asdict() for part in review.left_out],
        "lifted": review.lifted,
        "licence": review.licence,
        "tokens": review.tokens,
        "hidden": [{"file": each.file, "line": each.line, "message": each.message} for each in review.hidden],
    }


def print_review(workspace: Workspace, review: PackReview, is_dry: bool) -> None:
    if review.pin == review.old:
        print(f"{review.pin.name} is up to date at {review.pin.revision}.")
        return
    _print_heading(review, is_dry)
    print(printable(f"Licence: {review.licence or 'none is stated'}"))
    beside = ""
    if any(item.kind in ("hooks", "mcps") and item.does for item in review.items):
        beside = ", beside what its hooks print and its servers offer"
    print(f"Each session gains about {review.tokens:,} tokens{beside}.")
    whom = "in all your projects" if workspace.is_global else "for everyone who works on this project"
    _print_list(f"It runs or allows the following, {whom}:", [_line(review, i) for i in review.items if i.does])
    _print_list("These limits are gone or changed:", review.lifted)
    _print_list("Left out:", [f"{part}: {why}" for part, why in review.left_out])
    hidden = list(map(str, review.hidden[:SHOWN_HIDDEN]))
    if len(review.hidden) > SHOWN_HIDDEN:
        hidden.append(f"and {len(review.hidden) - SHOWN_HIDDEN} more lines, which --json lists")
    _print_list("Hidden characters:", hidden)


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return ascii(text)[1:-1]


def _print_heading(review: PackReview, is_dry: bool) -> None:
    old, pin = review.old, review.pin
    if old is None:
        counts = Counter(item.kind for item in review.items)
        brings = ", ".join(f"{kind} {number}" for kind, number in counts.items())
        print(f"{'Would add' if is_dry else 'Adding'} {pin.name} at {pin.revision} ({brings or 'nothing new'}).")
        return
    print(f"{'Would update' if is_dry else 'Updating'} {pin.name} from {old.revision} to {pin.revision}.")
    for item in review.items:
        if item.change != "unchanged" and not item.does:
            print(printable(f"  {item.change} {item.kind}/{item.name}"))


def _line(review: PackReview, item: PackItem) -> str:
    line = f"{item.kind}/{item.name}: {item.does}"
    if review.old:
        return f"{item.change} {line}"
    return line


def _print_list(heading: str, lines: list[str]) -> None:
    if lines:
        print(paint(heading, "yellow"))
    for line in lines:
        print(printable(f"  {line}"))
