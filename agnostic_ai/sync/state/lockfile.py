"""`sync.lock`: what sync owns. It is committed and holds no digests, so branches merge."""

import json
from functools import cache
from typing import NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, is_entry

LOCK = f"{SOURCE}/sync.lock"
FORMAT = 1
_ADOPTED = "\tadopted"


class Lock(NamedTuple):
    owned: frozenset[tuple[str, str]] = frozenset()  # Each is a path and a slot.
    targets: tuple[str, ...] = ()  # These were detected for a manifest that names none.
    adopted: frozenset[tuple[str, str]] = frozenset()  # These predate sync, so `clean` in a clone leaves them.

    def dump(self) -> bytes:
        lines = [
            "# What `agnostic-ai sync` owns. Commit this file; after a merge conflict, run sync.",
            f"format {FORMAT}",
        ]
        lines += [f"target {name}" for name in sorted(self.targets)]
        for path, slot in sorted(self.owned):
            mark = _ADOPTED if (path, slot) in self.adopted else ""
            lines.append(f"{path}\t{slot}{mark}")
        return "\n".join([*lines, ""]).encode()


def parse_lock(data: bytes) -> Lock:
    """Lines of any other form, such as conflict markers, are passed over. A conflict thus reads as the union."""
    owned, targets, adopted = set(), set(), set()
    for number, line in enumerate(read_text(data, LOCK).split("\n"), 1):
        path, _, slot = line.removesuffix(_ADOPTED).partition("\t")
        word, _, rest = line.partition(" ")
        if slot and is_inner_path(path) and is_slot(slot):
            owned.add((path, slot))
            if line.endswith(_ADOPTED):
                adopted.add((path, slot))
        elif word == "target":
            targets.add(rest.strip())
        elif word == "format" and rest.strip().isdecimal() and int(rest) > FORMAT:
            raise bad_input(f"written in format {rest}, by a newer release", "upgrade agnostic-ai", LOCK, number)
    return Lock(frozenset(owned), tuple(sorted(targets)), frozenset(adopted))


@cache
def is_slot(slot: str) -> bool:
    if not is_entry(slot):
        return slot in (FILE, BLOCK) or slot.partition(" ")[0] == PATTERNS
    try:
        address = json.loads(slot)
    except (ValueError, RecursionError):
        return False
    return 0 < len(address) < 64 and isinstance(address[0], str) and all(isinstance(s, str | dict) for s in address)
