"""MCP servers, with references to variables in each target's own syntax."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.address import ABSENT, canonical, lookup
from agnostic_ai.formats.yaml.reader import Verbatim
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Mcp, Target
from agnostic_ai.model.values import Server
from agnostic_ai.native.hook_layout import is_read_beside
from agnostic_ai.native.servers import InSeconds, is_same_server, server_address
from agnostic_ai.render.fields import translate
from agnostic_ai.render.kept_entries import kept_data

REFERENCE = r"(\$?)\$\{(?!workspaceFolder|userHome)(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}"
_EDITOR_VARIABLE = r"(?<!\$)\$\{(?:workspaceFolder\w*|userHome|input:[^}]+)\}"
_CONNECTION = ("type", "command", "args", "env", "url", "headers", "enabled", "name", "description")


def sole_reference(text: str, prefix: str = "") -> str | None:
    """The variable's name, if the text is the prefix and one reference."""
    found = None if isinstance(text, Verbatim) else re.fullmatch(re.escape(prefix) + REFERENCE, text)
    return found[2] if found and not found[1] else None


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


def _write_all(ctx: Context, target: Target, mcp: Mcp, own: str, written: dict[str, dict[str, Spec]]) -> None:
    hider = mcp.hidden_by and ctx.path(target, mcp.hidden_by)
    if not hider or ctx.option(target, "mcp-file") or not (written.get(hider) or hider in ctx.survey.foreign):
        hider = None
    if hider:
        _carry_over(ctx, target, mcp, own, hider)
    for spec in _enabled(ctx, target):
        paths = [path for path in ctx.kept_places(spec, target) if path == own or is_read_beside(own, path)]
        if hider or not paths:
            paths.append(hider or own)
        for path in paths:
            there = written.setdefault(path, {})
            address = server_address(mcp, spec.name)
            if spec.name in there:
                if output := ctx.outputs.get((path, canonical(address))):
                    ctx.add(output._replace(targets=(target.name,)))
            elif path == hider and lookup(ctx.survey.foreign.get(path, {}), address) is not ABSENT:
                ctx.note(target, spec, f"it reads the `{spec.name}` that is written by hand in {path}")
            elif write_server(ctx, target, mcp, spec, path):
                there[spec.name] = spec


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
    transport = fields.get("type", "http" if fields.get("url") else "stdio").replace("streamable-", "")
    if transport not in mcp.types:
        ctx.unsupported(target, spec, f"{target.title} has no `{transport}` servers")
        return False
    server = Server(
        transport,
        fields.get("command", ""),
        fields.get("args", []),
        fields.get("env", {}) if transport == "stdio" else {},
        fields.get("url", ""),
        fields.get("headers", {}) if transport != "stdio" else {},
    )
    references = _References(ctx, target, mcp, spec)
    try:
        entry = _entry(references, references.lifted(server))
    except _NotExpanded as field:
        ctx.unsupported(target, spec, f"{target.title} expands no variables in `{field}`; pass them through `env`")
        return False
    native = {key: value for key, value in fields.items() if key in spec.native(target.name) and key not in _CONNECTION}
    extras = {key: value for key, value in fields.items() if key not in _CONNECTION and key not in native}
    if "cwd" in mcp.takes and "cwd" in extras:
        try:
            extras["cwd"] = references.text(extras["cwd"], "args")  # it is expanded wherever arguments are
        except _NotExpanded:
            message = f"`cwd` is left out: {target.title} cannot fill in `{extras.pop('cwd')}`"
            ctx.note(target, spec, message, "cwd", WARNING)
    entry |= translate(ctx, target, spec, extras, mcp.takes)
    # What `finish` adds is a default, so an entry without it means the same.
    unfinished = entry | native
    if mcp.finish:
        entry = mcp.finish(dict(entry))
    entry |= native
    if mcp.name_key:
        entry = {mcp.name_key: spec.name} | entry
    address = server_address(mcp, spec.name)
    if path in ctx.kept_places(spec, target):
        current = lookup(kept_data(ctx, path), address)
        if any(is_same_server(mcp, current, spelling) for spelling in (entry, unfinished)):
            entry = current
    ctx.entry(target, path, address, entry, "mcps", spec.file)
    return True


