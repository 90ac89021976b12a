"""The limits that a pack's update takes away. A list of what the new version holds would not show them."""

from __future__ import annotations

from collections.abc import Iterator

from agnostic_ai.model.spec import Project, Spec
from agnostic_ai.source.restrictions import restrictions_in


def lifted_limits(before: Project, after: Project) -> list[str]:
    held = {restriction for spec in after.specs for restriction in restrictions_in(spec)}
    lifted = [restriction for spec in before.specs for restriction in restrictions_in(spec) if restriction not in held]
    agents = {agent.name: agent for agent in before.of_kind("agents")}
    for agent in after.of_kind("agents"):
        if agent.name in agents:
            lifted += [f"agents/{agent.name}: {limit}" for limit in _lifted_for(agents[agent.name], agent)]
    return list(dict.fromkeys(lifted))


def _lifted_for(old: Spec, new: Spec) -> Iterator[str]:
    allowed, now_allowed = _allowed_tools(old), _allowed_tools(new)
    if allowed is not None and (now_allowed is None or not set(now_allowed) <= set(allowed)):
        yield f"only {', '.join(allowed) or 'no tools'}"
    for tool in old.fields.get("disallowedTools") or ():
        if tool not in (new.fields.get("disallowedTools") or ()):
            yield f"no {tool}"
    if old.fields.get("readonly") and not new.fields.get("readonly"):
        yield "read-only"


def _allowed_tools(agent: Spec) -> list[str] | None:
    """An agent with no list has every tool."""
    tools: list[str] | None = agent.fields.get("tools", agent.fields.get("can"))
    return tools
