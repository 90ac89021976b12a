"""What a harness's tool call would do."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.effects import READ, READ_TREE, Effect
from agnostic_ai.hooks.event import Event, field, named_paths

EDIT = "edit"  # A file tool makes this change, and its arguments say what changes.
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

        script = join(map(str, script))
    from agnostic_ai.guards.shell import commands_in

    folder = field(event.tool_input, "workdir", "cwd", "dir_path", "directory", "working_directory", "Cwd") or "."
    return commands_in(str(script), os.path.normpath(event.cwd / os.path.expanduser(str(folder))))


def writes_whole_file(event: Event) -> bool:
    return any(isinstance(event.tool_input.get(key), str) for key in WHOLE_FILE_KEYS)


def tool_effects(event: Event) -> list[Effect]:
    """Beside the tools that the target names, this knows search tools and MCP file tools by their names."""
    arguments, kind = event.tool_input, _kind(event)
    if kind == "shell" and str(arguments.get("command", "")).lstrip().startswith("apply_patch"):
        return [(EDIT, path) for path in named_paths(arguments)]
    if kind == "edit":
        return [(EDIT, str(path)) for path in event.paths]
    if kind == "read":
        return [(READ, str(path)) for path in event.paths]
    if kind == "search":
        narrowed = (field(arguments, "glob", "include_pattern", "glob_pattern"), arguments.get("dir_path"))
        words = (*map(str, event.paths), *narrowed)
        return [(READ_TREE, word) for word in words if isinstance(word, str) and word[:1] != "!"]
    return []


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
