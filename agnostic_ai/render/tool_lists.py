"""The forms in which harnesses limit an agent's tools."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from agnostic_ai.model.capabilities import Capability
from agnostic_ai.model.patterns import may_overlap
from agnostic_ai.model.target import Json
from agnostic_ai.model.values import Limits

ServerTool = Callable[[str, str], str]


def claude_limits(limits: Limits) -> Json:
    """Claude's two comma-separated lists, which others have copied."""
    fields: Json = {}
    if limits.allowed is not None:
        fields["tools"] = ", ".join(map(str, limits.allowed)) or []
    if limits.refused:
        fields["disallowedTools"] = ", ".join(map(str, limits.refused))
    return fields


def tool_list(
    names: Mapping[str, tuple[str, ...]], mcp: ServerTool | None = None, key: str = "tools", takes_empty: bool = True
) -> Callable[[Limits], Json]:
    """Limits as one list of allowed tools.

    `names` maps Claude's tools, and `mcp` spells a server with a tool or `*`. Without `takes_empty`, the harness reads
    an empty list as no limit.
    """

    def limit(limits: Limits) -> Json:
        allowed = limits.allowed
        if allowed is None:
            limits.note("tools", "it has no list of denied tools, so the agent gets only its other built-in ones")
            allowed = [Capability(tool) for tool in names]
        tools: list[str] = []
        for capability in allowed:
            if capability.tool == "mcp" and mcp:
                tools += _server_tools(limits, capability, mcp)
            else:
                tools += _built_in_tools(limits, capability, names)
        if not tools and not takes_empty:
            limits.warn("tools", "the `tools` limit is lost: none of its tools is left, and an empty list means all")
        return {key: list(dict.fromkeys(tools))}

    return limit


def _server_tools(limits: Limits, capability: Capability, spell: ServerTool) -> list[str]:
    server, _, tool = capability.argument.partition("/")
    refusals = [refused for refused in limits.refused if may_overlap(capability, refused)]
    if not refusals:
        return [spell(server, tool or "*")]
    if not tool and Capability("mcp", server) not in refusals:
        message = f"it cannot deny `{refusals[0]}` alone, so the agent gets no tool of `{server}`; list those it needs"
        limits.warn("disallowedTools", message)
    return []


def _built_in_tools(limits: Limits, capability: Capability, names: Mapping[str, tuple[str, ...]]) -> list[str]:
    if capability.tool not in names:
        limits.note("tools", f"it has no tool like `{capability}`")
        return []
    refused = {name for each in limits.refused for name in names.get(each.tool, ())}
    tools = [name for name in names[capability.tool] if name not in refused]
    if tools and capability.argument:
        limits.warn("tools", f"the limit in `{capability}` is lost: the agent gets the whole tool")
    if not tools and Capability(capability.tool) not in limits.refused:
        limits.note("disallowedTools", f"it cannot deny a part of a tool, so the agent does not get `{capability}`")
    return tools
