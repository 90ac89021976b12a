"""The rule files that a harness finds, and which of them it always loads."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.model.target import At, Rules, Target
from agnostic_ai.model.values import Rule
from agnostic_ai.native.files import NativeFiles


class RuleFile(NamedTuple):
    name: str
    path: Path
    always_loads: bool
    patterns: list[str]


def rule_files(target: Target, site: NativeFiles) -> Iterator[RuleFile]:
    """The rules in its own folder, and those in another harness's folder that it reads too."""
    rules = target.rules
    if rules is None:
        return
    folders = {site.find(target, rules.at, "rules-dir"): rules.suffix}
    for folder in rules.hidden_by:
        folders.setdefault(site.find(target, At(folder)), ".md")
    for found, suffix in folders.items():
        for name, path in site.beneath(found, suffix):
            fields, _ = site.document(path)
            patterns = _patterns(target, fields)
            if target.first_request.pattern_fields:
                always_loads = not patterns or ",".join(patterns) in target.first_request.match_all
            else:
                always_loads = _reads_as_always(rules, fields)
            yield RuleFile(Path(name).name.removesuffix(suffix), path, always_loads, patterns)


def _patterns(target: Target, fields: Mapping[str, Any]) -> list[str]:
    for key in target.first_request.pattern_fields:
        value = fields.get(key)
        if isinstance(value, list) and value:
            return [str(pattern).strip() for pattern in value]
        if value:
            return [pattern.strip() for pattern in str(value).split(",")]
    return []


def _reads_as_always(rules: Rules, fields: Mapping[str, Any]) -> bool:
    """Compare the fields with those that the harness gets for an always-on rule and for a scoped one."""
    always = rules.frontmatter(Rule(""))
    scoped = rules.frontmatter(Rule("", ("src/**",)))
    telling = [key for key in {*always, *scoped} if always.get(key) != scoped.get(key)]
    stated = [key for key in telling if always.get(key) and key in fields]
    if stated:
        return all(fields[key] == always[key] for key in stated)
    return not any(fields.get(key) for key in telling)
