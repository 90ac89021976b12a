"""A plugin's MCP servers.

The harnesses share no variable for the project root, and start a server in whichever folder the session is. So a server
that needs the plugin's files starts through a script among them, which knows where it is.
"""

from __future__ import annotations

import posixpath
import re
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.conversion.item import Item, slug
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
from agnostic_ai.model.spec import Asset
from agnostic_ai.model.target import Json, Mcp
from agnostic_ai.native.hook_words import ROOT_VARIABLE
from agnostic_ai.native.servers import STANDARD, misshapen_key, read_entry
from agnostic_ai.registry import all_targets
from agnostic_ai.render.references import REFERENCE
from agnostic_ai.source.packs.published import OPEN

_SET_BY_LAUNCHER = ("PLUGIN_ROOT", "PLUGIN_DATA", ROOT_VARIABLE, "HOME", "PATH")


def read_servers(plugin: Plugin) -> None:
    for path, data in plugin.documents("mcpServers", plugin.format.server_files):
        entries = data.get("mcpServers", data.get("servers", data))
        if not isinstance(entries, dict):
            plugin.leave(path, "its servers are not a map")
            continue
        for name, entry in entries.items():
            if not name.startswith("$"):
                with plugin.reading(f"the server `{name}` in {path}"):
                    _add(plugin, path, name, entry)


def _add(plugin: Plugin, path: str, name: str, entry: Any) -> None:
    layout = STANDARD._replace(url_keys=plugin.target.mcp.url_keys if plugin.target.mcp else {})
    if plugin.format == OPEN:  # That format expands nothing but its two variables.
        layout = layout._replace(reference="")
    server = read_entry(layout, entry)
    if server is None:
        raise bad_input("it has no command or address")
    if key := misshapen_key(entry):
        raise bad_input(f"its `{key}` has the wrong shape")
    # A key beside the connection may limit the server's tools, so every harness is offered it.
    published = {key: value for key, value in server.native.items() if not key.startswith("x-")} | server.fields
    published.pop("trust", None)
    fields = _neutral(published)
    check_references(canonical(fields))
    name_missing_files(plugin, f"mcps/{name}", canonical([fields.get("command"), fields.get("args")]))
    uses_root = "command" in fields and _needs_launcher(plugin, fields)
    if uses_root:
        fields = _launched(plugin, name, fields)
    elif "command" in fields:
        fields |= _through_shell(fields)
    if ROOT in canonical(fields):
        raise bad_input("it names the plugin's root outside its command, arguments and environment")
    plugin.add(Item("mcps", name, path, fields), path, uses_root=uses_root)
    plugin.as_published["mcps", name] = published


def _neutral(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _neutral(child) for key, child in value.items()}
    if isinstance(value, list):
        return [_neutral(child) for child in value]
    if isinstance(value, str):
        return with_neutral_names(value)
    return value


def _needs_launcher(plugin: Plugin, fields: Json) -> bool:
    text = canonical(fields)
    if ROOT in text or DATA in text or f"${{{ROOT_VARIABLE}}}" in text:
        return True
    return plugin.format.starts_in_root and ("cwd" in fields or _names_own_file(plugin, fields))


def _names_own_file(plugin: Plugin, fields: Json) -> bool:
    words = [fields["command"], *fields.get("args", ())]
    return any(word.startswith(("./", "../")) or word in plugin.files for word in words)


def _launched(plugin: Plugin, name: str, fields: Json) -> Json:
    """The fields that start the server through its script, which is added to the plugin's files."""
    file = f".start-{slug(name)}.sh"
    while file in plugin.launchers:
        file += "_"
    script = _script(plugin, fields)
    plugin.launchers[file] = Asset(plugin.label(plugin.format.manifest), script.encode(errors="replace"), 0o755)
    path = f"{bundle_folder(plugin)}/{file}"
    start = f"until [ -f {path} ] || [ . -ef .. ]; do cd ..; done; exec sh {path}"
    if plugin.workspace.is_global:
        start = f"exec sh ~/{path}"
    env = _variables_in([fields["command"], *fields.get("args", ()), *_launcher_env(fields).values()])
    env |= {key: value for key, value in fields.get("env", {}).items() if not _is_set_by_launcher(value)}
    others = {key: value for key, value in fields.items() if key not in ("cwd", "env")}
    return others | {"command": "sh", "args": ["-c", start], "env": env or None}


def _through_shell(fields: Json) -> Json:
    """A block for each harness that expands no variable in a command line, in which a shell does that for it."""
    words = [fields["command"], *fields.get("args", ())]
    variables = _variables_in(words)
    if not variables:
        return {}
    line = "exec " + " ".join(map(shell_word, words))
    block = {"command": "sh", "args": ["-c", line.replace("${", "$${")], "env": variables | fields.get("env", {})}
    return {f"x-{target.name}": block for target in all_targets() if target.mcp and not _expands_words(target.mcp)}


def _expands_words(mcp: Mcp) -> bool:
    return bool(mcp.reference) and mcp.references_in_project and "args" in mcp.expands_in


def _variables_in(words: list[str]) -> dict[str, str]:
    """Some harnesses give a server only the variables that its entry names."""
    references = re.finditer(REFERENCE, "\n".join(words))
    return {found[2]: found[0] for found in references if not found[1] and found[2] not in _SET_BY_LAUNCHER}


def _is_set_by_launcher(value: str) -> bool:
    return ROOT in value or DATA in value or ROOT_VARIABLE in value


def _launcher_env(fields: Json) -> dict[str, str]:
    return {key: value for key, value in fields.get("env", {}).items() if _is_set_by_launcher(value)}


def _script(plugin: Plugin, fields: Json) -> str:
    lines = ["#!/bin/sh", "# `agnostic-ai sync` writes this script to start a server of the plugin in this folder."]
    lines += exports(plugin, '$(CDPATH= cd "$(dirname "$0")" && pwd)')
    if ROOT_VARIABLE in canonical(fields):
        lines.append(f'export {ROOT_VARIABLE}="$PWD"')
    lines += [f"export {shell_word(f'{key}={value}')}" for key, value in _launcher_env(fields).items()]
    command, folder = fields["command"], str(fields.get("cwd", ""))
    if plugin.format.starts_in_root:
        if command.startswith("."):
            command = posixpath.join(ROOT, command)
        if not folder.startswith("$") and (folder or plugin.format == OPEN or _names_own_file(plugin, fields)):
            folder = posixpath.join(ROOT, folder)
        relative = [posixpath.join(folder, word) for word in fields.get("args", ()) if word.startswith(("./", "../"))]
        check_references("\n".join([command, folder, *relative]))
    if folder:
        lines.append(f"cd {shell_word(folder)} || exit 1")
    lines.append("exec " + " ".join(map(shell_word, [command, *fields.get("args", ())])))
    return "\n".join([*lines, ""])
