"""A PowerShell script's own functions. Each is followed where it is called, since only there are its values known."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from agnostic_ai.guards.shells.functions import Definitions
from agnostic_ai.guards.shells.powershell.parameters import Argument, Parameters
from agnostic_ai.guards.shells.words import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from agnostic_ai.guards.shells.powershell.reader import PowerShell

_ABOVE_PARAMETERS = ("function_parameter_declaration", "script_block", "param_block", "parameter_list")


class _Function(NamedTuple):
    node: Node
    pieces: list[str]  # These are the words and strings of the text that defines it.


class Functions:
    def __init__(self, reader: PowerShell) -> None:
        self.reader = reader
        self.defined: Definitions[_Function] = Definitions()
        self.given: dict[str, list[str]] = {}  # The latest call gives these values to its parameters.

    def define(self, node: Node) -> list[str]:
        name = "".join(text_of(child) for child in node.children if child.type == "function_name")
        self.defined.add(name.lower(), _Function(node, self.reader.pieces))
        return []

    def follows(self, name: str) -> bool:
        return self.defined.follows(name.lower(), self.reader.walk.commands)

    def output(self, name: str, arguments: list[Argument], piped: list[str]) -> list[str]:
        with self.defined.call(name.lower()) as function:
            return self._call(function, arguments, piped)

    def output_of_unfollowed(self) -> list[str]:
        items = []
        for function in self.defined.unreached():
            with self.reader.walk.subshell():
                items += self._run(function)
        return items

    def _call(self, function: _Function, arguments: list[Argument], piped: list[str]) -> list[str]:
        variables = self.reader.walk.variables
        parameters = _parameters(function.node)
        names = [name for name, is_switch in parameters.items() if not is_switch]
        switches = [name for name, is_switch in parameters.items() if is_switch]
        own = [f"${name}" for name in (*names, "_", "args", "input")]
        hidden = {key: variables[key] for key in own if key in variables}
        self.given = Parameters(arguments, " ".join(names), "", switches).given
        variables["$args"] = [value for argument in arguments for value in argument]
        if piped:
            variables["$_"] = variables["$input"] = piped
            self.given = dict.fromkeys(names, piped) | self.given  # Any other parameter may take the items.
        items = self._run(function)
        variables.update(hidden)
        return items

    def _run(self, function: _Function) -> list[str]:
        outer, self.reader.pieces = self.reader.pieces, function.pieces
        items = self.reader.each(function.node.named_children)
        self.reader.pieces, self.given = outer, {}
        return items


def _parameters(node: Node) -> dict[str, bool]:
    """Each parameter's name, in their order, and whether it is a switch."""
    found: dict[str, bool] = {}
    for child in node.named_children:
        if child.type in _ABOVE_PARAMETERS:
            found |= _parameters(child)
        elif child.type == "script_parameter":
            name = "".join(text_of(part) for part in child.named_children if part.type == "variable")
            found[name[1:].lower()] = "[switch]" in text_of(child).lower()
    return found
