"""Walks a parsed shell script and lists the simple commands that it would run. Nothing is run."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Language, Node, Parser

from agnostic_ai.base.partial_imports import import_alone
from agnostic_ai.guards.command import DOWNLOAD, UNKNOWN, Command, CommandOptions
from agnostic_ai.guards.output import output_of
from agnostic_ai.guards.words import Expander, text_of
from agnostic_ai.guards.wrappers import SHELLS, inner_commands, program_text

MAX_NESTING = 16  # of scripts within scripts
_PARSER = Parser(Language(import_alone("tree_sitter_bash", "_binding").language()))
_WORDS = ("word", "string", "raw_string", "concatenation", "number", "simple_expansion", "expansion", "command_name")


def commands_in(script: str, cwd: str) -> list[Command]:
    """Raises RecursionError for a script that nests too deeply to follow."""
    walk = _Walk(cwd)
    walk.script(script.replace("\0", ""), "")
    return walk.commands


class _Walk:
    """Each step takes the text on its stdin and returns the text that it would print, both as far as known."""

    def __init__(self, cwd: str) -> None:
        self.commands: list[Command] = []
        self.variables = {"PWD": [cwd], "HOME": [os.path.expanduser("~")], "TMPDIR": [os.environ.get("TMPDIR", "/tmp")]}
        self.variables["SHELL"] = ["/bin/sh"]
        self.pushed: list[str] = []
        self.expand = Expander(self.variables, self.substitution)
        self.depth = 0

    @property
    def cwd(self) -> str:
        return self.variables["PWD"][0]

    def script(self, text: str, stdin: str) -> str:
        if self.depth >= MAX_NESTING:
            raise RecursionError("scripts are nested too deeply")
        self.depth += 1
        output = self.node(_PARSER.parse(text.encode(errors="replace")).root_node, stdin)
        self.depth -= 1
        return output

    def node(self, node: Node, stdin: str, redirects: Sequence[Node] = ()) -> str:
        kind, children = node.type, node.named_children
        if kind == "redirected_statement":
            body = node.child_by_field_name("body")
            own = [child for child in children if child != body]
            return self.node(body, stdin, [*own, *redirects]) if body else self.simple([], own, stdin)
        if kind == "command":
            return self.simple(children, redirects, stdin)
        if kind in ("pipeline", "list"):
            return self.chain(node, stdin, redirects)
        if redirects:
            return self.simple([], redirects, stdin, node)
        if kind == "variable_assignment":
            name, value = children[0], node.child_by_field_name("value")
            values = self.expand.values(value) if value else [""]
            self.variables[text_of(name)] = [self.expand.with_home(text) for text in values]
            return ""
        if kind == "for_statement":
            items = [word for item in node.children_by_field_name("value") for word in self.expand.words(item)]
            self.variables[text_of(children[0])] = items or [UNKNOWN]
            children = children[-1:]
        if kind == "file_redirect":  # as in `$(<file)`
            return self.simple([], [node], stdin)
        if kind in ("subshell", "command_substitution", "process_substitution", "function_definition"):
            with self.subshell():
                return "".join(self.node(child, stdin) for child in children)
        if kind == "ERROR":  # the grammar gave up, but loose words may still be a command that a shell would run
            self.simple([child for child in children if child.type in _WORDS], (), stdin)
        return "".join(self.node(child, stdin) for child in children)

    def chain(self, node: Node, stdin: str, redirects: Sequence[Node]) -> str:
        """The grammar hangs the last command's redirects on the whole chain."""
        steps = [child for child in node.named_children if child.type != "comment"]
        while steps and steps[0].type == "list":  # a loop, since a long chain nests as deep as it is long
            steps[:1] = steps[0].named_children
        output = ""
        for step in steps:
            own = redirects if step == steps[-1] else ()
            if node.type == "pipeline":
                stdin = output = self.node(step, stdin, own)
            else:
                output += self.node(step, stdin, own)
        return output

    def substitution(self, node: Node) -> str:
        return self.node(node, "")

    @contextmanager
    def subshell(self) -> Iterator[None]:
        saved = dict(self.variables)
        yield
        self.variables.clear()
        self.variables.update(saved)

    def simple(self, parts: Sequence[Node], redirects: Sequence[Node], stdin: str, body: Node | None = None) -> str:
        words: list[str] = []
        files: list[tuple[str, str]] = []
        following: list[Node] = []  # what stands after `<<EOF` on its line
        waiting = [*parts, *redirects]
        while waiting:
            part = waiting.pop(0)
            if part.type == "file_redirect":
                operator = next((child.type for child in part.children if not child.is_named), "")
                targets = part.children_by_field_name("destination")
                files += [(operator, word) for target in targets[:1] for word in self.expand.words(target)]
                waiting[:0] = targets[1:]
                stdin = files[-1][1] if operator == "<" and files and DOWNLOAD in files[-1][1] else stdin
            elif part.type == "herestring_redirect":
                stdin = "\n".join(self.expand.words(part.named_children[-1]))
            elif part.type == "heredoc_redirect":
                stdin = self.here_document(part)
                waiting[:0] = [*part.children_by_field_name("argument"), *part.children_by_field_name("redirect")]
                following += [child for child in part.children if child.type == "pipeline"]
                following += part.children_by_field_name("right")
            elif part.type == "variable_assignment":
                with self.subshell():
                    self.node(part, "")
            elif part.type == "subshell":  # as in `time (...)`
                self.node(part, stdin)
            else:
                words += self.expand.words(part)
        output = self.call(Command(words, self.cwd, stdin, files))
        for step in filter(None, (body, *following)):
            output = self.node(step, stdin if step == body else output)
        return output

    def here_document(self, redirect: Node) -> str:
        parts = {child.type: child for child in redirect.children}
        if "heredoc_body" not in parts:
            return ""
        if any(quote in text_of(parts["heredoc_start"]) for quote in "'\"\\"):
            return text_of(parts["heredoc_body"])
        with self.subshell():  # the grammar overlooks backticks here, but the shell runs them
            for script in re.findall(r"(?<!\\)`([^`]*)(?<!\\)`", text_of(parts["heredoc_body"])):
                self.script(script, "")
        return self.expand.interpolated(parts["heredoc_body"])[0]

    def call(self, command: Command) -> str:
        self.commands.append(command)
        if command.name in ("cd", "pushd", "popd"):
            self.change_folder(command)
            return ""
        if command.name == "read":
            for name in CommandOptions(command.arguments, "d n N p t u").operands:
                self.variables[name] = command.stdin.splitlines() or [UNKNOWN]
        if command.name in ("eval", "trap"):
            return self.script(program_text(command), command.stdin)
        if text := program_text(command):
            return self.program(command, text)
        outputs = [self.call(inner) for inner in inner_commands(command)]
        return "".join(outputs) if outputs and command.name != "find" else output_of(command)

    def program(self, command: Command, text: str) -> str:
        """Code that a shell or an interpreter is given."""
        stdin = "" if text == command.stdin else command.stdin
        with self.subshell():
            self.variables["PWD"] = [command.cwd]
            if command.name in SHELLS:
                given = command.words[command.words.index(text) + 1 :] if text in command.words else []
                self.variables.update({str(number): [word] for number, word in enumerate(given)}, **{"@": given[1:]})
                return self.script(text, stdin)
            from agnostic_ai.guards.inline_code import shell_equivalents

            for script in shell_equivalents(text):
                self.script(script, "")
        return output_of(command)

    def change_folder(self, command: Command) -> None:
        named = next(iter(CommandOptions(command.arguments).operands), self.variables["HOME"][0])
        if command.name == "pushd":
            self.pushed.append(self.cwd)
        elif command.name == "popd":
            named = self.pushed.pop() if self.pushed else UNKNOWN
        folder = self.variables.get("OLDPWD", [UNKNOWN])[0] if named == "-" else command.path(named)
        self.variables.update(OLDPWD=[self.cwd], PWD=[folder])
