"""The script that `powershell`, `pwsh`, `iex` or `cmd` is given to run."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import Command, position_of

_VALUED = (
    "executionpolicy",
    "ep",
    "windowstyle",
    "workingdirectory",
    "wd",
    "outputformat",
    "inputformat",
    "version",
    "configurationname",
    "settingsfile",
)


def script_of(command: Command) -> str:
    """Empty if it runs a file."""
    if command.name == "iex":
        return " ".join(command.arguments) or command.stdin
    if command.name == "cmd":
        return _cmd_script(command)
    return _powershell_script(command)


def _cmd_script(command: Command) -> str:
    """Git Bash needs `//c`, since it takes `/c` for a path."""
    flag = position_of([word.lower() for word in command.arguments], ("/c", "//c", "/k", "//k"))
    words = [word[1:] if re.fullmatch(r"//\w", word) else word for word in command.arguments[flag + 1 :]]
    if len(words) == 1:
        return words[0]
    return " ".join(f'"{word}"' if " " in word else word for word in words) or command.stdin


def _powershell_script(command: Command) -> str:
    """A flag may be cut short, as in `-enc`."""
    words = iter(command.arguments)
    for word in words:
        if not word.startswith(("-", "/")) or "/" in word[1:]:
            # Windows PowerShell takes its first operand for a command, and pwsh takes it for a file.
            return " ".join([word, *words]) if command.name == "powershell" else ""
        flag = word.lower().lstrip("-/")
        if "command".startswith(flag) or flag in ("cwa", "commandwithargs"):
            script = " ".join(words)
            return command.stdin if script in ("", "-") else script
        if "encodedcommand".startswith(flag) or flag == "ec":
            return _decoded(next(words, ""))
        if "file".startswith(flag):
            return command.stdin if next(words, "") == "-" else ""
        if any(name.startswith(flag) for name in _VALUED):
            next(words, "")
    return command.stdin


def _decoded(encoded: str) -> str:
    from base64 import b64decode

    try:
        return b64decode(encoded).decode("utf-16-le", "replace")
    except ValueError:  # PowerShell would refuse it too.
        return ""
