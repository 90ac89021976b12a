"""Walks a parsed PowerShell script and lists the simple commands that it would run. Nothing is run."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator

from tree_sitter import Language, Node, Parser

from agnostic_ai.base.partial_imports import import_alone
from agnostic_ai.guards.command import AS_TEXT, NOT_EMPTY, UNKNOWN, Command, marks_in
from agnostic_ai.guards.files.windows import NULL_DEVICE
from agnostic_ai.guards.shells.loops import forget_counters
from agnostic_ai.guards.shells.powershell.cmdlets import Equivalent, equivalent_of
from agnostic_ai.guards.shells.powershell.functions import Functions
from agnostic_ai.guards.shells.powershell.listings import as_condition, narrowed
from agnostic_ai.guards.shells.powershell.members import file_call, made_from, member_value, operator_value
from agnostic_ai.guards.shells.powershell.outline import REDIRECT, VARIABLE, outline_of
from agnostic_ai.guards.shells.powershell.parameters import Argument, as_path, items_of
from agnostic_ai.guards.shells.powershell.searches import block_arguments
from agnostic_ai.guards.shells.powershell.words import Expander
from agnostic_ai.guards.shells.shell import Walk
from agnostic_ai.guards.shells.windows_shell import Redirect, WindowsShell
from agnostic_ai.guards.shells.words import text_of

MAX_ROUNDS = 256  # The loops of one script are followed for this many items, and after that each for its first.
_PARSER = Parser(Language(import_alone("tree_sitter_powershell", "_binding").language()))
_WORDS = ("command_name", "generic_token")
_FOR_EACH = ("foreach-object", "foreach", "%")
_WHERE = ("where-object", "where", "?")
_HEEDS_ERRORS = r"(?i)\$\?|\bstop\b(?!-)"  # The script tests `$?`, or has `Stop` as its action on an error.
_CONDITIONS = ("while_condition", "switch_condition", "for_condition")


def _parse(outline: str) -> Node:
    return _PARSER.parse(outline.encode(errors="replace")).root_node


class PowerShell(WindowsShell):
    """Each step returns the items that it would put into the pipeline, as far as they are known."""

    def __init__(self, walk: Walk) -> None:
        super().__init__(walk)
        self.rounds = 0
        self.pieces: list[str] = []  # These are the words and strings of the script that is being read.
        self.arrays: set[str] = set()  # `+=` adds an item to these variables, and text to any other.
        self.heeds_errors = False
        self.functions = Functions(self)

    @staticmethod
    def has_syntax_error(text: str) -> bool:
        """PowerShell has no `<`, though the grammar takes it for a redirect."""
        outline = outline_of(text).text
        return "<" in outline or _parse(outline).has_error

    def script(self, text: str, stdin: str) -> str:
        self.walk.variables["$input"] = items_of(stdin)
        self.heeds_errors = re.search(_HEEDS_ERRORS, text) is not None
        return "\n".join(self.code(text) + self.functions.output_of_unfollowed())

    def code(self, text: str) -> list[str]:
        outer, outline = self.pieces, outline_of(text)
        self.pieces = outline.pieces
        items = self.values(_parse(outline.text))
        self.pieces = outer
        return items

    def values(self, node: Node) -> list[str]:
        # The grammar wraps each operand in a node for every level of precedence.
        while node.child_count == 1 and node.type not in _READERS and node.children[0].is_named:
            node = node.children[0]
        if read := _READERS.get(node.type):
            return read(self, node)
        if node.type.endswith("_expression") and node.child_count == 3:
            return self.operation(node)
        return self.each(node.named_children)

    def each(self, nodes: list[Node]) -> list[str]:
        return [item for node in nodes for item in self.values(node)]

    def statements(self, node: Node) -> list[str]:
        """PowerShell goes on after a `cd` that has failed, unless the script says otherwise."""
        items = []
        for statement in node.named_children:
            first = len(self.walk.commands)
            items += self.values(statement)
            if self.heeds_errors or any(text_of(part) == "||" for part in statement.children):
                self.walk.folders.take_failure(first)
            self.walk.folders.go_on(first)
        return items

    def piece(self, node: Node) -> str:
        """The word or string that the node stands for. Empty for any other node."""
        found = re.fullmatch(r"w(\d+)|'(\d+)'", text_of(node).strip())
        if not found or (number := int(found[1] or found[2])) >= len(self.pieces):
            return ""
        return self.pieces[number]

    def expanded(self, word: str) -> list[str]:
        return Expander(self.variable, self.code).values(word)

    def variable(self, written: str) -> list[str]:
        name = _variable_name(written)
        if name.startswith("env:"):
            return [self.environment(name.removeprefix("env:"))]
        # A script cannot change these. After `$home = 'scratch'` fails, `$home` is still the user's home.
        fixed = {"home": [os.path.expanduser("~")], "pwd": [self.walk.cwd], "true": ["True"], "false": ["False"]}
        if name in fixed:
            return fixed[name]
        if name == "null":
            return []
        return self.walk.variables.get(f"${name}", [UNKNOWN])

    def assignment(self, node: Node) -> list[str]:
        target, operator, value = node.children[0], node.children[1], node.children[-1]
        values = self.values(value)
        variables = [re.fullmatch(rf"\s*(?:\[.*\])?\s*({VARIABLE})\s*", part) for part in text_of(target).split(",")]
        if not any(variables):  # A property or an element is set, and a command may give its owner.
            self.values(target)
        for position, variable in enumerate(variables):
            if variable and len(variables) > 1:
                self.assign(variable[1], values[position : position + 1] or made_from(values))
            elif variable and text_of(operator) == "+=":
                self.assign(variable[1], self.extended(variable[1], values))
            elif variable:
                self.assign(variable[1], values)
                if text_of(value).lstrip().startswith("@("):
                    self.arrays.add(_variable_name(variable[1]))
        return []

    def assign(self, written: str, values: list[str]) -> None:
        name = _variable_name(written)
        if name.startswith("env:"):
            self.export(name.removeprefix("env:"), " ".join(values))
        else:
            self.walk.variables[f"${name}"] = values

    def extended(self, written: str, values: list[str]) -> list[str]:
        if _variable_name(written) in self.arrays:
            return self.variable(written) + values
        return operator_value("+", self.variable(written), values)

    def parameter(self, node: Node) -> list[str]:
        """If no call is known to give the parameter a value, its caller is still taken to give one."""
        for variable in (text_of(child) for child in node.named_children if child.type == "variable"):
            self.assign(variable, self.functions.given.get(_variable_name(variable)) or [NOT_EMPTY])
        self.each(node.named_children)
        return []

    def condition(self, node: Node) -> list[str]:
        """What a condition gives is not printed."""
        self.each(node.named_children)
        return []

    def branches(self, node: Node) -> list[str]:
        """Every branch counts as taken."""
        items = []
        for child in node.named_children:
            printed = self.values(child)
            if child.type != "pipeline":
                items += printed
        return items

    def foreach(self, node: Node) -> list[str]:
        parts = {child.type: child for child in node.named_children}
        if not {"variable", "pipeline", "statement_block"} <= parts.keys():
            return self.each(node.named_children)
        name = _variable_name(text_of(parts["variable"]))
        return self.loop(name, self.values(parts["pipeline"]), [parts["statement_block"]])

    def loop(self, name: str, items: list[str], body: list[Node]) -> list[str]:
        printed = []
        forget_counters(self.walk, "".join(map(text_of, body)))
        for item in items[: max(1, MAX_ROUNDS - self.rounds)] or [UNKNOWN]:
            self.rounds += 1
            self.walk.variables[f"${name}"] = [item]
            printed += self.each(body)
        return printed

    def pipeline(self, node: Node) -> list[str]:
        items: list[str] = []
        outer, self.streaming = self.streaming, []
        for step in node.named_children:
            if step.type == "command":
                first = len(self.walk.commands)
                items = self.command(list(_elements(step)), items)
                self.streaming += self.walk.commands[first:][-1:]
            else:
                items = self.values(step)
        self.streaming = outer
        return items

    def unparsed(self, node: Node) -> list[str]:
        """The grammar gave up, but loose words may still be a command that PowerShell would run."""
        words = [child for child in node.children if text_of(child).strip()[:1] == "w" and self.piece(child)]
        others = [child for child in node.named_children if child not in words]
        return self.command(words, []) + self.each(others)

    def command(self, elements: list[Node], piped: list[str]) -> list[str]:
        if elements and self.piece(elements[0]) in ("&", "."):
            elements = elements[1:]
        blocks = [element for element in elements if element.type == "script_block_expression"]
        arguments, redirects = self.arguments([element for element in elements if element not in blocks])
        name = ""
        if arguments and elements[0] not in blocks:
            name = "".join(arguments.pop(0)[:1])
        if self.functions.follows(name):
            printed = self.loop("_", piped[:1], blocks)  # The function may run a block that it is given.
            name, piped = "", printed + self.functions.output(name, arguments, piped)
        elif name.lower() in _FOR_EACH:
            piped = self.for_each(blocks, arguments, piped)
        elif name.lower() in _WHERE:
            self.loop("_", piped[:1], blocks)
            outline, strings = as_condition(arguments)
            for block in blocks:
                outline, strings = text_of(block), self.strings_in(block)
                arguments += block_arguments(outline, strings)
            items = self.cmdlet(name, arguments, redirects, piped)
            return narrowed(items, piped, self.walk.flow, outline, strings)
        elif blocks:  # Any other command may run its block, as `Invoke-Command` and `pwsh` do.
            piped = piped + self.loop("_", piped[:1], blocks)
        return self.cmdlet(name, arguments, redirects, piped)

    def cmdlet(self, name: str, arguments: list[Argument], redirects: list[Redirect], piped: list[str]) -> list[str]:
        """Run the command. With no name, or after ForEach-Object, only its redirects are left to do."""
        written = [name, *(value for argument in arguments for value in argument)]
        if name and name.lower() not in _FOR_EACH:
            equivalent = equivalent_of(name, arguments, "\n".join(piped), self.walk.cwd)
        elif redirects:
            equivalent = Equivalent(["cat"])
        else:
            return piped
        return self.perform(written, equivalent._replace(redirects=equivalent.redirects + redirects), piped)

    def perform(self, written: list[str], equivalent: Equivalent, piped: list[str]) -> list[str]:
        output = self.run(written, equivalent.words, "\n".join(piped), equivalent.redirects)
        if equivalent.is_shown:
            self.walk.flow.show(output)
            return []
        if equivalent.items or any(operator in (">", ">>") for operator, _ in equivalent.redirects):
            return equivalent.items
        return items_of(output)

    def for_each(self, blocks: list[Node], arguments: list[Argument], piped: list[str]) -> list[str]:
        if blocks:
            return self.loop("_", piped, blocks)
        name = "".join(value for argument in arguments[:1] for value in argument).lower()
        return self.member_of(name, piped, [])

    def member_of(self, name: str, owner: list[str], arguments: list[str]) -> list[str]:
        """A listed file's `FullName` is a text. Select-String searches that text, where it would open the file."""
        values = member_value(name, owner, arguments)
        if name == "fullname" and marks_in("".join(values)):
            mark = self.walk.flow.mark(Command(AS_TEXT, self.walk.cwd))
            return [value + mark for value in values]
        return values

    def strings_in(self, block: Node) -> list[str]:
        expander = Expander(self.variable, lambda _: [UNKNOWN])  # The block's commands have been listed already.
        return ["".join(expander.values(string)) for string in self.pieces_in(block, r"'(\d+)'")]

    def pieces_in(self, node: Node, form: str) -> list[str]:
        numbers = map(int, re.findall(form, text_of(node)))
        return [self.pieces[number] for number in numbers if number < len(self.pieces)]

    def arguments(self, elements: list[Node]) -> tuple[list[Argument], list[Redirect]]:
        arguments: list[Argument] = []
        redirects: list[Redirect] = []
        rest = iter(elements)
        for element in rest:
            word = self.piece(element)
            if REDIRECT.fullmatch(word):
                if "&" not in word:
                    redirects.append((word.lstrip("1*"), self.redirected_file(next(rest, None))))
            elif word.startswith(",") and arguments:
                arguments[-1] = arguments[-1] + self.argument(next(rest, None))
            elif re.fullmatch(r"@\w+", word):  # Each value of the variable is an argument of its own.
                arguments += [[value] for value in self.variable("$" + word[1:])]
            elif word != "--%":
                arguments.append(self.argument(element))
        return arguments, redirects

    def argument(self, element: Node | None) -> Argument:
        if element is None:
            return []
        if element.type in _WORDS or self.piece(element):
            return self.expanded(self.piece(element))
        return self.values(element)

    def redirected_file(self, element: Node | None) -> str:
        return as_path("".join(self.argument(element)[:1])) or NULL_DEVICE

    def operation(self, node: Node) -> list[str]:
        left, operator, right = node.children
        if not left.is_named or text_of(operator) == ",":
            return self.each(node.named_children)
        name, values, others = text_of(operator).lower(), self.values(left), self.values(right)
        if name.endswith(("match", "like")) and self.gives_lines(left):  # Then the operator picks some of them.
            return made_from(values)
        return operator_value(name, values, others)

    def gives_lines(self, node: Node) -> bool:
        words = [word.lower() for word in self.pieces_in(node, r"\bw(\d+) ")]
        return text_of(node).startswith("(") and bool(words) and "-raw" not in words

    def unary(self, node: Node) -> list[str]:
        values = self.each(node.named_children)
        if re.match(r"(?i)\s*(!|-not|\[(void|bool|boolean)\])", text_of(node)):
            return [UNKNOWN]
        return values

    def element(self, node: Node) -> list[str]:
        values = self.values(node.children[0])
        index = self.each(node.named_children[1:])
        if len(values) > 1 and "".join(index) in map(str, range(-1, len(values))):
            return [values[int("".join(index))]]
        return made_from(values)

    def member(self, node: Node) -> list[str]:
        """A property, or the call of a method."""
        owner = node.children[0]
        name = "".join(text_of(child) for child in node.children if child.type == "member_name").lower()
        values = self.values(owner)
        given = [child for child in node.children if child.type == "argument_list"]
        if not given and (following := _next_element(node)) and following.type == "argument_list":
            given = [following]  # Among a command's arguments, the grammar sets a method's brackets apart.
        arguments = self.each(given)
        if name == "getenvironmentvariable":
            return [self.environment("".join(arguments[:1]))]
        type_name = text_of(owner).lower().strip("[] ")
        if given and (equivalent := file_call(type_name, values, name, arguments)):
            return self.perform([name, *arguments[:1]], equivalent, [])
        return self.member_of(name, values, arguments)

    def hash_entry(self, node: Node) -> list[str]:
        """An entry is kept as the parameter that it becomes when the table is splatted."""
        key = self.piece(node.children[0]).strip("'\"") or text_of(node.children[0]).strip()
        return [f"-{key}:{value}" for value in self.each(node.named_children[1:])]


