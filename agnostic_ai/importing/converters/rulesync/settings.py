"""Rulesync's settings: its targets, and the features that each of them gets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from agnostic_ai.importing.converters.base import mapping, target_for
from agnostic_ai.model.target import Json
from agnostic_ai.native.rule_files import as_list

FOLDER = ".rulesync"


class Settings(NamedTuple):
    origin: str
    data: Json

    def targets(self) -> list[str]:
        listed = self.data.get("targets")
        if isinstance(listed, dict):
            return list(listed)
        return [name for name in as_list(listed) if name != "*"]

    def lacking(self, feature: str, team: Iterable[str]) -> set[str]:
        """The targets for which the feature is off. With no list of features, the command line named them."""
        features = self.data.get("targets")
        if not isinstance(features, dict):
            features = self.data.get("features")
        if features is None:
            return set()
        if not isinstance(features, dict):
            return set() if _has(features, feature) else set(team)
        having = {target_for(name) for name, listed in features.items() if _has(listed, feature)}
        return set(team).intersection(map(target_for, features)).difference(having)

    def unfollowed(self, is_global: bool) -> Iterator[str]:
        """Says which settings have no effect on the source."""
        if self.data.get("global") is True and not is_global:
            yield "with `global`, the outputs went to your home; sync writes these specs into the project"
        for key in ("outputRoots", "baseDirs"):
            if set(as_list(self.data.get(key))) - {".", "./"}:
                yield f"sync writes at the project root alone, not in each folder of `{key}`"
        if self.data.get("sources"):
            yield "of `sources`, only the copies that `rulesync install` left are taken, and nothing updates them"


def _has(features: Any, feature: str) -> bool:
    """`features` lists names, or gives each name a switch or its options."""
    if isinstance(features, dict):
        return features.get(feature, features.get("*", False)) is not False
    return not {feature, "*"}.isdisjoint(as_list(features))


def by_target(data: Json, key: str) -> Iterator[tuple[str, Any]]:
    """The blocks such as `claudecode: {hooks: ...}`."""
    for name, block in data.items():
        if key in mapping(block) and name != key and (target := target_for(name)):
            yield target, block[key]
