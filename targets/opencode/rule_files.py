"""The settings files that hold OpenCode's permissions, and the order that its merge gives their rules.

A key keeps its position from the earliest file that has it. So rules of sync's in an earlier file would change the
order, and with it the meaning, of the user's rules in a later one.
"""

from collections.abc import Mapping

from agnostic_ai import plugin as api


class RuleFiles:
    def __init__(self, ctx: api.Context, target: api.Target) -> None:
        assert target.settings
        self.survey = ctx.survey
        own = str(ctx.path(target, target.settings.at))
        self.paths = [own, *ctx.later_files(target, target.settings.at)]
        with_rules = [path for path in self.paths if _permission(self.survey.rule_files, path)]
        self.destination = [own, *with_rules][-1]  # Sync writes its rules into this file.

    def tools_in_long_form(self) -> set[str]:
        """The tools that the user has given a map of patterns, which a lone decision would replace."""
        by_hand = _permission(self.survey.foreign, self.destination)
        tools = set()
        for tool, rules in _permission(self.survey.rule_files, self.destination).items():
            if isinstance(rules, Mapping) and (by_hand.get(tool) or list(rules) == ["*"]):
                tools.add(tool)
        return tools

    def decision_beneath(self, tool: str) -> str | None:
        """The tool's lone decision in an earlier file, which a new map of patterns in the destination would replace."""
        current = _permission(self.survey.rule_files, self.destination).get(tool)
        if current and "*" not in _long_form(current):
            return None  # The user's own map has replaced it already.
        if "*" in _long_form(_permission(self.survey.foreign, self.destination).get(tool)):
            return None
        decision = None
        for path in self.paths[: self.paths.index(self.destination)]:
            decision = _permission(self.survey.foreign, path).get(tool, decision)
        return decision if isinstance(decision, str) else None

    def merged_with(self, ours: Mapping[tuple[str, ...], str]) -> api.Json:
        """The `permission` that OpenCode will see. `ours` maps a tool, or a tool and a pattern, to a decision."""
        merged: api.Json = {}
        for path in self.paths:
            permission = _permission(self.survey.foreign, path)
            if path == self.destination:
                permission = _with_rules(permission, _permission(self.survey.rule_files, path), ours)
            for tool, rules in permission.items():
                if isinstance(rules, Mapping) and isinstance(merged.get(tool), Mapping):
                    merged[tool] = {**merged[tool], **rules}
                else:
                    merged[tool] = rules
        return merged


def _permission(files: Mapping[str, Mapping[str, object]], path: str) -> api.Json:
    return _long_form(files.get(path, {}).get("permission"))


def _long_form(rules: object) -> api.Json:
    if isinstance(rules, Mapping):
        return dict(rules)
    if rules:
        return {"*": rules}
    return {}


def _with_rules(by_hand: api.Json, current: api.Json, ours: Mapping[tuple[str, ...], str]) -> api.Json:
    """The user's rules and sync's. Those that the file has now keep their order, and new ones follow."""
    permission = dict(by_hand)
    for (tool, *pattern), decision in ours.items():
        if pattern:
            rules = _long_form(permission.get(tool)) | {pattern[0]: decision}
            permission[tool] = _in_order_of(_long_form(current.get(tool)), rules)
        else:
            permission[tool] = decision
    return _in_order_of(current, permission)


def _in_order_of(current: api.Json, rules: api.Json) -> api.Json:
    return {key: rules[key] for key in (*current, *rules) if key in rules}
