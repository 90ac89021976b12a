"""An agent's tool limits in the source's words, found by asking the target how it would write each one."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from agnostic_ai.model.capabilities import Capability
from agnostic_ai.model.globs import split_list
from agnostic_ai.model.target import Agents, Json
from agnostic_ai.model.values import Limits
from agnostic_ai.render.tool_lists import claude_limits

TOOLS = ("Read", "Grep", "Glob", "Edit", "Write", "Bash", "WebFetch", "WebSearch", "Task", "Skill", "TodoWrite")
Facts = set[tuple[str, ...]]
Limit = Callable[[Limits], Json]


def _written(limit: Limit, allowed: Sequence[str] | None, denied: Sequence[str] = (), readonly: bool = False) -> Json:
    if allowed is None:
        listed = None
    else:
        listed = [Capability(tool) for tool in allowed]
    return limit(Limits(listed, [Capability(tool) for tool in denied], readonly, _ignore, _ignore))


def _has_source_words(limit: Limit) -> bool:
    return limit is claude_limits


def unaliased(agents: Agents, native: Json) -> Json:
    """The fields with each tool under the name that sync writes. One tool of a set is spelled `set/tool`."""
    aliases, listed = agents.tool_aliases, native.get("tools")
    if not aliases or not isinstance(listed, list | str):
        return native

    def written(tool: str) -> list[str]:
        group, _, member = tool.partition("/")
        alias = tool
        if group in aliases or any(group in others for others in aliases.values()):
            alias = member or group
        return [name for name, others in aliases.items() if alias in others] or [tool]

    if isinstance(listed, str):
        listed = split_list(listed)
    return native | {"tools": [name for tool in listed for name in written(str(tool))]}


def unknown_tools(limit: Limit, native: Json) -> list[str]:
    """The names in an agent's list of allowed tools that `read_limits` passes over."""
    if _has_source_words(limit) or "tools" not in read_limits(limit, native):
        return []
    lists = {key: native.get(key) or [] for key, value in _written(limit, []).items() if value == []}
    return sorted(fact[-1] for fact in _facts(lists) - _facts(_written(limit, TOOLS)))


def finer_limits(limit: Limit, native: Json) -> list[str]:
    """The tools that an agent must ask for, or has in part. The source can only give a tool or withhold it."""
    keys = _written(limit, None, TOOLS)
    by_tool = [fact for fact in _facts(native) if fact[0] in keys and len(fact) > 2]
    return sorted({tool for _, tool, *rule in by_tool if rule[-1] == "ask" or (len(rule) > 1 and rule[-1] == "deny")})


def agent_limits(agents: Agents, native: Json) -> Json:
    if "tools" in agents.always and native.get("tools") == agents.always["tools"]:
        return {}
    if agents.listed_tools and (listed := agents.listed_tools(native)) is not None:
        return {"tools": listed}
    if agents.limit is None:
        return {}
    return read_limits(agents.limit, unaliased(agents, native))


def read_limits(limit: Limit, native: Json) -> Json:
    if _has_source_words(limit):
        return {key: native[key] for key in ("tools", "disallowedTools") if key in native}
    listed = _allowed_tools(limit, native)
    if listed is not None:
        return {"tools": listed}
    return _denials(limit, native)


def _allowed_tools(limit: Limit, native: Json) -> list[str] | None:
    """None means that the agent has no list of allowed tools."""
    found, nothing = _facts(native), _written(limit, [])
    signs = {tool: _facts(_written(limit, [tool])) - _facts(nothing) for tool in TOOLS}
    keys = {fact[0] for facts in signs.values() for fact in facts}
    is_listed = any(isinstance(native.get(key), type(nothing.get(key)) | str) for key in keys & native.keys())
    if is_listed and _facts(nothing) <= found and not any((key, "*") in found for key in keys):
        return [tool for tool in TOOLS if signs[tool] & found]
    return None


def _denials(limit: Limit, native: Json) -> Json:
    # A tool whose pattern `*` is denied counts as denied, since its exceptions cannot be carried over.
    stated = _facts(native)
    found = stated | {tuple(step for step in fact if step != "*") for fact in stated}

    def holds(fields: Json) -> bool:
        return bool(_facts(fields)) and _facts(fields) <= found

    switches = native.get("tools")  # Several harnesses still read the older form `tools: {write: false}`.
    if not isinstance(switches, Mapping):
        switches = {}
    denied = [tool for tool in TOOLS if holds(_written(limit, None, [tool])) or switches.get(tool.lower()) is False]
    if holds(_written(limit, None, readonly=True)):
        return {"readonly": True, "disallowedTools": [tool for tool in denied if tool not in ("Edit", "Write")] or None}
    return {"disallowedTools": denied or None}


def _facts(value: Any, at: tuple[str, ...] = ()) -> Facts:
    """Each single thing that the fields say, as its keys and its value."""
    if isinstance(value, Mapping):
        return {fact for key, child in value.items() for fact in _facts(child, (*at, str(key)))}
    if isinstance(value, str):
        value = split_list(value)
    if isinstance(value, list):
        return {(*at, str(item)) for item in value}
    return {(*at, str(value))}


def _ignore(field: str, message: str) -> None:
    """These questions are not about a real spec, so there is nothing to note."""
