"""Finds out what the run after this one would see, so that `unchanged/` can answer in its place."""

from __future__ import annotations

import posixpath

from agnostic_ai.base.inputs import Recording
from agnostic_ai.settings.cache import stored_cache
from agnostic_ai.sync.memory_index import missing_index
from agnostic_ai.sync.planning.apply import is_done
from agnostic_ai.sync.run import Run, prepare


def look_again(run: Run, recording: Recording) -> Run:
    """The run as it would go now. What was written is read back and judged, and is never assumed to be in sync."""
    if not run.options.write or recording.has_plugin:
        return run
    if not would_sync_write(run) and recording.is_complete:  # This run wrote nothing, not even a cache.
        return run
    if not any(_may_change_gits_answers(run, change.path) for change in run.plan.changes):
        # An answer that has changed after all is stored as it was, so it costs the next run its speed and no more.
        recording.reusable = {key: answer for key, answer in recording.answers.items() if key[0] == "git"}
    recording.rewind()
    run.disk.forget()  # In a large project, two views of the tree at once would set the peak of memory.
    source = run.source._replace(warnings=run.load_warnings)
    return prepare(run.disk.workspace, source, run.options, run.renderer)


def would_sync_write(run: Run) -> bool:
    """Whether a sync would write anything, be it only one of its own records."""
    workspace = run.disk.workspace
    if not is_done(run.disk, run.records, run.plan) or missing_index(workspace, run.source.personal.manifest):
        return True
    return stored_cache(workspace) is None


def _may_change_gits_answers(run: Run, path: str) -> bool:
    return posixpath.basename(path) in (".gitignore", "exclude") or run.disk.would_search_find(path)
