"""Secrets in a settings file whose name does not give it away, such as an ignored `config.yaml` or git's own."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from agnostic_ai.guards.command import Command, CommandOptions, is_within, names
from agnostic_ai.guards.files.git_folder import git_folder
from agnostic_ai.guards.files.secrets import start_of
from agnostic_ai.guards.shells.output import KEEP_LINES

_CUE = r"(?i)secret|token|passw|api_?key|_key\b|bearer |://[^/\s]+@"
_SHOW_ALL = KEEP_LINES | names("nl bat batcat less more")


def shows_secret(reader: Command, path: str, commands: list[Command], root: str) -> bool:
    """`commands` are all those of the tool call. A file that git tracks, or soon may, is known to everyone."""
    text = _text_with_cue(path)
    if not text or not _holds_secret(_printed(text, [reader, *_later_steps(reader, commands)])):
        return False
    from agnostic_ai.guards.files.worktree import ask
    from agnostic_ai.guards.rules.destruction import is_rebuilt, is_scratch

    if is_within(path, git_folder(root)):
        return True
    if is_rebuilt(path, root) or is_scratch(path, root):
        return False
    folder, name = os.path.split(path)
    ignored = ask(folder, "ls-files", "--others", "--ignored", "--exclude-standard", "--", f":(literal){name}")
    if ignored is None:
        return not is_within(path, root) or folder.endswith(".git")
    return bool(ignored)


def pipe_shows_secret(text: str, first: Command, commands: list[Command]) -> bool:
    """Whether a secret is left of the text that `first` prints, at the end of its pipe."""
    return _holds_secret(text) and _holds_secret(_printed(text, list(_later_steps(first, commands))))


def _text_with_cue(path: str) -> str:
    """Most files have no word that could lead to a secret, and then nothing more is loaded."""
    text = start_of(path).decode("utf-8-sig", "replace")
    return text if re.search(_CUE, text) else ""


def _later_steps(first: Command, commands: list[Command]) -> Iterator[Command]:
    return (command for command in commands if first in command.sources and command.stdin_marks)


def _printed(text: str, steps: list[Command]) -> str:
    """What a pipe leaves of the text. A step that is not understood is taken to pick a harmless part."""
    from agnostic_ai.guards.shells.line_filters import filtered_text

    for step in steps:
        if not _shows_all(step):
            text = filtered_text(step, text) or ""
    return text


def _shows_all(step: Command) -> bool:
    if step.name in ("jq", "yq"):
        return CommandOptions(step.arguments).first_operand in ("", ".")
    return not step.name or step.name in _SHOW_ALL or "json.tool" in step.arguments  # A file tool has no name.


def _holds_secret(text: str) -> bool:
    from agnostic_ai.base.secrets import find_secret

    return any(find_secret(line) for line in text.splitlines() if re.search(_CUE, line))
