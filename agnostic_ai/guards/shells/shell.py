"""Walks a parsed shell script and lists the simple commands that it would run. Nothing is run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from agnostic_ai.guards.command import (
    NOT_EMPTY,
    TRACING_SHELLS,
    UNKNOWN,
    Command,
    marks_in,
    without_marks,
)
from agnostic_ai.guards.effects import COPIERS
from agnostic_ai.guards.rules.flow import Flow, exports_nothing, is_traced_after, may_insert_secret, writes_settings
from agnostic_ai.guards.shells.bash_grammar import parse
from agnostic_ai.guards.shells.command_parts import CommandParts
from agnostic_ai.guards.shells.folders import FOLDER_CHANGES, Folders
from agnostic_ai.guards.shells.functions import Functions
from agnostic_ai.guards.shells.output import output_of
from agnostic_ai.guards.shells.programs import SHELLS, WINDOWS_SHELLS, program_text, runner_of
from agnostic_ai.guards.shells.scope import Scope
from agnostic_ai.guards.shells.words import Expander, text_of
from agnostic_ai.guards.shells.wrappers import inner_commands

MAX_NESTING = 16  # This many scripts may lie within each other.
_WORDS = ("word", "string", "raw_string", "concatenation", "number", "simple_expansion", "expansion", "command_name")
_SUBSHELLS = ("subshell", "command_substitution", "process_substitution")


def commands_in(script: str, cwd: str, shell: str = "bash", is_remote: bool = False) -> list[Command]:
    """Raises RecursionError for a script that nests too deeply to follow."""
    walk = Walk(cwd)
    walk.scope.is_remote = is_remote
    walk.flow.show(walk.script(without_marks(script).replace("\0", ""), "", shell))
    walk.run_traps()
    walk.flow.show(walk.functions.output_of_unfollowed())
    return walk.commands


def has_syntax_error(script: str) -> bool:
    return parse(script).has_error


class Walk:
    """Each step takes the text on its stdin and returns the text that it would print, both as far as known."""

    def __init__(self, cwd: str) -> None:
        self.commands: list[Command] = []
        self.scope = Scope(cwd)
        self.variables = self.scope.variables
        self.folders = Folders(self.scope, self.commands)
        self.functions = Functions(self)
        self.flow = Flow()
        self.expand = Expander(self.scope, self.substitution, self.secret_variable, self.flow.marks_in_excerpt)
        self.traps: list[str] = []  # The shell runs these scripts when it ends.
        self.depth = 0

    @property
    def cwd(self) -> str:
        return self.scope.cwd

    def script(self, text: str, stdin: str, shell: str = "bash") -> str:
        if self.depth >= MAX_NESTING:
            raise RecursionError("scripts are nested too deeply")
        self.depth += 1
        if shell == "bash":
            output = self.node(parse(text), stdin)
        else:
            from agnostic_ai.guards.shells.windows_shell import reader_of

            output = reader_of(shell)(self).script(text, stdin)
        self.depth -= 1
        return output

    def node(self, node: Node, stdin: str, redirects: Sequence[Node] = ()) -> str:
        kind, children = node.type, node.named_children
        if kind == "redirected_statement":
            body = node.child_by_field_name("body")
            own = [child for child in children if child != body]
            if body is None:
                return self.simple([], own, stdin)
            return self.node(body, stdin, [*own, *redirects])
        if kind == "command":
            return self.simple(children, redirects, stdin)
        if kind in ("pipeline", "list"):
            return self.chain(node, stdin, redirects)
        if redirects:
            return self.simple([], redirects, stdin, node)
        if kind == "file_redirect":  # This is the inside of `$(<file)`.
            return self.simple([], [node], stdin)
        return self.compound(node, stdin)

    def compound(self, node: Node, stdin: str) -> str:
        kind, children = node.type, node.named_children
        if kind == "variable_assignment":
            self.assign(node)
            return ""
        if kind == "function_definition":
            self.functions.define(node)
            return ""
        if kind == "unset_command":
            self.scope.exported.difference_update(map(text_of, children))
        if kind in ("declaration_command", "test_command"):
            return self.builtin(node, stdin)
        if kind in _SUBSHELLS:
            with self.subshell():
                return self.each(children, stdin)
        if kind == "for_statement":
            from agnostic_ai.guards.shells.loops import loop_output

            return loop_output(self, node, stdin)
        if kind == "ERROR":  # The grammar gave up, but loose words may still be a command that a shell would run.
            loose = self.simple([child for child in children if child.type in _WORDS], (), stdin)
            return marks_in(loose) + self.each(children, stdin)
        return self.each(children, stdin)

    def each(self, nodes: Sequence[Node], stdin: str) -> str:
        output = ""
        for node in nodes:
            output += self.statement(node, stdin)
        return output

    def statement(self, node: Node, stdin: str) -> str:
        if node.next_sibling and node.next_sibling.type == "&":
            with self.subshell():
                return self.node(node, stdin)
        first = len(self.commands)
        output = self.node(node, stdin)
        if self.scope.failed_cd and _is_condition(node):
            self.folders.take_failure(first)
        self.folders.go_on(first)
        if node.type in ("if_statement", "list") and not _is_condition(node):
            self.folders.leave_branch(first)
        return output

    def assign(self, node: Node) -> str:
        """Returns the variable's name."""
        name, bracket, _ = text_of(node.named_children[0]).partition("[")
        value = node.child_by_field_name("value")
        values = self.expand.values(value) if value else [""]
        values = [self.expand.with_home(text) for text in values]
        is_added = node.children[1].type == "+="
        if bracket or (is_added and value and value.type == "array"):
            self.scope.add_items(name, values)
        elif is_added:
            self.variables[name] = [self.expand.variable(name)[0] + text for text in values]
        else:
            self.variables[name] = values
        if self.flow.is_traced:
            self.flow.show("".join(values))
        return name

    def builtin(self, node: Node, stdin: str) -> str:
        """`export` and `[ ... ]` have a grammar of their own. Of their like, only `declare -p` prints what it names."""
        words = text_of(node).split()
        for name in (text_of(child).partition("=")[0] for child in node.named_children):
            if words[0] == "export":
                self.scope.exported.add(name)
            elif words[0] == "local":
                self.scope.make_local(name)
        first = len(self.commands)
        self.each(node.named_children, stdin)
        is_substituted = [child.type for child in node.named_children] == ["command_substitution"]
        if words[0] == "export" and is_substituted and exports_nothing(self.commands[first:], self.commands[:first]):
            return self.call(Command(["export"], self.cwd))
        if node.type == "test_command":
            self.imply(["test", *(word.strip("\"'") for word in words[1:-1])])
        elif all(word.startswith("-") for word in words[1:]):
            return self.call(Command(words, self.cwd))
        elif words[1] == "-p" and words[0] in ("declare", "typeset"):
            return "".join(value for name in words[2:] for value in self.expand.variable(name))
        return ""

    def chain(self, node: Node, stdin: str, redirects: Sequence[Node]) -> str:
        """The grammar hangs the last command's redirects on the whole chain."""
        parts = list(node.children)
        while parts and parts[0].type == "list":  # A long chain nests as deep as it is long, so this is a loop.
            parts[:1] = parts[0].children
        parts = [part for part in parts if part.type != "comment"]
        output, first = "", len(self.commands)
        for step in self.steps(parts):
            own = redirects if step == parts[-1] else ()
            start = len(self.commands)
            if node.type == "pipeline":
                stdin = output = self.node(step, stdin, own)
            elif step.prev_sibling and step.prev_sibling.type == "||":
                with self.folders.alternative(first):
                    output += self.node(step, stdin, own)
            else:
                output += self.node(step, stdin, own)
            self.link_step(step, first, start)
        return output

    def link_step(self, step: Node, first: int, start: int) -> None:
        """Tell the step's commands of those before them. The chain's start at `first`, and the step's at `start`."""
        is_piped = step.parent is not None and step.parent.type == "pipeline"
        follows_success = start > first and step.prev_sibling is not None and step.prev_sibling.type == "&&"
        for command in self.commands[start:]:
            if is_piped:
                command.beside += self.commands[first:start]
            elif follows_success:
                command.awaited = command.awaited or self.commands[start - 1]

    def steps(self, parts: list[Node]) -> Iterator[Node]:
        """The commands to follow, out of a chain's commands and operators."""
        return (part for part in parts if part.is_named)

    def substitution(self, node: Node) -> str:
        return self.node(node, "")

    def secret_variable(self, name: str) -> str:
        """The value of a variable whose name says that it holds a secret."""
        return UNKNOWN + self.flow.mark(self.imply(["printenv", name]))

    def imply(self, words: list[str]) -> Command:
        """List a command that stands for something in the script, which does not name it."""
        command = Command(words, self.cwd)
        command.is_implied = True
        command.is_remote = self.scope.is_remote
        self.commands.append(command)
        return command

    @contextmanager
    def subshell(self) -> Iterator[None]:
        was_traced, traps = self.flow.is_traced, self.traps
        self.traps = []
        with self.scope.subshell():
            yield
            self.run_traps()
        self.flow.is_traced, self.traps = was_traced, traps

    def run_traps(self) -> None:
        """A trap has the folder and the variables of the script's end. One that a trap sets never runs."""
        for script in list(self.traps):
            self.flow.show(self.script(script, ""))

    def simple(self, nodes: Sequence[Node], redirects: Sequence[Node], stdin: str, body: Node | None = None) -> str:
        """Run one command. With a `body`, the redirects belong to that compound command."""
        parts = CommandParts(self, stdin)
        parts.gather([*nodes, *redirects])
        command = Command(parts.words, self.cwd, parts.stdin, parts.files)
        command.variables = self.scope.exports() | parts.variables
        command.beside = parts.beside
        output = self.call(command)
        self.flow.written.note_text(command, output)
        if body:
            output = self.node(body, parts.stdin + marks_in(output))
        output = self.flow.after_redirects(command, output)
        for step in parts.following:
            if step.type != "pipeline":
                self.flow.show(output)
            output = self.node(step, output)
        return output

    def call(self, command: Command) -> str:
        if command.name in COPIERS:
            command.destination = self.folders.destination(command)
        self.commands.append(command)
        command.is_traced = self.flow.is_traced
        command.finds_new_settings = self.flow.has_new_settings
        self.flow.has_new_settings |= writes_settings(command)
        command.is_remote = self.scope.is_remote
        command.sources = list(map(self.flow.source, marks_in(command.stdin_marks + command.word_marks)))
        if command.name in FOLDER_CHANGES:
            self.folders.change(command)
            return ""
        if command.name in ("read", "mapfile", "readarray"):
            self.scope.read_input(command, self.flow.marks_read(command))
        position = len(self.commands) - 1
        output = self.output(command)
        if may_insert_secret(command):
            from agnostic_ai.guards.rules.templates import inserted_marks

            marks = inserted_marks(command, self.expand.variable)
            if not self.flow.written.note_own_writes(command, marks):
                output += marks
        return output + self.flow.marks_out(command, output, _readers(self.commands[position:]))

    def output(self, command: Command) -> str:
        if self.functions.follows(command):
            return self.functions.output(command)
        if command.words == ["shift"]:
            self.scope.shift()
            return ""
        if command.words[:2] == ["set", "--"]:
            self.scope.set_parameters([self.scope.parameters()[0], *command.marked_words[2:]])
            return ""
        if command.words[:2] == ["printf", "-v"] and len(command.words) > 3:
            self.variables[command.words[2]] = [NOT_EMPTY + command.word_marks]
            return ""
        if command.name == "trap" and "RETURN" not in command.arguments:
            self.traps.append(program_text(command))
            return ""
        if command.name in ("eval", "trap"):
            return self.script(program_text(command), command.stdin)
        if text := program_text(command):
            return self.program(command, text, _parameters(command, text))
        if text := self.flow.written.text_named_by(command):
            is_program = command.path("".join(command.words[:1])) in self.flow.written.texts
            if runner := runner_of(command, text, is_program):
                return self.program(runner, text, ())
            command.stdin = command.stdin or text
        inner, first = inner_commands(command), len(self.commands)
        printed = "".join(self.inner_output(command, other) for other in inner)
        for other in self.commands[first:]:
            other.sources = other.sources or ([command] if command.name == "find" else command.sources)
        if inner and command.name != "find":
            command.is_wrapper = len(inner) == 1 and not inner[0].is_remote
            return printed
        return output_of(command) + marks_in(printed)

    def inner_output(self, wrapper: Command, inner: Command) -> str:
        if inner.is_remote:
            with self.scope.other_machine():
                return self.call(inner)
        inner.variables = wrapper.variables | inner.variables
        return self.call(inner)

    def program(self, command: Command, text: str, parameters: Sequence[str]) -> str:
        """Run the code that a shell or an interpreter is given."""
        stdin = "" if text == command.stdin else command.stdin
        with self.subshell():
            self.scope.enter(command)
            if command.name in SHELLS:
                self.scope.set_parameters(parameters)
                if command.name in TRACING_SHELLS:
                    self.flow.is_traced = is_traced_after(command, was_traced=False)
                return self.script(text, stdin, WINDOWS_SHELLS.get(command.name, "bash"))
            from agnostic_ai.guards.shells.inline_code import shell_equivalents

            printed = "".join(self.script(script, "") for script in shell_equivalents(text))
        return output_of(command) + marks_in(printed)


def _is_condition(node: Node) -> bool:
    parent = node.parent or node
    return parent.type == "negated_command" or node in parent.children_by_field_name("condition")


def _readers(commands: list[Command]) -> list[Command]:
    """All the commands if each only starts the next, as in `ssh host sudo psql`. Otherwise just the first."""
    has_input = commands[0].stdin_marks or commands[0].redirects
    if has_input and all(inner_commands(wrapper) or program_text(wrapper) for wrapper in commands[:-1]):
        return commands
    return commands[:1]


def _parameters(shell: Command, text: str) -> list[str]:
    """The words after `sh -c SCRIPT` are the script's parameters."""
    if text not in shell.words:
        return []
    return shell.words[shell.words.index(text) + 1 :]
