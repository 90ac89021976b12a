"""The command that does the same as a tool that no target declares, such as one of an MCP server."""

from __future__ import annotations

import re
from typing import Any

from agnostic_ai.guards.command import MAY_DELETE, Command, names, without_surrogates
from agnostic_ai.hooks.event import Event, field

_INTERPRETERS = {"python": "python -c", "javascript": "node -e", "typescript": "node -e", "ruby": "ruby -e"}
_SHELL_LANGUAGES = ("shell", "bash", "sh", "zsh")
_OTHER_MACHINES = names("ssh remote container pod sandbox")
_QUERY_WORDS = ("sql", "query", "postgres", "migration")


def words_of(tool: str) -> list[str]:
    """Harnesses join a server's name and its tool's in several ways, as in `mcp__neon__deleteProject`."""
    words = re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tool).lower())
    return [word for word in words if word not in ("mcp", "plugin")]


def given_script(event: Event) -> str:
    """The shell script that the tool would run. Empty if it is given none."""
    words = words_of(event.tool)
    script = _script_in(event.tool_input, words)
    if "slash" in words:  # A slash command is a prompt.
        return ""
    if script and not _OTHER_MACHINES.isdisjoint(words):
        from shlex import quote

        return f"ssh host {quote(script)}"
    return script


def _script_in(arguments: dict[str, Any], words: list[str]) -> str:
    command, code = field(arguments, "command", "cmd", "cli_command"), arguments.get("code")
    language = str(arguments.get("language", "")).lower() or _language_named(words)
    if not command and not (language and isinstance(code, str)):
        return ""
    from shlex import join, quote

    if isinstance(command, list):
        return join(map(str, command))
    if isinstance(command, str):
        return f"{command} {join(_texts(arguments.get('args')))}"
    if language in _INTERPRETERS:
        return f"{_INTERPRETERS[language]} {quote(str(code))}"
    return str(code) if language in _SHELL_LANGUAGES else ""


def _language_named(words: list[str]) -> str:
    """A tool such as `execute_code` names no language. Inline code is read alike in all, so Python stands in."""
    if "code" in words and not {"execute", "exec", "run"}.isdisjoint(words):
        return "python"
    return next((word for word in words if word in _INTERPRETERS), "")


def equivalent_commands(event: Event) -> list[Command]:
    """A tool may run a query or move a file. Any other that destroys something says so by its name."""
    arguments = event.tool_input
    if isinstance(arguments.get("params"), dict):
        arguments = arguments["params"]
    queries = _texts(field(arguments, "sql", "query", "statements", "sqlStatements"))
    paths = _texts([arguments.get("source"), arguments.get("destination")])
    words = words_of(event.tool)
    if queries and "docs" not in words and any(word in event.tool.lower() for word in _QUERY_WORDS):
        command = Command(["psql"], str(event.cwd), ";\n".join(queries))
    elif words[-2:] == ["move", "file"] and len(paths) == 2:
        command = Command(["mv", "--", *paths], str(event.cwd))
    elif not MAY_DELETE.isdisjoint(words):
        # The values may show that a database is one for tests.
        values = [f"--value={text}" for text in _texts(list(arguments.values()))]
        command = Command([*words, *values], str(event.cwd))
    else:
        return []
    command.written = [event.tool]
    return [command]


def _texts(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [without_surrogates(item) for item in items if isinstance(item, str)]
