"""MCP servers, in each target's file and shape."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Iterable, Mapping

from agnostic_ai.formats.address import ABSENT, canonical, lookup
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import WARNING, Output
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Mcp, Target
from agnostic_ai.model.values import Server
from agnostic_ai.native.hook_layout import is_read_beside
from agnostic_ai.native.servers import InSeconds, is_same_server, server_address
from agnostic_ai.render.fields import is_limit, translate
from agnostic_ai.render.kept_entries import kept_data
from agnostic_ai.render.references import NotExpanded, References

_LOCAL_KEYS = ("cwd", "envFile")
_CONNECTION = ("type", "command", "args", "env", "url", "headers", "enabled", "name", "description")


def renaming(**names: str) -> Callable[[Json], Json]:
    """An `Mcp.finish` that gives the standard keys other names."""
    return lambda entry: {names.get(key, key): value for key, value in entry.items()}


def in_seconds(key: str, then: Callable[[Json], Json] = dict) -> Callable[[Json], Json]:
    """An `Mcp.finish` for a harness whose timeout is not in milliseconds."""
    return InSeconds(key, then)


def render_servers(ctx: Context) -> None:
    written: dict[str, dict[str, Spec]] = {}
    # A target whose file another's can hide goes last, when it is known whether that file will exist.
    for target in sorted(ctx.targets, key=lambda t: (not ctx.is_shared(t), bool(t.mcp and t.mcp.hidden_by))):
        mcp = target.mcp
        if mcp and (path := ctx.path(target, mcp.at, "mcp-file")):
            _write_all(ctx, target, mcp, path, written)
        else:
            for spec in _enabled(ctx, target):
                ctx.unsupported(target, spec, ctx.user_level_hint(target, mcp and mcp.at, "servers"))
    for target in ctx.targets:
        if target.mcp:
            _note_leaks(ctx, target, target.mcp, written)


def _hider(ctx: Context, target: Target, mcp: Mcp, written: dict[str, dict[str, Spec]]) -> str | None:
    """Another harness's file that the target reads in place of its own, if that file will exist."""
    hider = mcp.hidden_by and ctx.path(target, mcp.hidden_by)
    if not hider or ctx.option(target, "mcp-file"):
        return None
    if written.get(hider) or hider in ctx.survey.foreign:
        return hider
    return None


def _write_all(ctx: Context, target: Target, mcp: Mcp, own: str, written: dict[str, dict[str, Spec]]) -> None:
    hider = _hider(ctx, target, mcp, written)
    if hider:
        _carry_over(ctx, target, mcp, own, hider, written.get(hider, {}))
    read = {own, *ctx.later_files(target, mcp.at)}
    for spec in _enabled(ctx, target):
        paths = [path for path in ctx.kept_places(spec, target) if path in read or is_read_beside(own, path)]
        if hider or not paths:
            paths.append(hider or own)
        for path in paths:
            there = written.setdefault(path, {})
            address = server_address(mcp, spec.name)
            if spec.name in there:
                if output := ctx.outputs.get((path, canonical(address))):
                    _share_entry(ctx, target, mcp, spec, output)
            elif path == hider and lookup(ctx.survey.foreign.get(path, {}), address) is not ABSENT:
                ctx.note(target, spec, f"it reads the `{spec.name}` that is written by hand in {path}")
            elif write_server(ctx, target, mcp, spec, path):
                there[spec.name] = spec


def _share_entry(ctx: Context, target: Target, mcp: Mcp, spec: Spec, output: Output) -> None:
    """The target reads the entry that was written for another harness, which lacks the target's own tool filter."""
    fields = spec.fields_for(target.name)
    limits = {key: value for key, value in fields.items() if is_limit(key, value)}
    own = translate(ctx, target, spec, limits, mcp.takes)
    missing = {key: value for key, value in own.items() if key not in output.value}
    if missing and any(output.path in ctx.places_of(spec, name) for name in output.targets):
        for key in missing:
            message = f"`{key}` is lost: it reads the entry in {output.path}; repeat it under `x-{output.targets[0]}`"
            ctx.note(target, spec, message, key, WARNING)
    elif missing:
        output = ctx.outputs[output.key] = output._replace(value=output.value | missing)
    ctx.add(output._replace(targets=(target.name,)))


def _note_leaks(ctx: Context, target: Target, mcp: Mcp, written: dict[str, dict[str, Spec]]) -> None:
    for path in dict.fromkeys(ctx.paths(target, (mcp.at, mcp.hidden_by or mcp.at, *mcp.also_reads))):
        for spec in written.get(path, {}).values():
            if not spec.reaches(target.name):
                ctx.note_leak(target, spec, path)


def write_servers(ctx: Context, target: Target, mcp: Mcp) -> None:
    """A second file of the target's, in another shape."""
    if path := ctx.path(target, mcp.at):
        for spec in _enabled(ctx, target):
            write_server(ctx, target, mcp, spec, path)


