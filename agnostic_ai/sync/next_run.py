"""Finds out what the run after this one would see, so that `unchanged/` can answer in its place."""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.inputs import Recording
from agnostic_ai.settings.cache import stored_cache
from agnostic_ai.sync.memory_index import missing_index
from agnostic_ai.sync.planning.apply import is_done
from agnostic_ai.sync.run import Run, prepare


def second_look(run: Run, recording: Recording) -> Callable[[], Run]:
    """A function that gives the run as it would go now. What was written is read back and judged, and never assumed.

    The function holds only the source and the renders, so the caller can let go of the first run before it calls it.
    """
    if not run.options.write or recording.has_plugin:
        return lambda: run
    with suppress(InputError, OSError):  # The second look meets the same failure, and its caller handles that.
        if not would_sync_write(run) and recording.is_complete:  # This run wrote nothing, not even a cache.
            return lambda: run
    if not any(_may_change_gits_answers(run, change.path) for change in run.plan.changes):
        # An answer that has changed after all is stored as it was, so it costs the next run its speed and no more.
        recording.reusable = {key: answer for key, answer in recording.answers.items() if key[0] == "git"}
    recording.rewind()
    source = run.source._replace(warnings=run.load_warnings)
    return partial(prepare, run.disk.workspace, source, run.options, run.renderer)


def would_sync_write(run: Run) -> bool:
    """Whether a sync would write anything, be it only one of its own records."""
    workspace = run.disk.workspace
    if not is_done(run.disk, run.records, run.plan) or missing_index(workspace, run.source.personal.manifest):
        return True
    return stored_cache(workspace) is None


def _may_change_gits_answers(run: Run, path: str) -> bool:
    return posixpath.basename(path) in (".gitignore", "exclude") or run.disk.would_search_find(path)
