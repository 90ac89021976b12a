"""Kept places in the home. The source names them as any machine has them by default, such as `~/.claude/rules/a.md`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from agnostic_ai.model.outputs import Survey
from agnostic_ai.model.paths import Paths, moved_path
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import At, Target
from agnostic_ai.native.forms import singular


def with_home_places(survey: Survey, targets: Sequence[Target], follow: Callable[[str], str]) -> Survey:
    """The survey, knowing where each target's usual places are on this machine, once moves and links are followed."""
    links = dict(survey.links)
    home_places: dict[str, dict[str, str]] = {}
    for target in targets:
        places = home_places[target.name] = {}
        for usual, named in _usual_and_named(survey, target):
            real = follow(named)
            places.setdefault(usual, real)
            if real != named:
                links[named] = real
    return survey._replace(links=links, home_places=home_places)


def usual_place(survey: Survey, target: str, path: str) -> str | None:
    """How the source names this path of the target's. None if it lies in none of the target's places."""
    usual_names: dict[str, str] = {}
    for usual, real in survey.home_places[target].items():
        usual_names.setdefault(real, usual)
    return moved_path(path, usual_names)


def _usual_and_named(survey: Survey, target: Target) -> Iterator[tuple[str, str]]:
    by_default = Paths(Manifest("", {}), Survey("~"))
    here = Paths(Manifest("", {}), survey)
    places = [at for at, _ in target.places()]
    if target.skills:
        places += target.skills.reads
    for at in (*places, At(None, ".")):  # The last is the harness's own folder.
        usual, named = by_default.named_path(target, at), here.named_path(target, at)
        if usual and named:
            yield usual, named
            yield from zip(singular(usual), singular(named), strict=False)