def write_server(ctx: Context, target: Target, mcp: Mcp, spec: Spec, path: str) -> bool:
    fields = spec.fields_for(target.name)
    server = _server(fields)
    mcp = _layout_for(ctx, mcp, server)
    references = References(ctx, target, mcp, spec)
    entry = _connection(references, server)
    if entry is None:
        return False
    own_keys = spec.native(target.name).keys() - {*_CONNECTION, *mcp.state_keys}
    native = {key: value for key, value in fields.items() if key in own_keys}
    entry |= _extras(references, {key: value for key, value in fields.items() if key not in (*_CONNECTION, *native)})
    # What `finish` adds is a default, so an entry without it means the same.
    unfinished = entry | native
    if mcp.finish:
        entry = mcp.finish(dict(entry))
    entry |= native
    is_kept = path in ctx.kept_places(spec, target)
    if is_kept:
        name = spec.name
    else:
        name = _name(ctx, target, mcp, spec)
    if mcp.name_key:
        entry = {mcp.name_key: name} | entry
    address = server_address(mcp, name)
    if is_kept:
        current = lookup(kept_data(ctx, path), address)
        if is_same_server(mcp, current, entry) or is_same_server(mcp, current, unfinished):
            entry = current
    ctx.entry(target, path, address, entry, "mcps", spec.file)
    return True


def _layout_for(ctx: Context, mcp: Mcp, server: Server) -> Mcp:
    """The harness's layout, less what it does not take in this file or for this transport."""
    if not ctx.is_global and not mcp.references_in_project:
        mcp = mcp._replace(reference="")
    if server.transport != "stdio":  # Some harnesses refuse a remote server that has these keys.
        takes = {key: own for key, own in mcp.takes.items() if key not in _LOCAL_KEYS}
        mcp = mcp._replace(takes=takes)
    return mcp


def _server(fields: Json) -> Server:
    usual = "http" if fields.get("url") else "stdio"
    transport = fields.get("type", usual).replace("streamable-", "")
    if transport == "stdio":
        return Server(transport, fields.get("command", ""), fields.get("args", []), fields.get("env", {}), "", {})
    return Server(transport, "", [], {}, fields.get("url", ""), fields.get("headers", {}))


def _connection(references: References, server: Server) -> Json | None:
    """The keys that say how to reach the server. None means that the target cannot, and a note says why."""
    ctx, target, mcp, spec = references
    if server.transport not in mcp.types:
        ctx.unsupported(target, spec, f"{target.title} has no `{server.transport}` servers")
        return None
    try:
        return _entry(references, references.lifted(server))
    except NotExpanded as field:
        if mcp.references_in_project:
            remedy = "pass them through `env`"
        else:
            remedy = "it does after `agnostic-ai sync --global`"
        ctx.unsupported(target, spec, f"{target.title} expands no variables in `{field}`; {remedy}")
        return None


def _extras(references: References, extras: Json) -> Json:
    ctx, target, mcp, spec = references
    if "cwd" in mcp.takes and "cwd" in extras:
        try:
            extras["cwd"] = references.text(extras["cwd"], "args")  # It is expanded wherever arguments are.
        except NotExpanded:
            message = f"`cwd` is left out: {target.title} cannot fill in `{extras.pop('cwd')}`"
            ctx.note(target, spec, message, "cwd", WARNING)
    if mcp.oauth_keys and isinstance(extras.get("oauth"), Mapping):
        given = extras.pop("oauth")
        for key in sorted(given.keys() - mcp.oauth_keys.keys()):
            ctx.note(target, spec, f"`oauth.{key}` has no effect in {target.title}", "oauth")
        if oauth := {own: given[key] for key, own in mcp.oauth_keys.items() if key in given}:
            return translate(ctx, target, spec, extras, mcp.takes) | {"oauth": oauth}
    return translate(ctx, target, spec, extras, mcp.takes)


def _name(ctx: Context, target: Target, mcp: Mcp, spec: Spec) -> str:
    """The server's name, with a hyphen for each run of characters that the target refuses."""

    def accepted(name: str) -> str:
        return re.sub(f"-*[^{mcp.name_pattern}]+(?:-|[^{mcp.name_pattern}])*", "-", name).strip("-") or "server"

    if not mcp.name_pattern or re.fullmatch(f"[{mcp.name_pattern}]+", spec.name):
        return spec.name
    name = accepted(spec.name)
    if any(other is not spec and accepted(other.name) == name for other in ctx.specs("mcps", target)):
        name += f"-{zlib.crc32(spec.name.encode()):08x}"
    ctx.note(target, spec, f"named `{name}` here, since it refuses other characters", "name")
    return name


def _enabled(ctx: Context, target: Target) -> list[Spec]:
    return [spec for spec in ctx.specs("mcps", target) if spec.fields_for(target.name).get("enabled", True)]


def _carry_over(ctx: Context, target: Target, mcp: Mcp, own: str, hider: str, written: Iterable[str]) -> None:
    """Copy the user's servers into the new file that hides theirs. `written` names the servers that it has already."""
    servers = ctx.survey.foreign.get(own, {}).get(mcp.address[0])
    if hider in ctx.survey.foreign or not isinstance(servers, Mapping):
        return
    taken = {spec.name for spec in ctx.specs("mcps", target)} | set(written)
    for name, entry in servers.items():
        if name not in taken:
            ctx.entry(target, hider, (*mcp.address, name), entry, "mcps", own)
            ctx.note(target, Spec("mcps", name, own, ""), f"`{name}` is copied to {hider}, which hides this file")


def _entry(references: References, server: Server) -> Json:
    mcp = references.mcp
    entry: Json = {"type": mcp.types[server.transport]}
    if server.transport == "stdio":
        entry["command"] = references.text(server.command, "command")
        entry["args"] = [references.text(argument, "args") for argument in server.args]
        entry["env"] = references.mapping(server.env, "env")
    else:
        entry[mcp.url_keys.get(server.transport, "url")] = references.text(server.url, "url")
        entry["headers"] = references.mapping(server.headers, "headers")
    return {key: value for key, value in (entry | server.lifted).items() if value}
