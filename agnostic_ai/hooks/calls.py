"""Turns one harness's tool call into Claude's tool names and input fields, and those into another harness's."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

PATCH = "patch"  # A tool that has this field edits files through a patch.

Dialect = Mapping[str, Any]


class ToolCall(NamedTuple):
    name: str
    input: dict[str, Any]


def declared_tool(dialect: Dialect, call: ToolCall) -> dict[str, Any] | None:
    """The target's `Tool` declaration for this call, as the settings cache holds it."""
    for tool in dialect.get("calls", ()):
        is_meant = all(call.input.get(key) == value for key, value in tool["when"].items())
        if call.name in tool["names"].split("|") and is_meant:
            return dict(tool)
    return None


def common_calls(dialect: Dialect, call: ToolCall, servers: Iterable[str] = ()) -> list[ToolCall]:
    """Claude's tools take one file or command at a time, so a native call may stand for several of them."""
    tool = declared_tool(dialect, call)
    if tool is None:
        return [call._replace(name=_common_server_tool(dialect, call.name, servers))]
    calls = []
    for item in _items(call.input, tool["each"]):
        renamed = {common: item[own] for own, common in tool["fields"].items() if own in item}
        if isinstance(renamed.get(PATCH), str):
            others = {key: value for key, value in item.items() if value != renamed[PATCH]}
            key = next(key for key in item if key not in others)
            calls += _patch_calls(renamed[PATCH], key, others) or [ToolCall(tool["common"], item)]
        else:
            calls.append(ToolCall(tool["common"], item | renamed))
    return calls


def native_call(dialect: Dialect, call: ToolCall) -> ToolCall:
    """The call as the harness of this dialect would have made it."""
    for tool in dialect.get("calls", ()):
        if tool["common"] == call.name:
            return ToolCall(tool["names"].split("|")[0], _native_input(tool, call))
    server_tool = re.fullmatch(r"mcp__(.+?)__(.+)", call.name)
    template = dialect.get("tools", {}).get("mcp")
    if server_tool and template:
        return call._replace(name=template.removesuffix(".*").replace("{}", server_tool[1]) + server_tool[2])
    return call


def rewritten_input(dialect: Dialect, call: ToolCall, common_input: dict[str, Any]) -> dict[str, Any] | None:
    """The native call's input with a hook's changes. The result is None where they cannot be put back."""
    tool = declared_tool(dialect, call)
    if tool is None:
        return call.input | common_input
    if PATCH in tool["fields"].values() or any(key in call.input for key in tool["each"]):
        return None
    own_names = {common: own for own, common in tool["fields"].items() if own in call.input}
    changes = {key: value for key, value in common_input.items() if key not in own_names.values()}
    return call.input | {own_names.get(key, key): value for key, value in changes.items()}


def _items(arguments: dict[str, Any], list_keys: Iterable[str]) -> list[dict[str, Any]]:
    """One input for each member of the call's list of commands, files or edits."""
    key = next((key for key in list_keys if isinstance(arguments.get(key), list) and arguments[key]), None)
    if key is None:
        return [arguments]
    shared = {name: value for name, value in arguments.items() if name != key}
    items = []
    for member in arguments[key]:
        if isinstance(member, dict):
            items.append(shared | member)
        else:
            items.append(shared | {key: member})
    return items


def _native_input(tool: Mapping[str, Any], call: ToolCall) -> dict[str, Any]:
    values = call.input
    if PATCH in tool["fields"].values():
        values = values | {PATCH: _as_patch(call)}
    own = {own: values[common] for own, common in tool["fields"].items() if common in values}
    for key in tool["each"]:
        if key in own:
            own[key] = [own[key]]
    return call.input | own | dict(tool["when"])


def _common_server_tool(dialect: Dialect, name: str, servers: Iterable[str]) -> str:
    """A server's name may hold the separator too, so the known servers are tried first."""
    lead, has_server, separator = dialect.get("tools", {}).get("mcp", "").removesuffix(".*").partition("{}")
    if not has_server:
        return name
    known = [re.escape(server) for server in sorted(servers, key=len, reverse=True)]
    found = re.fullmatch(f"{lead}({'|'.join([*known, '.+?'])}){separator}(.+)", name)
    if found is None:
        return name
    return f"mcp__{found[1]}__{found[2]}"


def _patch_calls(patch: str, key: str, others: dict[str, Any]) -> list[ToolCall]:
    """One call for each file of a patch. Each keeps its own part of the patch under `key`."""
    from agnostic_ai.formats.patches import ADD, read_patch

    calls = []
    for section in read_patch(patch):
        part = others | {key: section.as_patch(), "file_path": section.path}
        hunks = section.hunks()
        old = "\n".join(hunk.old for hunk in hunks if hunk.old)
        new = "\n".join(hunk.new for hunk in hunks if hunk.new)
        if section.verb == ADD:
            calls.append(ToolCall("Write", part | {"content": f"{new}\n"}))
        else:
            calls.append(ToolCall("Edit", part | {"old_string": old, "new_string": new}))
        if section.moved_to:
            calls.append(ToolCall("Write", others | {"file_path": section.moved_to, "content": new}))
    return calls


def _as_patch(call: ToolCall) -> str:
    from agnostic_ai.formats.patches import adding, updating

    def text(key: str) -> str:
        return str(call.input.get(key, ""))

    if call.name == "Write":
        return adding(text("file_path"), text("content")).as_patch()
    return updating(text("file_path"), text("old_string"), text("new_string")).as_patch()
