"""Source files that git ignores, and that reach a file which git would track."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.git import Git
from agnostic_ai.base.spelling import some
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.model.outputs import Output

_MEANT_TO_BE_IGNORED = (f"{SOURCE}/packs/", f"{SOURCE}/local/")


def published_sources(git: Git, shared: Iterable[Output]) -> Iterator[Problem]:
    """The outputs are the team's, less those in sync's own ignore block."""
    outputs_of: dict[str, set[str]] = {}
    for output in shared:
        for file in output.specs:
            outputs_of.setdefault(file, set()).add(output.path)
    own = [file for file in outputs_of if file.startswith(f"{SOURCE}/") and not file.startswith(_MEANT_TO_BE_IGNORED)]
    untracked = [file for file in own if file not in git.tracked]
    if not untracked:
        return
    ignored = git.ignored([f"{SOURCE}/", *untracked])
    if f"{SOURCE}/" in ignored:  # The user keeps the whole source to themselves, and shares only the outputs.
        return
    hidden = git.ignored(sorted({path for file in ignored for path in outputs_of[file]}))
    for file in sorted(ignored):
        if paths := sorted(outputs_of[file] - hidden):
            message = f"git ignores this file, but would track its copy in {some(paths)}"
            yield Problem(message, f"move it to {SOURCE}/local/, or add it to git", file)
