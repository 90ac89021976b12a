"""References to variables in a server's fields, in each target's own syntax."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.yaml.reader import Verbatim
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Mcp, Target
from agnostic_ai.model.values import Server

REFERENCE = r"(\$?)\$\{(?!workspaceFolder|userHome)(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}"
_EDITOR_VARIABLE = r"(?<!\$)\$\{(?:workspaceFolder\w*|userHome|input:[^}]+)\}"


def sole_reference(text: str, prefix: str = "") -> str | None:
    """The variable's name, if the text is the prefix and one reference."""
    found = re.fullmatch(re.escape(prefix) + REFERENCE, text)
    if isinstance(text, Verbatim) or not found or found[1]:
        return None
    return found[2]


def required_variables(text: str) -> list[str]:
    """The variables that the text refers to with no default."""
    return [found[2] for found in re.finditer(REFERENCE, text) if not found[1] and found[3] is None]


def bearer_token_in(key: str) -> Callable[[Server], Server]:
    """An `Mcp.lift` for a harness that expands nothing, but has a key that names a token's variable."""

    def lift(server: Server) -> Server:
        for header, value in server.headers.items():
            if header.lower() == "authorization" and (name := sole_reference(value, "Bearer ")):
                others = {other: text for other, text in server.headers.items() if other != header}
                return server._replace(headers=others, lifted={key: name})
        return server

    return lift


class NotExpanded(Exception):
    """A reference in a field where the target leaves it as text."""


class References(NamedTuple):
    ctx: Context
    target: Target
    mcp: Mcp
    spec: Spec

    def text(self, value: Any, field: str) -> str:
        if self.is_misread(value, field):
            message = f"{self.target.title} will expand the `$` in `{field}`; put the text in a variable"
            self.ctx.note(self.target, self.spec, message, field, WARNING)
        if isinstance(value, Verbatim) or "${" not in value:
            return str(value)
        if not self.mcp.editor_variables:
            value = re.sub(_EDITOR_VARIABLE, lambda found: self.editor_variable(found[0], field), value)
        return re.sub(REFERENCE, lambda found: self.reference(found, field), value)

    def is_misread(self, value: str, field: str) -> bool:
        """Whether the target would expand a dollar sign that is plain text in the source."""
        if not self.mcp.expands_any_dollar or self.is_own(field):
            return False
        if isinstance(value, Verbatim):
            return "$" in value
        return bool(re.search(r"\$[\w($]", value))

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
            raise NotExpanded(field)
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
            if self.is_misread(value, field):
                message = f"`{field}.{key}` is left out: {self.target.title} would expand its `$`; put it in a variable"
                self.ctx.note(self.target, self.spec, message, field, WARNING)
                continue
            try:
                result[key] = self.text(value, field)
            except NotExpanded:
                message = f"`{field}.{key}` is left out: {self.target.title} cannot fill in `{value}`"
                if not self.mcp.references_in_project:
                    message += " from a project's file, though a local server inherits the environment"
                self.ctx.note(self.target, self.spec, message, field, WARNING)
        return result
