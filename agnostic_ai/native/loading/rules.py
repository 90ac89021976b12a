"""The rule files that a harness finds, and which of them it always loads."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.model.target import At, Target
from agnostic_ai.native.files import NativeFiles
from agnostic_ai.native.rule_files import as_list, loads_at_start


class RuleFile(NamedTuple):
    name: str
    path: Path
    always_loads: bool
    patterns: list[str]
    is_masked: bool  # It has the fields that keep another harness's rule from applying here.


def rule_files(target: Target, site: NativeFiles) -> Iterator[RuleFile]:
    """The rules in its own folder, and those in another harness's folder that it reads too."""
    rules = target.rules
    if rules is None:
        return
    folders: dict[Path | None, str] = dict.fromkeys(site.folders_of(target, "rules"), rules.suffix)
    for folder in rules.hidden_by:
        folders.setdefault(site.find(target, At(folder)), ".md")
    for found, suffix in folders.items():
        for name, path in site.beneath(found, suffix):
            fields, _ = site.document(path)
            patterns = _patterns(target, fields)
            if target.first_request.pattern_fields:
                always_loads = not patterns or ",".join(patterns) in target.first_request.match_all
            else:
                always_loads = loads_at_start(rules, fields)
            is_masked = any(mask.items() <= fields.items() for mask in rules.hidden_by.values() if mask)
            yield RuleFile(Path(name).name.removesuffix(suffix), path, always_loads, patterns, is_masked)


def _patterns(target: Target, fields: Mapping[str, Any]) -> list[str]:
    for key in target.first_request.pattern_fields:
        if patterns := as_list(fields.get(key)):
            return patterns
    return []
