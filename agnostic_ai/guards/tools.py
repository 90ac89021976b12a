"""What a harness's tool call would do."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import Command, program_name, without_surrogates
from agnostic_ai.guards.effects import READ, READ_TREE, Effect
from agnostic_ai.hooks.event import Event, field, named_paths

EDIT = "edit"  # A file tool makes this change, and its arguments say what changes.
_CMDLET_STARTS = ("Get-", "Set-", "Remove-", "Select-", "Invoke-", "Copy-", "Move-", "iwr ", "irm ", "iex ")
WHOLE_FILE_KEYS = ("content", "contents", "file_text", "CodeContent")


def shell_commands(event: Event) -> list[Command]:
    query = field(event.tool_input, "sql", "query")
    if isinstance(query, str) and not event.tool_kind and re.search("sql|query|postgres", event.tool.lower()):
        return [Command(["psql"], str(event.cwd), query)]  # A server's tool runs it as a client would.
    script = field(event.tool_input, "command", "cmd")
    if _kind(event) != "shell" or not script:
        return []
    if isinstance(script, list):
        from shlex import join

        script, shells = join(map(str, script)), ["bash"]
    else:
        shells = _shells(event, str(script))
    from agnostic_ai.guards.shells.shell import commands_in

    folder = field(event.tool_input, "workdir", "cwd", "dir_path", "directory", "working_directory", "Cwd") or "."
    cwd = _absolute(event, str(folder))
    text = without_surrogates(str(script))
    return [command for shell in shells for command in commands_in(text, cwd, shell)]


def _shells(event: Event, script: str) -> list[str]:
    """The shells that may run the script. Where the user chooses the shell, each that can parse it counts."""
    named = program_name(str(event.tool_input.get("shell") or ""))
    if script.startswith(_CMDLET_STARTS):  # No other shell has these, whatever the tool is called.
        return ["powershell"]
    # Codex reads `apply_patch <<EOF` itself, on every system.
    if named in ("bash", "sh", "zsh") or script.startswith("apply_patch <<"):
        return ["bash"]
    if named == "cmd":
        return ["cmd"]
    if named in ("powershell", "pwsh") or event.tool.lower().endswith(("powershell", "pwsh")):
        return ["powershell"]
    if os.name != "nt":
        return ["bash"]
    shells = list(event.dialect.get("windows_shells") or ("powershell", "bash"))
    if len(shells) == 1:
        return shells
    return [shell for shell in shells if _can_parse(shell, script)] or shells


def _can_parse(shell: str, script: str) -> bool:
    if shell == "bash":
        from agnostic_ai.guards.shells.shell import has_syntax_error

        return not has_syntax_error(script)
    from agnostic_ai.guards.shells.windows_shell import reader_of

    return not reader_of(shell).has_syntax_error(script)


def writes_whole_file(event: Event) -> bool:
    return any(isinstance(event.tool_input.get(key), str) for key in WHOLE_FILE_KEYS)


def tool_effects(event: Event) -> list[Effect]:
    """Beside the tools that the target names, this knows search tools and MCP file tools by their names."""
    arguments, kind = event.tool_input, _kind(event)
    if kind == "shell" and str(arguments.get("command", "")).lstrip().startswith("apply_patch"):
        return [(EDIT, without_surrogates(path)) for path in named_paths(arguments)]
    if kind == "edit":
        return [(EDIT, path) for path in _paths(event)]
    if kind == "read":
        return [(READ, path) for path in _paths(event)]
    if kind == "search":
        narrowed = (field(arguments, "glob", "include_pattern", "glob_pattern"), arguments.get("dir_path"))
        words = (*_paths(event), *narrowed)
        return [(READ_TREE, without_surrogates(word)) for word in words if isinstance(word, str) and word[:1] != "!"]
    return []


def _paths(event: Event) -> list[str]:
    return list(dict.fromkeys(_absolute(event, path) for path in event.named_paths))


def _absolute(event: Event, path: str) -> str:
    return Command([], str(event.cwd)).path(os.path.expanduser(without_surrogates(path)))


def _kind(event: Event) -> str:
    return event.tool_kind or _kind_by_name(event.tool.lower())


def _kind_by_name(tool: str) -> str:
    if tool == "powershell":
        return "shell"
    if re.search("(write|edit)_?file$|apply_?patch", tool):
        return "edit"
    if re.search("(read|view)_?[a-z]*_?files?$", tool):
        return "read"
    if re.search("grep|^rg$|search_file", tool):
        return "search"
    return ""
