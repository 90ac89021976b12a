"""One harness's payload, in words that every handler knows."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.workspace import Workspace
from agnostic_ai.settings.cache import SettingsCache

_PATH_KEYS = (
    "file_path",
    "filePath",
    "notebook_path",
    "absolute_path",
    "path",
    "paths",
    "include",
    "AbsolutePath",
    "TargetFile",
)


class Event(NamedTuple):
    name: str  # portable: session-start, before-tool, ...
    target: str
    payload: dict[str, Any]
    dialect: dict[str, Any]
    workspace: Workspace  # the project; without a manifest, the repository or the working folder
    cache: SettingsCache  # the project's, or the home's for a hook installed there
    cwd: Path
    options: dict[str, str] = {}  # the hook's own flags

    def setting(self, *keys: str, default: Any = None, trusted: bool = False) -> Any:
        """A manifest value. With `trusted`, only from the local or home manifest: use that for commands to run."""
        value = self.cache.get("trusted_settings" if trusted else "settings")
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return default if value is None else value

    @property
    def session(self) -> str:
        return str(field(self.payload, "session_id", "sessionId", "conversation_id", "conversationId") or "")

    @property
    def transcript(self) -> str:
        return str(field(self.payload, "transcript_path", "transcriptPath") or "")

    @property
    def prompt(self) -> str:
        return str(
            field(self.payload, "prompt", "initialPrompt") or field(self.payload.get("extra"), "user_message") or ""
        )

    @property
    def tool(self) -> str:
        return str(field(self.payload, "tool_name", "toolName") or field(self.payload.get("toolCall"), "name") or "")

    @property
    def tool_input(self) -> dict[str, Any]:
        return tool_input(self.payload)

    @property
    def tool_kind(self) -> str:
        """shell, edit, read or web; empty for any other tool."""
        kinds = (kind for kind, names in self.dialect["tools"].items() if self.tool in names.split("|"))
        return str(self.dialect["tool_kinds"].get(self.tool) or next(kinds, ""))

    @property
    def paths(self) -> list[Path]:
        """The files that a file tool touches, as absolute paths."""
        return [Path(os.path.abspath(self.cwd / os.path.expanduser(path))) for path in named_paths(self.tool_input)]


class Reply(NamedTuple):
    context: str = ""  # for the model
    block: str = ""  # the reason to refuse a tool call or a stop
    notice: str = ""  # for the user
    verbatim: str = ""  # a user's hook spoke the harness's dialect itself
    status: int = 0  # only a user's own hook may make this another


def field(payload: Any, *names: str) -> Any:
    return next((payload[name] for name in names if payload.get(name)), None) if isinstance(payload, dict) else None


def tool_input(payload: dict[str, Any]) -> dict[str, Any]:
    value = field(payload, "tool_input", "toolArgs") or field(payload.get("toolCall"), "args") or {}
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except ValueError:
            return {"input": value}
    if not isinstance(value, dict):
        return {}
    return {"command": value["CommandLine"], **value} if "CommandLine" in value else value


def named_paths(arguments: dict[str, Any], with_deleted: bool = True) -> list[str]:
    """The paths in a file tool's arguments, or in the patch that they hold."""
    values = [arguments[key] for key in _PATH_KEYS if key in arguments]
    paths = [path for value in values for path in (value if isinstance(value, list) else [value])]
    verbs = "Add File|Update File|Move to" + "|Delete File" * with_deleted
    for key in ("command", "input", "patch", "patchText"):
        if isinstance(arguments.get(key), str) and "*** " in arguments[key]:
            paths += re.findall(rf"(?m)^\*\*\* (?:{verbs}): (.+?)\s*$", arguments[key])
    return list(dict.fromkeys(path for path in paths if isinstance(path, str) and path))
