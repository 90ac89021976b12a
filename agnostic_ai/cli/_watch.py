"""`sync --watch`: sync now, and again after each change to the source."""

from __future__ import annotations

import os
import signal
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.cli._console import error, tell
from agnostic_ai.load import INSTRUCTIONS_FILE, load
from agnostic_ai.model.kinds import KINDS
from agnostic_ai.settings.cache import stamp
from agnostic_ai.source.packs.lock import lock_path

TICK_SECONDS = 0.3
_LAYER_PARTS = (*(kind.folder for kind in KINDS), "scripts", "overlays", INSTRUCTIONS_FILE)


class _Watched(NamedTuple):
    inputs: frozenset[Path]  # These files and folders need not exist.
    folders: frozenset[Path]  # Each is watched without its subfolders, which keeps a large project out.

    def matters(self, changed: str) -> bool:
        path = Path(changed)
        is_scratch = path.name.endswith(("~", ".swp", ".swx")) or path.name.startswith(".#")
        if not self.inputs.isdisjoint((path, *path.parents)):
            return not is_scratch
        return path not in self.folders and any(path in wanted.parents for wanted in self.inputs)


def watch(workspace: Workspace, sync: Callable[[], int], polls: bool) -> int:
    """Ends only with Ctrl-C or a signal. Bad input is reported, and the next save gets another try."""
    # A shell starts a background job with SIGINT ignored, and a supervisor ends one with SIGTERM.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    tell(f"Watching {workspace.label(workspace.source)} and the manifest. Ctrl-C stops.")
    watched = _Watched(frozenset(), frozenset())
    with suppress(KeyboardInterrupt):
        while True:
            watched = _watched(workspace, watched.inputs)
            with suppress(FileNotFoundError):  # A folder may go after it was listed.
                _follow(workspace, watched, sync, polls)
    return 0


def _follow(workspace: Workspace, watched: _Watched, sync: Callable[[], int], polls: bool) -> None:
    """Returns once other folders need watching."""
    with closing(_polled(watched) if polls else _notified(watched)) as batches:
        # The first sync waits for the first batch, so that no change falls before the watch begins.
        for number, changes in enumerate(batches):
            if number and not changes:
                continue
            has_new_folder = any(map(os.path.isdir, changes))
            if has_new_folder or _watched(workspace, watched.inputs) != watched:
                return
            try:
                sync()
            except InputError as bad:
                for problem in bad.problems:
                    error(str(problem))
            except OSError as cause:
                error(str(cause))
            sys.stdout.flush()


def _notified(watched: _Watched) -> Generator[set[str], None, None]:
    """Batches of changed paths, and an empty one at each tick."""
    import watchfiles

    tick = int(TICK_SECONDS * 1000)
    for changes in watchfiles.watch(
        *watched.folders, watch_filter=None, recursive=False, rust_timeout=tick, yield_on_timeout=True
    ):
        yield {path for _, path in changes if watched.matters(path)}


def _polled(watched: _Watched) -> Generator[set[str], None, None]:
    """The library's own polling counts in whole seconds, and so misses a second save within one."""

    def look() -> dict[str, list[int] | None]:
        paths = [os.path.join(folder, name) for folder in watched.folders for name in os.listdir(folder)]
        return stamp(filter(watched.matters, paths))

    before = look()
    while True:
        time.sleep(TICK_SECONDS)
        now = look()
        yield {path for path in before.keys() | now.keys() if before.get(path) != now.get(path)}
        before = now


def _watched(workspace: Workspace, known: frozenset[Path]) -> _Watched:
    """Paths that `sources`, links and includes lead to stay known, since a source with an error reveals none."""
    inputs = {*known, *workspace.manifests, *workspace.local_manifests, lock_path(workspace)}
    inputs |= {layer / part for layer in (workspace.source, workspace.local) for part in _LAYER_PARTS}
    with suppress(InputError, OSError):
        inputs.update(map(Path, load(workspace, "never").elsewhere))
    folders = {next(parent for parent in path.parents if parent.is_dir()) for path in inputs}
    folders |= {Path(folder) for path in inputs for folder, _, _ in os.walk(path) if "__pycache__" not in folder}
    return _Watched(frozenset(inputs), frozenset(folders))
