"""The files from before the first sync that `clean` cannot give back, found in git's history.

Only the ledger of the checkout that imported them holds them, and a clone has none.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import some
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.outputs import is_entry
from agnostic_ai.native.syntax import parse_native
from agnostic_ai.sync.clean import Cleaning
from agnostic_ai.sync.planning.plan import Change
from agnostic_ai.sync.state.lockfile import LOCK, parse_lock

_WHERE = "what import took is still in .agnostic-ai/"


def warnings_about_originals(done: Cleaning) -> list[str]:
    git = done.disk.git
    if done.disk.workspace.is_global or LOCK not in git.tracked or not done.changes:
        return []
    if not done.remembered and git.run("rev-parse", "--is-shallow-repository").strip() == b"true":
        return [f"a shallow clone cannot tell which files had other content before the first sync; {_WHERE}"]
    by_commit: dict[str, list[str]] = {}
    for path, commit in sorted(_missing(done, git).items()):
        by_commit.setdefault(commit, []).append(path)
    return [
        f"this checkout cannot give back {some(paths, 20)} as before the first sync, so a harness may lack"
        f" something that it had; {_WHERE}, and `git checkout {commit}~ -- PATH` gets an original"
        for commit, paths in by_commit.items()
    ]


def _missing(done: Cleaning, git: Git) -> dict[str, str]:
    """Each path, with the commit that replaced it."""
    changes = {change.path: change for change in done.changes}
    native = _native_places()
    missing: dict[str, str] = {}
    seen: set[str] = set()
    outputs_before = cache(partial(_outputs_before, git))
    for commit, status, path in _changed_with_lock(git):
        change = changes.get(path)
        if status == "D" and f"{path}/".startswith(native):
            if _is_absent_afterwards(done, path, change) and path not in outputs_before(commit):
                missing.setdefault(path, commit)
        elif change and path not in seen and any(is_entry(verdict.slot) for verdict in change.verdicts):
            seen.add(path)
            if status == "M" and path not in done.remembered and _loses_values(git, commit, change):
                missing.setdefault(path, commit)
    return missing


def _native_places() -> tuple[str, ...]:
    """The files and folders of all harnesses, each ending in a slash."""
    paths: list[str | None] = []
    for target in registry.all_targets():
        paths.extend(target.signs or [target.folder])
        paths.extend(at.project for at, _ in target.places())
    return tuple(f"{path}/" for path in paths if path)


def _is_absent_afterwards(done: Cleaning, path: str, change: Change | None) -> bool:
    if change:
        return change.after is None
    return not os.path.lexists(done.disk.locate(path))


def _loses_values(git: Git, commit: str, change: Change) -> bool:
    """Whether the cleaned file lacks a text that it held before the commit."""
    before = _values(change.path, _before(git, commit, change.path))
    return not before.issubset(_values(change.path, change.after or b""))


def _changed_with_lock(git: Git) -> Iterator[tuple[str, str, str]]:
    """The commit, status and path of each change that was committed together with the lock, oldest first."""
    options = ("--reverse", "--full-diff", "--relative", "--no-renames", "--name-status", "-z")
    log = os.fsdecode(git.run("log", *options, "--format=%x01%h", "--", LOCK))
    for entry in log.split("\x01")[1:]:
        commit, _, rest = entry.partition("\0")
        yield from ((commit, status, path) for status, path in re.findall(r"([A-Z])\0([^\0]+)\0", rest))


def _before(git: Git, commit: str, path: str) -> bytes:
    """The file in the commit's parent. It is empty if there is no parent or no such file."""
    version = f"{commit}~", path
    return git.copies([version]).get(version, b"")


def _outputs_before(git: Git, commit: str) -> set[str]:
    lock = parse_lock(_before(git, commit, LOCK))
    return {path for path, _ in lock.owned - lock.adopted}


def _values(path: str, data: bytes) -> set[str]:
    try:
        return set(_texts_in(parse_native(read_text(data, path), path)))
    except InputError:
        return set()


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _texts_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in(item)
