"""MCP servers, with references to variables in each target's own syntax."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.yaml.reader import Verbatim
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Mcp, Target
from agnostic_ai.model.values import Server
from agnostic_ai.render.fields import translate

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
    return lambda entry: then(entry | ({key: -(-entry[key] // 1000)} if key in entry else {}))


def render_servers(ctx: Context) -> None:
    written: dict[str, dict[str, Spec]] = {}
    # A target whose file another's can hide goes last, when it is known whether that file will exist.
    for target in sorted(ctx.targets, key=lambda t: (not ctx.is_shared(t), bool(t.mcp and t.mcp.hidden_by))):
        mcp = target.mcp
        path = mcp and ctx.path(target, mcp.at, "mcp-file")
        if not mcp or not path:
            for spec in _enabled(ctx, target):
                ctx.unsupported(target, spec, ctx.user_level_hint(target, mcp and mcp.at, "servers"))
            continue
        hider = mcp.hidden_by and ctx.path(target, mcp.hidden_by)
        if hider and (written.get(hider) or hider in ctx.survey.foreign) and not ctx.option(target, "mcp-file"):
            _carry_over(ctx, target, mcp, path, hider)
            path = hider
        there = written.setdefault(path, {})
        for spec in _enabled(ctx, target):
            if spec.name in there:
                if output := ctx.outputs.get((path, canonical((*mcp.address, spec.name)))):
                    ctx.add(output._replace(targets=(target.name,)))
            elif write_server(ctx, target, mcp, spec, path):
                there[spec.name] = spec
    for target in ctx.targets:
        places = (target.mcp.at, target.mcp.hidden_by or target.mcp.at, *target.mcp.also_reads) if target.mcp else ()
        for path in dict.fromkeys(ctx.paths(target, places)):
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
    entry = (mcp.finish(entry) if mcp.finish else entry) | native
    named = {mcp.name_key: spec.name} if mcp.name_key else {}
    ctx.entry(target, path, (*mcp.address, named if mcp.listed else spec.name), named | entry, "mcps", spec.file)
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
        return self.mcp.reference.format(f"{name}:-{default}" if default is not None and self.mcp.defaults else name)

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
