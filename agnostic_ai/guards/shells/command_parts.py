"""Gathers the words, redirects, variables and input of one simple command from its nodes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import DOWNLOAD, Command, marks_in
from agnostic_ai.guards.shells.bash_grammar import parse
from agnostic_ai.guards.shells.words import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from agnostic_ai.guards.shells.shell import Walk


class CommandParts:
    def __init__(self, walk: Walk, stdin: str) -> None:
        self.walk = walk
        self.stdin = stdin
        self.words: list[str] = []
        self.files: list[tuple[str, str]] = []
        self.variables: dict[str, str] = {}
        self.following: list[Node] = []  # These stand after `<<EOF` on its line.
        self.beside: list[Command] = []  # These run after a redirect has opened its file.
        self.last_word_end = -1

    def gather(self, nodes: list[Node]) -> None:
        waiting = list(nodes)
        while waiting:
            waiting[:1] = self._add(waiting[0])

    def _add(self, node: Node) -> list[Node]:
        """Returns the nodes that the grammar hung on this one, which come next."""
        if node.type == "file_redirect":
            return self._add_file_redirect(node)
        if node.type == "heredoc_redirect":
            return self._add_here_document(node)
        if node.type == "herestring_redirect":
            self.stdin = "\n".join(self.walk.expand.words(node.named_children[-1]))
        elif node.type == "variable_assignment":
            with self.walk.subshell():
                name = self.walk.assign(node)
                self.variables[name] = self.walk.variables[name][0]
        elif node.type == "subshell":  # `time (...)` has one among its words.
            self.walk.flow.show(self.walk.node(node, self.stdin))
        else:
            self._add_words(self.walk.expand.words(node), node)
        return []

    def _add_words(self, words: list[str], node: Node) -> None:
        """The grammar ends a word before a backtick, so a node that touches the one before it goes on with its word."""
        if node.start_byte == self.last_word_end:
            self.words[-1] += "".join(words[:1])
            self.words += words[1:]
        elif words:
            self.words += words
        else:
            return
        self.last_word_end = node.end_byte

    def _add_file_redirect(self, node: Node) -> list[Node]:
        operator = next((child.type for child in node.children if not child.is_named), "")
        descriptor = node.child_by_field_name("descriptor")
        if descriptor and text_of(descriptor) != "1" and operator.startswith(">"):
            operator = text_of(descriptor) + operator
        targets = node.children_by_field_name("destination")
        for word in (word for target in targets[:1] for word in self.walk.expand.words(target)):
            self.files.append((operator, word))
            if operator == "<" and (DOWNLOAD in word or marks_in(word)):
                self.stdin = word
        return targets[1:]

    def _add_here_document(self, node: Node) -> list[Node]:
        first = len(self.walk.commands)
        self.stdin = self._here_document_text(node)
        if self.files:
            self.beside += self.walk.commands[first:]
        self.following += [child for child in node.children if child.type == "pipeline"]
        self.following += node.children_by_field_name("right")
        return [*node.children_by_field_name("argument"), *node.children_by_field_name("redirect")]

    def _here_document_text(self, redirect: Node) -> str:
        parts = {child.type: child for child in redirect.children}
        if "heredoc_body" not in parts:
            return ""
        body = parts["heredoc_body"]
        if any(quote in text_of(parts["heredoc_start"]) for quote in "'\"\\"):
            return text_of(body)
        with self.walk.subshell():  # The grammar overlooks backticks here, but the shell runs them.
            scripts = re.findall(r"(?<!\\)`([^`]*)(?<!\\)`", text_of(body))
            marks = marks_in("".join(self.walk.script(script, "") for script in scripts))
        return self.walk.expand.interpolated(_with_every_expansion(body))[0] + marks


def _with_every_expansion(body: Node) -> Node:
    """The grammar overlooks an expansion that opens an indented line, so such a text is parsed again without it."""
    text = text_of(body)
    if not re.search(r"(?m)^[ \t]*\$", text):
        return body
    flush = re.sub(r"(?m)^[ \t]+(?=\$)", "", text)
    statement = parse(f": <<END_OF_TEXT\n{flush}\nEND_OF_TEXT\n").children[0]
    inner = (node for redirect in statement.children for node in redirect.children)
    return next((node for node in inner if node.type == "heredoc_body"), body)
