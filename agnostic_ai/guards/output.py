"""What a command would print, where that can be told without running it."""

from __future__ import annotations

import os
from pathlib import Path

from agnostic_ai.guards.command import DOWNLOAD, SOME, UNKNOWN, WALKED, Command, CommandOptions, is_known, names
from agnostic_ai.guards.wrappers import found_by

_DOWNLOADERS = names("curl wget fetch http https xh iwr irm invoke-webrequest invoke-restmethod")
_KEEP_LINES = names("cat tee sort uniq tac")


def output_of(command: Command) -> str:
    name, operands = command.name, CommandOptions(command.arguments).operands
    if name in _DOWNLOADERS or command.words[:2] == ["gh", "api"] or DOWNLOAD in command.stdin:
        return DOWNLOAD
    if name == "echo":
        return " ".join(command.arguments[command.arguments[:1] in (["-e"], ["-n"]) :]).replace("\\n", "\n") + "\n"
    if name == "printf" and operands:
        form = operands[0].replace("\\n", "\n").replace("\\0", "\0")
        return "".join(form.replace("%s", value, 1) for value in operands[1:]) or form
    if name == "find":
        return WALKED + "\n".join(found_by(command))
    if name == "ls":
        return "\n".join(_listed(command, word) for word in operands or ["."])
    if name == "which" or command.words[:2] == ["command", "-v"]:
        return "\n".join(f"/usr/bin/{word}" for word in operands)
    if name == "pwd":
        return command.cwd
    if name == "mktemp":
        return os.path.join("/tmp", f"tmp.{UNKNOWN}")
    if name in ("realpath", "readlink", "dirname") and len(operands) == 1 and is_known(operands[0]):
        return os.path.dirname(operands[0]) or "." if name == "dirname" else command.path(operands[0])
    if command.words[:3] == ["git", "rev-parse", "--show-toplevel"]:
        from agnostic_ai.base.git import Git

        return str(Git(Path(command.cwd)).top or UNKNOWN)
    if name in _KEEP_LINES and (name == "tee" or not operands):
        return command.stdin or UNKNOWN
    if command.stdin.startswith(WALKED):  # a filter picks some of what `find` lists
        return WALKED + "\n".join(line if SOME in line else f"{line}/{SOME}" for line in command.stdin[1:].split("\n"))
    return UNKNOWN if name else ""


def _listed(command: Command, word: str) -> str:
    path = command.path(word)
    return "*" if path == command.cwd else SOME if os.path.isdir(path) else word
