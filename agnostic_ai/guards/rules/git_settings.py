"""Secrets that git prints from its settings, as a token in the address of a remote."""

from __future__ import annotations

import os
import re
from pathlib import Path

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.guards.command import Command, is_known
from agnostic_ai.guards.rules.git_commands import GitCall
from agnostic_ai.guards.rules.settings_files import pipe_shows_secret

_SCOPES = ("global", "system", "local", "worktree")
_CHANGES = "add replace-all unset unset-all rename-section remove-section e edit"
# Agents look these settings up every day, and git need not be asked about them.
_PLAIN_KEY = r"(?i)user\.(name|email)|(core|init|branch|pull|push|commit)\.[^|]+"


def shows_secret_setting(call: GitCall, commands: list[Command]) -> bool:
    """Git is asked the same, since only it knows which of its files count. `commands` are all those of the call."""
    question = _remote_question(call) if call.verb == "remote" else _config_question(call)
    if not question or not is_known(call.folder) or not os.path.isdir(call.folder):
        return False
    try:
        answer = Git(Path(call.folder), keeps_preferences=True).run(*question)
    except InputError:  # The agent's command would fail in the same way, and show nothing.
        return False
    return pipe_shows_secret(os.fsdecode(answer), call.command, commands)


def _remote_question(call: GitCall) -> list[str]:
    """The arguments that print the same addresses, and reach no network. They are empty if none is printed."""
    options = call.options
    action, names = options.first_operand, options.operands[1:]
    if action == "get-url" and names and is_known(names[0]):
        flags = [f"--{flag}" for flag in ("push", "all") if options.has(flag)]
        return ["remote", "get-url", *flags, "--", names[0]]
    is_listing = action in ("", "show") and options.has_exactly("v verbose")
    if is_listing or (action in ("get-url", "show") and names):
        return ["remote", "-v"]
    return []


def _config_question(call: GitCall) -> list[str]:
    """The arguments that print the same settings, and change none. They are empty if no value is printed."""
    options, words = call.options, call.options.operands
    if options.has_exactly(f"{_CHANGES} name-only f file blob"):
        return []
    config = ["config", *(f"--{scope}" for scope in _SCOPES if options.has_exactly(scope))]
    if options.has_exactly("l list") or words == ["list"]:
        return [*config, "--list"]
    if words[:1] == ["get"]:
        words = words[1:]
    if len(words) != 1 or not is_known(words[0]) or re.fullmatch(_PLAIN_KEY, words[0]):
        return []
    pattern = words[0]
    if not options.has_exactly("get-regexp regexp"):  # A search prints the key too, which may mark its value as secret.
        pattern = "^" + re.sub(r"\W", ".", pattern) + "$"
    return [*config, "--get-regexp", "--", pattern]
