"""Reads a command line for cmd.exe: chains, pipes, redirects, `%NAME%`, and the commands within `if` and `for`."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import NOT_EMPTY, SOME, UNKNOWN, marks_in, position_of
from agnostic_ai.guards.files.windows import from_windows
from agnostic_ai.guards.shells.windows_programs import as_posix_builtin
from agnostic_ai.guards.shells.windows_shell import Redirect, WindowsShell

_TOKEN = r'(?s)&&?|\|\|?|\n|[()]|\d?>&\d|\d?>>?|<|(?:"[^"\n]*"?|%[\w()]+%|\^.|[^\s&|<>()"])+'
_REDIRECT = r"\d?>>?|<"
_SEPARATORS = ("&", "&&", "||", "|", "\n")
_COMPARISONS = ("==", "equ", "neq", "lss", "leq", "gtr", "geq")


class Cmd(WindowsShell):
    @staticmethod
    def has_syntax_error(text: str) -> bool:
        """cmd takes almost any text. It has no here-document, and no string goes on over a line's end."""
        return "<<" in text or any(line.count('"') % 2 or line.count("'") % 2 for line in text.splitlines()[:-1])

    def script(self, text: str, stdin: str) -> str:
        tokens = re.findall(_TOKEN, re.sub(r"(?im)^\s*@?(rem\b|::).*|\^\r?\n", "", text))
        output, piped = "", stdin
        first, tests_errors = len(self.walk.commands), "errorlevel" in text.lower()
        while tokens:
            end = position_of(tokens, _SEPARATORS)
            printed = self.statement(tokens[:end], piped)
            separator = "".join(tokens[end : end + 1])
            if separator == "|":
                piped = printed
            else:
                output, piped = output + printed, stdin
            if separator == "||" or tests_errors:
                self.walk.folders.take_failure(first)
            if separator in ("&", "\n"):
                self.walk.folders.go_on(first)
            tokens = tokens[end + 1 :]
        return output

    def statement(self, tokens: list[str], stdin: str) -> str:
        if not tokens:
            return ""
        keyword = tokens[0].lower().lstrip("@")
        if keyword in ("(", ")", "else", "call"):
            return self.statement(tokens[1:], stdin)
        if keyword == "start":
            return self.statement(_started(tokens[1:]), "")
        if keyword == "if":
            return self.condition(tokens[1:], stdin)
        if keyword == "for":
            return self.loop(tokens[1:])
        end = _end_of_block(tokens)
        return self.simple(tokens[:end], stdin) + self.statement(tokens[end:], stdin)

    def condition(self, tokens: list[str], stdin: str) -> str:
        """Every branch counts as taken."""
        while tokens and tokens[0].lower() in ("/i", "not"):
            tokens = tokens[1:]
        if len(tokens) < 2:
            return ""
        length = 1
        if tokens[0].lower() in ("exist", "defined", "errorlevel"):
            length = 2
        elif tokens[1].lower() in _COMPARISONS:
            length = 3
        if tokens[0].lower() == "exist":
            self.run(["if", *tokens[:2]], ["test", "-e", from_windows(self.expanded(tokens[1]))], "", [])
        return self.statement(tokens[length:], stdin)

    def loop(self, tokens: list[str]) -> str:
        """`for /d %d in (a b) do rd /s %d` is read once for each item."""
        lower = [token.lower() for token in tokens]
        start, end = position_of(lower, ["in"]), position_of(lower, ["do"])
        if not 0 < start < end < len(tokens):
            return ""
        items = [item.strip('"') for item in tokens[start + 2 : end - 1]]
        if "/f" in lower[:start]:
            items = [NOT_EMPTY + marks_in(self.lines_for(" ".join(tokens[start + 2 : end - 1])))]
        elif "/r" in lower[:start]:
            items = [os.path.join(SOME, item) for item in items]
        variable = r"%%?(?:~[a-z]*)?" + re.escape(tokens[start - 1][-1])
        body = [re.split(variable, token) for token in tokens[end + 1 :]]
        return "".join(self.statement([item.join(parts) for parts in body], "") for item in items)

    def lines_for(self, source: str) -> str:
        """`for /f` reads what a command in single quotes prints, or else a file."""
        if source.startswith(("'", "`")):
            return self.walk.script(source.strip("'` ").replace("^|", "|"), "", "cmd")
        return self.simple(["type", source], "")

    def simple(self, tokens: list[str], stdin: str) -> str:
        words: list[str] = []
        redirects: list[Redirect] = []
        rest = iter(tokens)
        for token in rest:
            if re.fullmatch(_REDIRECT, token):
                redirects.append((token.removeprefix("1"), from_windows(self.expanded(next(rest, "")))))
            elif not re.fullmatch(r"\d?>&\d", token):
                words.append(self.expanded(token))
        if not words:
            return self.run([], [], stdin, redirects)
        words[:1] = _name_and_rest(words[0])
        return self.run(words, self.equivalent(words), stdin, redirects)

    def equivalent(self, words: list[str]) -> list[str]:
        if words[0].lower() != "set" or len(words) == 1:
            return as_posix_builtin(words)
        name, equals, value = " ".join(words[1:]).partition("=")
        if not equals:
            return ["printenv", name]
        self.export(name, value)
        return ["true"]

    def expanded(self, token: str) -> str:
        word = re.sub(r'"([^"]*)"?|\^(.)', r"\1\2", token)
        return re.sub(r"%([\w()]+)%", lambda found: self.variable(found[1]), word)

    def variable(self, name: str) -> str:
        if name.lower() == "cd":
            return self.walk.cwd
        value = self.environment(name)
        if value == UNKNOWN:  # On a command line, a variable that is not set stays as written, so it is never empty.
            return NOT_EMPTY
        return value


def _name_and_rest(word: str) -> list[str]:
    """cmd's own commands need no blank after their name, as in `rd/s/q`, `cd..` and `echo.`."""
    word = word.removeprefix("@")
    if glued := re.fullmatch(r"(?i)(rd|rmdir|del|erase)(/.*)|(cd|echo)([./\\].*)", word):
        return [part for part in glued.groups() if part]
    return [word]


def _started(tokens: list[str]) -> list[str]:
    """The command of `start "title" /wait COMMAND`."""
    if tokens and tokens[0].startswith('"'):
        tokens = tokens[1:]
    while tokens and tokens[0].startswith("/"):
        tokens = tokens[1:]
    return tokens


def _end_of_block(tokens: list[str]) -> int:
    """The position of the first `)` that closes a bracket from before these tokens."""
    depth = 0
    for position, token in enumerate(tokens):
        if token == "(":
            depth += 1
        elif token == ")":
            depth -= 1
        if depth < 0:
            return position
    return len(tokens)