def _enabled(ctx: Context, target: Target) -> list[Spec]:
    return [spec for spec in ctx.specs("mcps", target) if spec.fields_for(target.name).get("enabled", True)]


def _carry_over(ctx: Context, target: Target, mcp: Mcp, own: str, hider: str) -> None:
    """Copy the user's servers into the new file that hides theirs."""
    servers = ctx.survey.foreign.get(own, {}).get(mcp.address[0])
    if hider in ctx.survey.foreign or not isinstance(servers, Mapping):
        return
    for name, entry in servers.items():
        if name not in {spec.name for spec in ctx.specs("mcps", target)}:
            ctx.entry(target, hider, (*mcp.address, name), entry, "mcps", own)
            ctx.note(target, Spec("mcps", name, own, ""), f"`{name}` is copied to {hider}, which hides this file")


class _NotExpanded(Exception):
    """A reference in a field where the target leaves it as text."""


class _References(NamedTuple):
    ctx: Context
    target: Target
    mcp: Mcp
    spec: Spec

    def text(self, value: Any, field: str) -> str:
        if isinstance(value, Verbatim) or "${" not in value:
            return str(value)
        if not self.mcp.editor_variables:
            value = re.sub(_EDITOR_VARIABLE, lambda found: self.editor_variable(found[0], field), value)
        return re.sub(REFERENCE, lambda found: self.reference(found, field), value)

    def editor_variable(self, variable: str, field: str) -> str:
        if variable == "${userHome}" and self.mcp.reference and field in self.mcp.expands_in:
            return "${HOME}"
        if variable == "${workspaceFolder}":
            self.ctx.note(self.target, self.spec, f"`{variable}` becomes `.`, the folder that it starts in", field)
            return "."
        message = f"`{variable}` stays as written: only an editor fills it in; use `${{NAME}}`"
        self.ctx.note(self.target, self.spec, message, field, WARNING)
        return variable

    def lifted(self, server: Server) -> Server:
        if not self.mcp.lift:
            return server
        result = self.mcp.lift(server)
        for field, before, after in (("env", server.env, result.env), ("headers", server.headers, result.headers)):
            for value in (value for key, value in before.items() if key not in after):
                if (found := re.search(REFERENCE, value)) and found[3] is not None:
                    self.note_lost_default(found[2], field)
        return result

    def note_lost_default(self, name: str, field: str) -> None:
        self.ctx.note(self.target, self.spec, f"the default of `{name}` is lost, so the variable must be set", field)

    def reference(self, found: re.Match[str], field: str) -> str:
        escape, name, default = found.groups()
        expands = self.mcp.reference and field in self.mcp.expands_in
        if escape:
            if expands and self.mcp.reference.format(name) == found[0][1:]:
                self.ctx.note(self.target, self.spec, f"it has no escape, so it will expand {found[0][1:]}", field)
            return found[0][1:]
        if not expands:
            raise _NotExpanded(field)
        if default is not None and not self.mcp.defaults:
            self.note_lost_default(name, field)
        elif default is not None:
            name = f"{name}:-{default}"
        return self.mcp.reference.format(name)

    def is_own(self, field: str) -> bool:
        """Whether the user wrote the field for this target alone."""
        return field in self.spec.native(self.target.name) or self.spec.fields.get("target") == [self.target.name]

    def mapping(self, values: Mapping[str, str], field: str) -> dict[str, str]:
        result = {}
        for key, value in values.items():
            if self.mcp.runs_prefix and value.startswith(self.mcp.runs_prefix) and not self.is_own(field):
                message = f"`{field}.{key}` is left out: {self.target.title} would run it as a command"
                self.ctx.note(self.target, self.spec, message, field, WARNING)
                continue
            try:
                result[key] = self.text(value, field)
            except _NotExpanded:
                message = f"`{field}.{key}` is left out: {self.target.title} cannot fill in `{value}`"
                self.ctx.note(self.target, self.spec, message, field, WARNING)
        return result


def _entry(references: _References, server: Server) -> Json:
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
