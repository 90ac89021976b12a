"""What a pack loses, unasked, when a higher layer happens to use one of its names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agnostic_ai.base.errors import Problem
from agnostic_ai.model.spec import Project, Spec
from agnostic_ai.source.checks import named_scripts
from agnostic_ai.source.restrictions import ignore_patterns


def replacements(project: Project, packs: Sequence[Project]) -> Iterator[Problem]:
    live = [spec for spec in project.specs if not spec.fields.get("disabled")]
    for pack in packs:
        for hook in pack.of_kind("hooks"):
            if any(spec.file == hook.file for spec in live):
                yield from _replaced_scripts(hook, pack, project)
    for spec in live:
        if spec.kind == "ignore":
            yield from _dropped_patterns(spec, project)


def _replaced_scripts(hook: Spec, pack: Project, project: Project) -> Iterator[Problem]:
    for name in named_scripts(hook):
        own, used = pack.scripts.get(name), project.scripts.get(name)
        if own and used and own.data != used.data:
            message = f"the hook `{hook.name}` of {hook.layer} runs this script in place of its own"
            remedy = "rename one script, or give the project a hook of that name that says which to run"
            yield Problem(message, remedy, used.file)


def _dropped_patterns(spec: Spec, project: Project) -> Iterator[Problem]:
    lower = spec.beneath
    if lower is None or not lower.layer.startswith("pack:"):
        return
    held = {pattern for other in project.of_kind("ignore") for pattern in ignore_patterns(other)}
    if dropped := [pattern for pattern in ignore_patterns(lower) if pattern not in held]:
        message = f"this replaces the list of that name in {lower.layer}, which had {', '.join(dropped)}"
        remedy = "give it another name; to drop the pack's list, leave only `disabled: true` under this one"
        yield spec.problem(message, remedy)