def _variable_name(written: str) -> str:
    name = written.strip().removeprefix("$").strip("{}").lower()
    if name == "psitem":
        return "_"
    return re.sub("^(script|global|local|using):", "", name)


def _elements(command: Node) -> Iterator[Node]:
    for child in command.named_children:
        if child.type in ("command_elements", "ERROR"):
            yield from _elements(child)
        elif child.type not in ("command_argument_sep", "argument_list"):
            yield _innermost(child)


def _innermost(node: Node) -> Node:
    while node.child_count == 1 and node.type.endswith("_expression"):
        node = node.children[0]
    return node


def _next_element(node: Node) -> Node | None:
    while node.parent and node.parent.child_count == 1:
        node = node.parent
    return node.next_sibling


_READERS: dict[str, Callable[[PowerShell, Node], list[str]]] = {
    "statement_list": PowerShell.statements,
    "pipeline_chain": PowerShell.pipeline,
    "command": lambda reader, node: reader.command(list(_elements(node)), []),
    "ERROR": PowerShell.unparsed,
    "assignment_expression": PowerShell.assignment,
    **dict.fromkeys(_CONDITIONS, PowerShell.condition),
    **dict.fromkeys(("if_statement", "elseif_clause"), PowerShell.branches),
    "function_statement": lambda reader, node: reader.functions.define(node),
    "script_parameter": PowerShell.parameter,
    "foreach_statement": PowerShell.foreach,
    "variable": lambda reader, node: reader.variable(text_of(node)),
    "string_literal": lambda reader, node: reader.expanded(reader.piece(node)),
    "integer_literal": lambda _, node: [text_of(node)],
    "expression_with_unary_operator": PowerShell.unary,
    "element_access": PowerShell.element,
    **dict.fromkeys(("member_access", "invokation_expression"), PowerShell.member),
    "hash_entry": PowerShell.hash_entry,
}
