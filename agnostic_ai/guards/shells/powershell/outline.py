"""Takes the strings and command words out of a script, so that the grammar sees only its structure.

PowerShell splits text in one way after a command's name, and in another within an expression. The grammar knows the
second well, but fails on everyday words such as `--`, `--key=1` and `$env:TEMP\\x`. So the outline has `w0` for the
first word and `'1'` for the string after it, and their text is kept beside it.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from agnostic_ai.guards.command import names

VARIABLE = r"\$(?:\{[^}]*\}|(?:\w+:(?=\w))?\w+|[$?^])"
REDIRECT = re.compile(r"[1-6*]?>(?:&[12]|>)?")
SINGLE_QUOTED = re.compile(r"'(?:[^']|'')*(?:'|\Z)")

# PowerShell takes a word processor's dashes and quotes for the plain ones.
_TYPOGRAPHY = str.maketrans("\u2013\u2014\u2018\u2019\u201c\u201d", "--''\"\"")
_BLANK = re.compile(r"(?s)(?:[^\S\n]|`\r?\n|<#.*?(?:#>|\Z)|#[^\n]*|\n\s*(?=\|[^|]))+")
_SEPARATOR = re.compile(r"(?:&&|\|\|?)\s*|[;\n]")
_OPENING = re.compile(r"[$@]?\(|@?\{")
_HERE_STRING = re.compile(r"""(?s)@(['"])[^\S\n]*(?=\n).*?(?:\n\1@|\Z)""")
_COMMA = re.compile(r",\s*")
_CALL = re.compile(r"&|\.(?=[\s$({'\"])")
_ATTRIBUTE = r"\[(?:[^][\n]|\[[^][\n]*\])*\]\s*"
_PARAMETERS = re.compile(rf"(?i)(?:{_ATTRIBUTE})*param\s*(?=\()")
_MEMBER = re.compile(r"(?:\.|::)\w+")
_VARIABLE_WITH_MEMBER = re.compile(rf"(?>{VARIABLE})(?=\.\w|\[|::)")
_NUMBER = re.compile(r"(?i)0x[\da-f]+|\d+(?:\.\d+)?(?:[kmgt]b|[ld])?(?![\w\\])")
_EXPRESSION_START = re.compile(r"[$@(\[{'\"!+,<=-]|:\w")
_TOKEN = re.compile(rf"(?s){VARIABLE}|\w+|.")
_NAME = re.compile(r"[A-Za-z]+(?![^\s({;)}])")
_WORD_PART = re.compile(r"""`[^\r\n]|[$@]\{[^}\n]*\}|[^\s;|&(){},'"`]""")
_STRING_PART = re.compile(r'(?s)`.|""|[^"]')
_KEYWORDS = names(
    "if elseif else switch for foreach while do until try catch finally trap function filter param begin process end"
    " class enum using break continue return throw exit"
)
# The grammar lacks PowerShell 7's operators, so the outline has older ones that run the same commands.
_NEWER_OPERATOR = re.compile(r"\?\?=?|\?\.?|(?<!:):(?=\s)")
_OLDER_OPERATORS = {"??=": "=", "??": "+", "?.": ".", "?": " -and ", ":": " -and "}
_BEFORE_STATEMENT = ("=", "in", "return", "throw", "exit")


class Outline(NamedTuple):
    text: str
    pieces: list[str]  # These are the words and strings as they were written.


def outline_of(script: str) -> Outline:
    scanner = _Scanner(script.translate(_TYPOGRAPHY))
    while scanner.position < len(script):  # A stray closing bracket ends the statements early.
        scanner.statements()
    return Outline("".join(scanner.outline) + "\n", scanner.pieces)


def subexpression_end(text: str, start: int) -> int:
    """The position after the bracket that closes the `$(` at `start`."""
    scanner = _Scanner(text, start)
    scanner.group()
    return scanner.position


class _Scanner:
    def __init__(self, text: str, position: int = 0) -> None:
        self.text = text
        self.position = position
        self.outline: list[str] = []
        self.pieces: list[str] = []

    def at(self, *starts: str) -> bool:
        return self.text.startswith(starts, self.position)

    def sees(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.position)
        return found[0] if found else ""

    def skip(self, pattern: re.Pattern[str]) -> str:
        skipped = self.sees(pattern)
        self.position += len(skipped)
        return skipped

    def copy(self, pattern: re.Pattern[str]) -> str:
        self.outline.append(self.skip(pattern))
        return self.outline[-1]

    def set_aside(self, start: int, form: str) -> None:
        """Keep the text from `start` on as a piece, and put its number into the outline."""
        self.outline.append(form.format(len(self.pieces)))
        self.pieces.append(self.text[start : self.position])

    def has_more(self) -> bool:
        """Whether the statement goes on after any blanks and comments."""
        if self.skip(_BLANK):
            self.outline.append(" ")
        return self.position < len(self.text) and not self.at(";", "\n", "|", "&&", ")", "}")

    def statements(self, has_keys: bool = False) -> None:
        """Read up to and past the closing bracket. In a hash table, each statement starts with a key."""
        separator = ""
        while True:
            is_piped = separator.rstrip() == "|"
            if self.has_more():
                self.statement(is_piped, is_key=has_keys and not is_piped)
            separator = self.skip(_SEPARATOR)
            if not separator:
                self.copy(_TOKEN)
                return
            self.outline.append(separator.rstrip() or "\n")

    def statement(self, is_piped: bool = False, is_key: bool = False) -> None:
        if self.skip(_PARAMETERS):  # A statement may follow the list with no separator.
            self.outline.append("param")
            self.group()
            self.outline.append("\n")
            if not self.has_more():
                return
        is_keyword = self.sees(_NAME).lower() in _KEYWORDS and not is_piped
        if is_key or is_keyword or self.sees(_EXPRESSION_START) or self.sees(_NUMBER):
            self.expression()
            return
        start = self.position
        if self.skip(_CALL):
            self.set_aside(start, "w{} ")
        self.arguments()

    def expression(self) -> None:
        while self.has_more():
            if self.sees(REDIRECT):  # The outline pipes the value into a command that has only redirects.
                self.outline.append("| ")
                self.arguments()
            elif self.at("["):
                self.index()
            elif self.operand().lower() in _BEFORE_STATEMENT and self.has_more():
                self.statement()

    def operand(self) -> str:
        """Read one token of an expression. Returns it, unless it is a literal or in brackets."""
        start = self.position
        if self.string():
            self.set_aside(start, "'{}'")
        elif number := self.skip(_NUMBER):
            self.outline.append(number if number.isdigit() else "1")
        elif newer := self.skip(_NEWER_OPERATOR):
            self.outline.append(_OLDER_OPERATORS[newer])
        elif not self.group():
            return self.copy(_TOKEN)
        return ""

    def index(self) -> None:
        """Read an index, a type or an attribute. A name within it is no command."""
        depth = 0
        while self.position < len(self.text):
            token = self.copy(_TOKEN) if self.at("(") else self.operand()
            if token == "[":
                depth += 1
            elif token == "]":
                depth -= 1
            if not depth:
                return

    def group(self) -> bool:
        opening = self.copy(_OPENING)
        if not opening:
            return False
        start = len(self.outline)
        self.statements(has_keys=opening == "@{")
        if opening == "{" and "".join(self.outline[start : start + 8]).strip() == "}":
            self.outline.insert(start, ";")  # The grammar takes no empty block as an argument.
        return True

    def subexpression(self) -> bool:
        """Move past a `$(...)` in a word or a string. It is read when that is expanded."""
        if not self.at("$("):
            return False
        length = len(self.outline)
        self.group()
        del self.outline[length:]
        return True

    def string(self) -> bool:
        if self.skip(_HERE_STRING) or self.skip(SINGLE_QUOTED):
            return True
        if not self.at('"'):
            return False
        self.position += 1
        while self.subexpression() or self.skip(_STRING_PART):
            pass
        self.position = min(self.position + 1, len(self.text))
        return True

    def arguments(self) -> None:
        while self.has_more():
            if self.at("&"):  # This sends the command to the background.
                self.position += 1
                self.outline.append(";")
                if self.has_more():
                    self.statement()
            elif self.at("<"):  # PowerShell has no such redirect, so it stays in the outline as a fault.
                self.copy(_TOKEN)
            elif self.group() or self.copy(_VARIABLE_WITH_MEMBER):
                self.members()
            else:
                self.word()

    def members(self) -> None:
        while self.at("[") or self.sees(_MEMBER):
            if self.at("["):
                self.index()
            elif self.copy(_MEMBER) and self.at("("):
                self.group()
        self.outline.append(" ")

    def word(self) -> None:
        """A word runs on through quotes and `$(...)`. A comma and a redirect's operator are words of their own."""
        start, is_flag = self.position, self.at("-")
        if not (self.skip(_COMMA) or self.skip(REDIRECT)):
            while self.string() or self.subexpression() or self.skip(_WORD_PART) or (is_flag and self.comma()):
                pass
        self.position = max(self.position, start + 1)
        self.set_aside(start, "w{} ")

    def comma(self) -> bool:
        return self.at(",") and bool(self.skip(_TOKEN))
