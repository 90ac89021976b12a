"""Tells what the repository ignores from what only this person's git ignores."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.spelling import some
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.lockfile import LOCK


def withheld_outputs(disk: Disk, locked: Iterable[str]) -> Iterator[Problem]:
    """Many people ignore `.claude/` everywhere. Their check would pass, and the one in CI would fail."""
    git = disk.git
    if LOCK not in git.tracked:
        return
    ignored = git.ignored(sorted(set(locked) - git.tracked))
    if withheld := sorted(ignored - ignored_in_every_clone(disk, ignored)):
        message = f"only your own git excludes ignore {some(withheld)}, so other clones will be out of sync"
        yield Problem(message, "commit them with `git add --force`, or copy your rule into `.gitignore`")


def ignored_in_every_clone(disk: Disk, paths: Iterable[str]) -> set[str]:
    """The paths that a `.gitignore` of the repository covers, whether or not they are tracked."""
    # Git refuses a path beneath a link, so the link that sync is about to replace stands for it.
    names = {path: disk.own_link_at(path) or path for path in paths if disk.follow(path) == path}
    asked = b"".join(os.fsencode(f"./{name}") + b"\0" for name in sorted(set(names.values())))
    if not asked:
        return set()
    command = ("-c", f"core.excludesFile={os.devnull}", "check-ignore", "--no-index", "--verbose", "-z", "--stdin")
    fields = os.fsdecode(disk.git.run(*command, stdin=asked)).split("\0")
    ignored = {
        path.removeprefix("./")
        for file, pattern, path in zip(fields[0::4], fields[2::4], fields[3::4], strict=False)
        if file.endswith(".gitignore") and not pattern.startswith("!")
    }
    return {path for path, name in names.items() if name in ignored}
