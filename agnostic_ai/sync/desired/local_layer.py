"""Joins the team's render and this user's, so that nothing personal enters a file that git would track."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence

from agnostic_ai.formats.address import canonical
from agnostic_ai.model.outputs import NOTE, Note, Output
from agnostic_ai.model.spec import Project
from agnostic_ai.registry import get_target
from agnostic_ai.sync.state.documents import holds


def merge_layers(
    project: Project,
    own_targets: Sequence[str],
    team: Sequence[Output],
    mine: Mapping[str, Sequence[Output]],
    public: Container[str],
    twins: Mapping[str, str],
) -> tuple[list[Output], list[Note]]:
    """The outputs to write, and a note for each personal change that has nowhere to go.

    `team` fills the files that git would track, which are all among `public`. `mine` is the render with the local
    layer. `twins` maps a shared file to the untracked one that its harness reads as well.
    """
    kept = {output.key: output for output in team}
    amended = {spec.file for spec in project.specs if spec.beneath}
    private, moved, lost = [], [], []
    for output in (output for outputs in mine.values() for output in outputs):
        # A twin's hooks add to the shared file's, so a changed one would run beside the team's version.
        would_double = output.kind == "hooks" and (output.key in kept or not amended.isdisjoint(output.specs))
        if output.path not in public:
            private += [output] if set(output.targets) & set(own_targets) else []
        elif output.key in kept and holds(kept[output.key].value, output.value):
            kept[output.key] = output
        elif output.path in twins and not would_double:
            moved.append(output._replace(path=twins[output.path]))
        else:
            lost.append(output)
    wanted = {output.key for outputs in mine.values() for output in outputs}
    lost += [kept[key] for key in sorted(kept.keys() - wanted)]
    team_specs = {spec for output in team for spec in output.specs}
    notes = [note for output in lost for note in _not_written(output, team_specs)]
    return [*kept.values(), *private, *moved, *_scaffolds(moved)], notes


def _not_written(output: Output, team_specs: set[str]) -> Iterator[Note]:
    personal_first = sorted(output.specs, key=team_specs.__contains__)
    message = f"your personal change is not written: git would track {output.path}"
    for target in output.targets:
        yield Note(NOTE, target, output.kind, next(iter(personal_first), ""), "local", message)


def _scaffolds(moved: list[Output]) -> Iterator[Output]:
    """A twin hook file needs the keys that the shared one has beside its hooks."""
    for output in {output.path: output for output in moved if output.kind == "hooks"}.values():
        hooks = get_target(output.targets[0]).hooks
        for key, value in hooks.scaffold.items() if hooks else ():
            yield output._replace(slot=canonical([key]), value=value)
