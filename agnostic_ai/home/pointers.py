"""An index line that points into a folder of this machine travels with a word in place of that folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from agnostic_ai.home.tree import File, of_lines
from agnostic_ai.memory.facts import index

Places = Mapping[str, Path]  # Each word has its folder. Of two that fit, the first is used.


def portable(file: File, store: Path, places: Places) -> File:
    """`store` is the folder of the index, at which a relative target starts."""

    def target_for(target: str) -> str:
        if target.startswith("../") or os.path.isabs(target):
            path = Path(os.path.normpath(store / target))
            for word, folder in places.items():
                if path.is_relative_to(folder):
                    return word + path.relative_to(folder).as_posix()
        return target

    return _with_targets(file, target_for)


def local(file: File, places: Places, spell: Callable[[Path], str]) -> File:
    def target_for(target: str) -> str:
        for word, folder in places.items():
            if target.startswith(word):
                return spell(folder / target.removeprefix(word))
        return target

    return _with_targets(file, target_for)


def _with_targets(file: File, target_for: Callable[[str], str]) -> File:
    lines = file.lines
    for pointer in index.pointers(lines):
        if (target := target_for(pointer.target)) != pointer.target:
            lines[pointer.line - 1] = index.with_target(lines[pointer.line - 1], target)
    if lines == file.lines:
        return file
    return of_lines(lines)
