"""What a harness's tool call would do."""

from __future__ import annotations

import os
import re

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.effects import READ, READ_TREE, Effect
from agnostic_ai.hooks.event import Event, field, named_paths

EDIT = "edit"  # by a file tool, whose arguments say what changes


def shell_commands(event: Event) -> list[Command]:
    script = field(event.tool_input, "command", "cmd") if event.tool_kind == "shell" else None
    if not script:
        return []
    if isinstance(script, list):
        from shlex import join

        script = join(map(str, script))
    from agnostic_ai.guards.shell import commands_in

    folder = field(event.tool_input, "workdir", "cwd", "dir_path", "directory", "working_directory", "Cwd") or "."
    return commands_in(str(script), os.path.normpath(event.cwd / os.path.expanduser(str(folder))))


def tool_effects(event: Event) -> list[Effect]:
    """Beside the tools that the target names, this knows search tools and MCP file tools by their names."""
    kind, name, arguments = event.tool_kind, event.tool.lower(), event.tool_input
    if kind == "shell":  # a patch may come through the shell as well
        is_patch = str(arguments.get("command", "")).lstrip().startswith("apply_patch")
        return [(EDIT, path) for path in named_paths(arguments)] if is_patch else []
    paths = [str(path) for path in event.paths]
    if kind == "edit" or (not kind and re.search("(write|edit)_?file$|apply_?patch", name)):
        return [(EDIT, path) for path in paths]
    if kind == "read" or (not kind and re.search("(read|view)_?[a-z]*_?files?$", name)):
        return [(READ, path) for path in paths]
    if not kind and re.search("grep|^rg$|search_file", name):
        narrowed = (field(arguments, "glob", "include_pattern", "glob_pattern"), arguments.get("dir_path"))
        return [(READ_TREE, word) for word in (*paths, *narrowed) if isinstance(word, str) and word[:1] != "!"]
    return []
