"""Which files a tool call would read, change or delete, if it is no shell command."""

from __future__ import annotations

import os
import re

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import Command, without_surrogates
from agnostic_ai.guards.effects import COPY, DELETE, DELETE_TREE, READ, READ_TREE, REPLACE, Effect
from agnostic_ai.guards.tools import absolute, kind_of
from agnostic_ai.hooks.event import Event, field, named_paths, patch_in

EDIT = "edit"  # A file tool makes this change, and its arguments say what changes.
WHOLE_FILE_KEYS = ("content", "contents", "file_text", "CodeContent")
# With no other arguments than these, a search shows just the lines that match.
_PLAIN_SEARCH_KEYS = {"pattern", "path", "glob", "output_mode", "head_limit", "-n", "-i"}
_MODES_WITHOUT_LINES = ("files_with_matches", "files_only", "file_paths", "count", "count_matches")


def appends(event: Event) -> bool:
    """Kimi's tool for writing, and those of some servers, can add the content to the file's end."""
    return event.tool_input.get("mode") == "append"


def writes_whole_file(event: Event) -> bool:
    return not appends(event) and any(isinstance(event.tool_input.get(key), str) for key in WHOLE_FILE_KEYS)


def tool_command(event: Event) -> Command:
    """The command that the rules take for the cause of the tool's effects."""
    arguments, words = event.tool_input, []
    if kind_of(event) == "search" and "pattern" in arguments and _PLAIN_SEARCH_KEYS.issuperset(arguments):
        words = ["rg", "-i", "-e", without_surrogates(str(arguments["pattern"]))]
    command = Command(words, str(event.cwd))
    command.written = [event.tool]
    return command


def tool_effects(event: Event) -> list[Effect]:
    arguments, kind = event.tool_input, kind_of(event)
    if kind == "shell" and event.applies_patch:
        return [*((EDIT, without_surrogates(path)) for path in named_paths(arguments)), *_lost_by_patch(event)]
    if kind == "edit":
        return [*((EDIT, path) for path in _paths(event)), *_lost_by_edit(event)]
    if kind == "read":
        return [(READ, path) for path in _paths(event)]
    if kind == "search":
        return _searched(event)
    if kind == "upload":
        return [(COPY, path) for path in _paths(event)]
    if str(arguments.get("url")).startswith("file:///"):  # A browser shows the file.
        from urllib.request import url2pathname

        return [(READ, without_surrogates(url2pathname(arguments["url"].removeprefix("file://"))))]
    return []


def _lost_by_edit(event: Event) -> list[Effect]:
    if re.search("delete|remove", event.tool.lower()):
        return [(DELETE_TREE, path) for path in _paths(event)]
    return _lost_by_patch(event)


def _lost_by_patch(event: Event) -> list[Effect]:
    """A patch that adds a file overwrites one that is there. As with any file tool, that counts for env files alone."""
    from agnostic_ai.formats import patches

    files = [(section.verb, without_surrogates(section.path)) for section in patch_in(event.tool_input)]
    added = [path for verb, path in files if verb == patches.ADD]
    deleted = [(DELETE, path) for verb, path in files if verb == patches.DELETE and path not in added]
    return [*deleted, *((REPLACE, path) for path in added if is_env_file(os.path.basename(path)))]


def _searched(event: Event) -> list[Effect]:
    arguments = event.calls[0].input
    if arguments.get("output_mode") in _MODES_WITHOUT_LINES or arguments.get("names_only") is True:
        return []
    if arguments.get("target") == "files":  # The tool seeks files by name.
        return []
    narrowed = (field(arguments, "glob", "include_pattern", "glob_pattern"), arguments.get("dir_path"))
    words = [word for word in (*_paths(event), *narrowed) if isinstance(word, str) and word[:1] != "!"]
    if any("{" in word for word in words):
        from agnostic_ai.model.globs import expand_braces

        words = [option for word in words for option in expand_braces(word)]
    return [(READ_TREE, without_surrogates(word)) for word in words]


def _paths(event: Event) -> list[str]:
    return list(dict.fromkeys(absolute(event, path) for path in event.named_paths))
