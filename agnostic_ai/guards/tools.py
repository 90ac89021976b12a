"""The kind of a harness's tool call, and the commands that it would run."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import Command, program_name, without_surrogates
from agnostic_ai.hooks.event import Event, field

_CMDLET_STARTS = ("Get-", "Set-", "Remove-", "Select-", "Invoke-", "Copy-", "Move-", "iwr ", "irm ", "iex ")


def shell_commands(event: Event) -> list[Command]:
    kind, script = kind_of(event), field(event.tool_input, "command", "cmd")
    if not kind:
        from agnostic_ai.guards.other_tools import equivalent_commands, given_script

        if commands := equivalent_commands(event):
            return commands
        script = given_script(event)
    if kind not in ("shell", "") or not script:
        return []
    if isinstance(script, list):
        from shlex import join

        script, shells = join(map(str, script)), ["bash"]
    else:
        shells = _shells(event, str(script))
    from agnostic_ai.guards.shells.shell import commands_in

    folder = field(event.tool_input, "workdir", "cwd", "dir_path", "directory", "working_directory", "Cwd") or "."
    cwd = absolute(event, str(folder))
    text = without_surrogates(str(script))
    return [command for shell in shells for command in commands_in(text, cwd, shell)]


def _shells(event: Event, script: str) -> list[str]:
    """The shells that may run the script. Where the user chooses the shell, each that can parse it counts."""
    named = program_name(str(event.tool_input.get("shell") or ""))
    if script.startswith(_CMDLET_STARTS):  # No other shell has these, whatever the tool is called.
        return ["powershell"]
    # Codex reads `apply_patch <<EOF` itself, on every system.
    if named in ("bash", "sh", "zsh") or event.applies_patch:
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


def absolute(event: Event, path: str) -> str:
    return Command([], str(event.cwd)).path(os.path.expanduser(without_surrogates(path)))


def kind_of(event: Event) -> str:
    """Beside the tools that the target names, this knows search tools and MCP file tools by their names."""
    if kind := event.tool_kind:
        return kind
    tool = event.tool.lower()
    if tool == "powershell":
        return "shell"
    if re.search("(write|edit)_?file$|apply_?patch", tool):
        return "edit"
    if re.search("^delete$|(delete|remove)_?(file|dir|directory|folder)$", tool):
        is_elsewhere = "repo" in event.tool_input or "bucket" in event.tool_input
        return "" if is_elsewhere else "edit"
    if re.search("(read|view)_?[a-z]*_?files?$", tool):
        return "read"
    if re.search("grep|^rg$|search_file", tool):
        return "search"
    return "upload" if "upload" in tool else ""
