"""Reads a harness's entry for an MCP server in the source's words."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.address import Step, canonical
from agnostic_ai.model.target import At, Json, Mcp

# People paste entries from one harness into another, so each spelling is read everywhere.
_SPELLINGS = {
    "type": ("type", "transport"),
    "command": ("command", "cmd"),
    "args": ("args",),
    "env": ("env", "environment", "envs"),
    "url": ("url", "httpUrl", "serverUrl", "uri"),
    "headers": ("headers", "http_headers"),
}
STANDARD = Mcp(At(None))  # Most harnesses and plugins lay out a server in this way.
CONNECTION = tuple(_SPELLINGS)
_SHARED = ("cwd", "timeout")


class InstalledServer(NamedTuple):
    fields: Json  # Every harness can share these.
    native: Json  # These are the entry's other keys.


class InSeconds:
    """An `Mcp.finish` that turns the milliseconds under one key into seconds."""

    def __init__(self, key: str, then: Callable[[Json], Json]) -> None:
        self.key = key
        self.then = then

    def __call__(self, entry: Json) -> Json:
        if self.key in entry:
            entry = entry | {self.key: -(-entry[self.key] // 1000)}
        return self.then(entry)


def server_address(mcp: Mcp, name: str) -> tuple[Step, ...]:
    if mcp.listed:
        return (*mcp.address, {mcp.name_key: name})
    return (*mcp.address, name)


def read_entry(mcp: Mcp, entry: Any) -> InstalledServer | None:
    """An entry with no command or address gives None."""
    if not isinstance(entry, Mapping):
        return None
    native = {key: value for key, value in entry.items() if key not in mcp.state_keys}
    if isinstance(nested := native.get("command"), Mapping):  # The form is `command: {path, args, env}`.
        native |= {"command" if key == "path" else key: value for key, value in nested.items()}
    fields = _take_connection(mcp, native)
    if fields is None:
        return None
    fields |= _shared_fields(mcp, native)
    is_disabled, is_enabled = native.pop("disabled", False), native.pop("enabled", True)
    fields["disabled"] = bool(is_disabled) or is_enabled is False
    fields["description"] = native.pop("description", None)
    native.pop("name", None)
    return InstalledServer({key: value for key, value in fields.items() if value}, native)


def _shared_fields(mcp: Mcp, native: Json) -> Json:
    """The entry's settings that have the same name and meaning in the source."""
    fields = {}
    for key in _SHARED:
        is_in_seconds = isinstance(mcp.finish, InSeconds) and mcp.finish.key == key
        if key in native and mcp.takes.get(key) == key and not is_in_seconds:
            fields[key] = native[key]
    oauth = native.get("oauth")
    if isinstance(oauth, Mapping):
        client = oauth.get(mcp.oauth_keys.get("clientId", "clientId"))
        if client:
            fields["oauth"] = {"clientId": client}
    return fields


def is_same_server(mcp: Mcp, one: Any, other: Any) -> bool:
    """Whether two entries differ only in spelling, such as an empty `args` or a `type` that is the default."""
    meanings = []
    for entry in (one, other):
        server = read_entry(mcp, entry)
        if server is None or misshapen_key(entry):
            return False
        server.fields.pop("description", None)
        meanings.append(canonical(server))
    return meanings[0] == meanings[1]


def misshapen_key(entry: Mapping[str, Any]) -> str | None:
    """The key that holds something other than the list or map that belongs there."""
    for field, shape in (("args", list), ("env", Mapping), ("headers", Mapping)):
        for key in _SPELLINGS[field]:
            if entry.get(key) and not isinstance(entry[key], shape):
                return key
    return None


def _take_connection(mcp: Mcp, native: Json) -> Json | None:
    url_key = next((key for key in (*mcp.url_keys.values(), *_SPELLINGS["url"]) if native.get(key)), "url")
    url = native.pop(url_key, None)
    kind, command, arguments = (_take(native, field) for field in ("type", "command", "args"))
    env, headers = (_take_mapping(mcp, native, field) for field in ("env", "headers"))
    _take_variable_names(mcp, native, env, headers)
    if not isinstance(arguments, list):
        arguments = []
    if isinstance(command, list) and command:
        command, arguments = command[0], command[1:] + arguments
    if command:
        words = [_in_source_syntax(mcp, word, "args") for word in arguments]
        return {"command": _in_source_syntax(mcp, command, "command"), "args": words, "env": env}
    if url:
        return {"type": _transport(mcp, kind, url_key), "url": _in_source_syntax(mcp, url, "url"), "headers": headers}
    return None


def _take(native: Json, field: str) -> Any:
    return next((native.pop(key) for key in _SPELLINGS[field] if key in native), None)


def _take_mapping(mcp: Mcp, native: Json, field: str) -> Json:
    values = _take(native, field)
    if not isinstance(values, Mapping):
        return {}
    return {key: _in_source_syntax(mcp, value, field) for key, value in values.items()}


def _take_variable_names(mcp: Mcp, native: Json, env: Json, headers: Json) -> None:
    for key in mcp.variable_keys:
        names = native.get(key)
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            env |= {name: f"${{{name}}}" for name in native.pop(key)}
        elif isinstance(names, Mapping):
            headers |= {header: f"${{{name}}}" for header, name in native.pop(key).items()}
        elif isinstance(names, str):
            headers["Authorization"] = f"Bearer ${{{native.pop(key)}}}"


def _transport(mcp: Mcp, written: Any, url_key: str) -> str | None:
    """The default, `http`, gives None, and so does an entry that does not say."""
    fitting = [
        transport
        for transport, name in mcp.types.items()
        if transport != "stdio" and name == written and mcp.url_keys.get(transport, "url") == url_key
    ]
    transport = fitting[0] if len(fitting) == 1 else written
    return transport if transport in ("sse", "ws") else None


def _in_source_syntax(mcp: Mcp, value: Any, field: str) -> str:
    text = value if isinstance(value, str) else canonical(value)
    if not mcp.reference or field not in mcp.expands_in:
        return re.sub(r"\$\{(?!workspaceFolder|userHome)(?=[A-Za-z_])", "$${", text)
    lead, tail = map(re.escape, mcp.reference.format("\0").split("\0"))
    text = re.sub(rf"{lead}([A-Za-z_]\w*){tail}", r"${\1}", text.replace("${env:", "${"))
    # A `$NAME` among other words may be meant for a shell, so it counts only as a whole value, a token or an option's.
    if field == "headers" or not re.search(r"\s", text):
        return re.sub(r"(?<![^ =])\$([A-Z_][A-Z0-9_]*)(?![^&])", r"${\1}", text)
    return text
