"""A command's !`shell` and `@file`, for the harnesses that spell them `!{shell}` and `@{file}`."""

from __future__ import annotations

import re

from agnostic_ai.formats.markdown.prose import outside_code

_BRACED_SHELL = r"!\{((?:[^{}\n]|\{[^{}\n]*\})+)\}"
# `@app.route` is no file, so a name without a folder needs the ending of a document.
_FILE = r"(?<!\S)@((?!\.\.)(?:[\w.-]+/)+[\w.-]*\w\.\w+|[\w.-]+\.(?:md|txt|json|toml|ya?ml))(?=[.,;:)]?(?:\s|$))"
# Git's `@{upstream}` and PowerShell's `@{a=1}` name no file.
_BRACED = r"(?<!\S)(?:!\{|@\{(?!(?:u|upstream|push)\})[^\s{}=]+\})"


def to_braces(body: str) -> str:
    def spelled(found: re.Match[str], is_prose: bool) -> str:
        _, shell, file = found.groups()
        # `!{...}` quotes arguments for the shell and !`...` pastes them, so a command with arguments stays as it is.
        if shell and not re.search(r"\$(ARGUMENTS|\d)", shell) and re.fullmatch(_BRACED_SHELL, f"!{{{shell}}}"):
            return f"!{{{shell}}}"
        if file and is_prose:
            return f"@{{{file}}}"
        return found[0]

    def line_spelled(line: str, is_prose: bool) -> str:
        return re.sub(rf"{_BRACED_SHELL}|(?<!\S)!`([^`]+)`|`[^`]*`|{_FILE}", lambda f: spelled(f, is_prose), line)

    lines = body.split("\n")
    return "\n".join(map(line_spelled, lines, outside_code(lines)))


def from_braces(body: str) -> str:
    """Only what `to_braces` gives back unchanged is respelled, so the harness keeps exactly what it had."""
    written = to_braces(body)
    for found in reversed(list(re.finditer(rf"{_BRACED_SHELL}|@\{{([^{{}}\s]+)\}}", body))):
        plain = f"@{found[2]}"
        if found[1]:
            plain = f"!`{found[1]}`"
        tried = body[: found.start()] + plain + body[found.end() :]
        if to_braces(tried) == written:
            body = tried
    return body


def braced(body: str) -> str | None:
    """The first command or file that is still in braces, as a note shows it."""
    found = re.search(_BRACED, body)
    if found:
        return found[0].replace("!{", "!{command}")
    return None
