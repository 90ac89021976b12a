"""A plugin's hooks."""

from __future__ import annotations

import re
from collections import Counter
from itertools import count

from agnostic_ai import registry
from agnostic_ai.base.errors import bad_input
from agnostic_ai.conversion.hooks import FoundHook, handler_fields, hook_name
from agnostic_ai.conversion.item import Item
from agnostic_ai.conversion.plugins.plugin import Plugin
from agnostic_ai.conversion.plugins.roots import (
    DATA,
    ROOT,
    bundle_folder,
    check_references,
    exports,
    name_missing_files,
    with_neutral_names,
)
from agnostic_ai.conversion.plugins.shell import shell_word
from agnostic_ai.formats.address import canonical
from agnostic_ai.model.events import COMMON_DIALECT, COMMON_EVENTS
from agnostic_ai.model.target import Json, Target
from agnostic_ai.native.hook_layout import InstalledHook, MalformedHook, read_hook_file
from agnostic_ai.native.hook_words import ROOT_VARIABLE
from agnostic_ai.render.hooks.scripts import quote_at


def read_hooks(plugin: Plugin) -> None:
    seen: Counter[str] = Counter()
    for path, data in plugin.documents("hooks", plugin.format.hook_files):
        events = data.get("hooks", data)
        if not isinstance(events, dict):
            plugin.leave(path, "its `hooks` is not a map of events")
            continue
        author = _author(plugin, events)
        assert author.hooks
        for found in read_hook_file({"hooks": events}, author.hooks):
            part = f"a `{found.event}` hook in {path}"
            if isinstance(found, MalformedHook):
                plugin.leave(part, found.reason)
                continue
            seen[found.slot] += 1
            with plugin.reading(part):
                _add(plugin, author, path, found, seen[found.slot])


def _author(plugin: Plugin, events: Json) -> Target:
    """Copilot and Cursor also take hooks that are written for Claude Code, and tell them by their events."""
    assert plugin.target.hooks
    if events.keys().isdisjoint(plugin.target.hooks.events.values()) and events.keys() & set(COMMON_EVENTS.values()):
        return registry.get_target(COMMON_DIALECT)
    return plugin.target


def _add(plugin: Plugin, author: Target, path: str, found: InstalledHook, number: int) -> None:
    """`number` counts the handlers that have this event, matcher and command."""
    assert author.hooks
    fields, own = handler_fields(author.hooks, FoundHook(path, found.slot, found.event, found.matcher, found.value))
    published, name = dict(fields), _free_name(plugin, hook_name(fields))
    fields = {key: value for key, value in fields.items() if value is not False}
    if fields.get("shell") == "bash":  # Every other harness uses a POSIX shell anyway.
        own["shell"] = fields.pop("shell")
    if author.name != COMMON_DIALECT:
        fields["dialect"] = author.name
    if own:
        fields[f"x-{author.name}"] = own
    if "if" in fields:  # Without its condition, a hook for one command would run for them all.
        fields["target"] = [other.name for other in registry.all_targets() if other.hooks and "if" in other.hooks.takes]
        plugin.leave(f"hooks/{name}", f"it goes only to the harnesses that obey `if`: {', '.join(fields['target'])}")
    uses_root = False
    if "command" in fields:
        uses_root = _settle_command(plugin, name, fields, number)
    if ROOT in with_neutral_names(canonical(fields.get("commandWindows"))):
        del fields["commandWindows"]
        plugin.leave(f"the Windows command of a `{found.event}` hook in {path}", "the POSIX one is used there too")
    plugin.add(Item("hooks", name, path, fields), path, uses_root=uses_root)
    plugin.as_published["hooks", name] = published


def _settle_command(plugin: Plugin, name: str, fields: Json, number: int) -> bool:
    """Rewrite the command in `fields` so that it runs from a project, and say whether it needs the plugin's files."""
    command = _command(plugin, fields)
    name_missing_files(plugin, f"hooks/{name}", command)
    uses_root = ROOT in command or DATA in command or "PLUGIN_ROOT" in command
    if uses_root:
        command = _with_root(plugin, command, fields)
    if number > 1:  # Sync knows a handler by its command, so a twin starts with a step that does nothing.
        command = f": {number}; {command}"
    fields["command"] = command
    return uses_root


def _free_name(plugin: Plugin, name: str) -> str:
    first = f"{plugin.pin.name}-{name}"
    if ("hooks", first) not in plugin.specs:
        return first
    return next(f"{first}-{number}" for number in count(2) if ("hooks", f"{first}-{number}") not in plugin.specs)


def _command(plugin: Plugin, fields: Json) -> str:
    """The command line with the neutral names. Arguments that stand apart are taken out of the fields."""

    def from_root(found: re.Match[str]) -> str:
        if plugin.holds(found[1]):
            return f"{ROOT}/{found[1]}"
        return found[0]

    command = with_neutral_names(fields["command"])
    if isinstance(fields.get("args"), list):
        words = [with_neutral_names(str(word)) for word in fields.pop("args")]
        command = " ".join(map(shell_word, [command, *words]))
    if plugin.format.starts_in_root:
        command = re.sub(r"(?<![^\s\"'])\./([\w./-]+)", from_root, command)
    check_references(command)
    return command


def _with_root(plugin: Plugin, command: str, fields: Json) -> str:
    if fields.get("shell") == "powershell":
        raise bad_input("the plugin's root is set only for a POSIX shell")
    base = "$HOME" if plugin.workspace.is_global else f"${{{ROOT_VARIABLE}}}"
    command = re.sub(f"{re.escape(ROOT)}|{re.escape(DATA)}", _quoted, command)
    return "; ".join([*exports(plugin, f"{base}/{bundle_folder(plugin)}"), command])


def _quoted(found: re.Match[str]) -> str:
    """The harnesses paste the path in as text, so it must expand in any quotes and stay one word in none."""
    quote = quote_at(found.string, found.start())
    if quote == '"':
        return found[0]
    return f'{quote}"{found[0]}"{quote}'
