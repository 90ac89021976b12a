"""`MEMORY.md`: one `- [Title](slug.md): hook` line a fact. Any other line is the user's, and stays."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.files import locked
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line

INDEX = "MEMORY.md"
MAX_LINES, MAX_CHARACTERS = 100, 9_000  # The characters fit the smallest room that a start hook has.
CONFLICT_MARK = r"(?:<{7}|>{7}|\|{7})(?: .*)?|={7}"
_POINTER = r"\s*[-*+] +\[((?:\\.|[^\\])*?)\]\((<[^>]*>|[^)]*)\)\s*[:\u2014\u2013-]?\s*(.*)"


class Pointer(NamedTuple):
    line: int
    title: str
    target: str  # The path starts at the index's folder.
    hook: str

    @property
    def fact(self) -> str:
        """The name of the fact that it points to; empty for a page elsewhere or a URL."""
        if not self.target.endswith(".md") or re.search(r"[/\\:]", self.target):
            return ""
        return self.target.removesuffix(".md")


def parse_pointer(text: str, line: int = 0) -> Pointer | None:
    found = re.fullmatch(_POINTER, text)
    if not found:
        return None
    target = found[2].strip("<> ").partition("#")[0].removeprefix("./")
    if "%" in target:
        from urllib.parse import unquote

        target = unquote(target)
    return Pointer(line, re.sub(r"\\([\[\]\\])", r"\1", found[1]), target, found[3].strip())


def target_of(line: str) -> str | None:
    pointer = parse_pointer(line)
    if pointer is None:
        return None
    return pointer.target


def pointers(lines: list[str]) -> list[Pointer]:
    return [pointer for number, text in enumerate(lines, 1) if (pointer := parse_pointer(text, number))]


def has_conflict(lines: list[str]) -> bool:
    """A row of `=` alone may be the underline of a heading."""
    return any(line[:1] != "=" and re.fullmatch(CONFLICT_MARK, line) for line in lines)


def pointer_line(title: str, target: str, hook: str) -> str:
    label = re.sub(r"[\[\]\\]", r"\\\g<0>", one_line(title))
    return f"- [{label}]({_quoted(target)}): {one_line(hook)}".removesuffix(": ")


def with_target(line: str, target: str) -> str:
    """The pointer's line with another file. Its wording and the heading that it names stay."""
    found = re.fullmatch(_POINTER, line)
    if found is None:
        return line
    _, mark, heading = found[2].strip("<> ").partition("#")
    return line[: found.start(2)] + _quoted(target) + mark + heading.replace(" ", "%20") + line[found.end(2) :]


def _quoted(target: str) -> str:
    return re.sub(r"[ %#()<>]", lambda found: f"%{ord(found[0]):02X}", target)


def is_outdated(hook: str, current: str) -> bool:
    """Whether a line is the fact's text but for a word that was replaced. One in other words is the user's own."""
    old, new = (re.findall(r"\w+", text.lower()) for text in (hook, current))
    replaced = sum(one != other for one, other in zip(old, new, strict=False))
    return len(old) == len(new) and not hook.endswith("…") and 0 < replaced <= len(old) // 3


def size_of(lines: list[str]) -> tuple[int, int]:
    """In lines that are not blank, and in characters."""
    return sum(1 for line in lines if line.strip()), sum(len(line) + 1 for line in lines)


def over_budget(lines: list[str]) -> str:
    """By how much the index is too long; empty if it is not."""
    used, size = size_of(lines)
    if used <= MAX_LINES and size <= MAX_CHARACTERS:
        return ""
    return f"{used} lines and {size:,} characters, over the budget of {MAX_LINES} and {MAX_CHARACTERS:,}"


def read_index(stores: Stores, scope: str) -> list[str]:
    text = stores.read(scope, stores.folder_of(scope) / INDEX)
    if not text:
        return []
    return text.removesuffix("\n").split("\n")


@contextmanager
def editing(stores: Stores, scope: str) -> Iterator[list[str]]:
    """Lock a store and give its index's lines, which are saved if they change. Not re-entrant."""
    folder = stores.writable(scope)
    with locked(folder):
        lines = read_index(stores, scope)
        # This write is refused, before the caller saves a fact that could get no line.
        if not stores.allows(scope, folder / INDEX):
            stores.write(scope, folder / INDEX, "")
        before = list(lines)
        yield lines
        if lines != before:
            save(stores, scope, lines)


def save(stores: Stores, scope: str, lines: list[str]) -> Path | None:
    """Any line may have been written by hand, so the index is backed up if it loses one. Returns that copy."""
    path = stores.folder_of(scope) / INDEX
    before = read_index(stores, scope)
    if lines == before:
        return None
    copy = None
    if set(before) - set(lines):
        copy = stores.keep_copy(scope, path)
    stores.write(scope, path, "".join(f"{line}\n" for line in lines))
    return copy


def put_pointer(lines: list[str], title: str, target: str, hook: str) -> None:
    """Replace the target's line where it stands, or add one at the end."""
    place = next((pointer.line - 1 for pointer in pointers(lines) if pointer.target == target), len(lines))
    drop_pointer(lines, target)
    lines.insert(place, pointer_line(title, target, hook))


def drop_pointer(lines: list[str], target: str) -> None:
    lines[:] = [line for line in lines if not (pointer := parse_pointer(line)) or pointer.target != target]
