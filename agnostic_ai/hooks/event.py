"""One harness's payload, in words that every handler knows."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from agnostic_ai.base.workspace import Workspace
from agnostic_ai.hooks.calls import ToolCall, common_calls, declared_tool
from agnostic_ai.model.events import COMMON_TOOLS
from agnostic_ai.settings.cache import SettingsCache

if TYPE_CHECKING:
    from agnostic_ai.formats.patches import Section
    from agnostic_ai.settings.lookup import Settings

_PATH_KEYS = (
    "file_path",
    "filePath",
    "notebook_path",
    "absolute_path",
    "relative_path",
    "target_file",
    "path",
    "paths",
    "include",
    "AbsolutePath",
    "TargetFile",
)
# These spellings of Claude's fields are read from any harness, since `hook paths` may not know its target.
_SPELLINGS = {
    "session_id": "sessionId|conversation_id|conversationId",
    "transcript_path": "transcriptPath",
    "prompt": "initialPrompt|extra.user_message",
    "tool_name": "toolName|toolCall.name",
    "tool_input": "toolArgs|toolCall.args",
}


class Event(NamedTuple):
    name: str  # This is the portable name, such as `before-tool`.
    target: str
    payload: dict[str, Any]
    dialect: dict[str, Any]
    workspace: Workspace  # Without a manifest, the project is the repository or the working folder.
    cache: SettingsCache  # A hook that is installed in the home has the home's settings.
    cwd: Path
    options: dict[str, str] = {}  # These are the hook's own flags.

    def settings(self) -> "Settings":
        """The project's settings over the home's, as far as each is trusted."""
        from agnostic_ai.settings.lookup import Settings

        return Settings(self.workspace, is_global_hook="global" in self.options)

    def setting(self, *keys: str, default: Any = None) -> Any:
        """A value from the manifests that installed the hook. Take a command or a path from `settings` instead."""
        value = self.cache.get("settings")
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return default if value is None else value

    def value(self, key: str) -> Any:
        """The field that Claude's payload has under this key, wherever this harness puts it."""
        places = "|".join([key, self.dialect.get("payload", {}).get(key, ""), _SPELLINGS.get(key, "")])
        return next(filter(None, (_at(self.payload, place) for place in places.split("|"))), None)

    @property
    def session(self) -> str:
        return str(self.value("session_id") or "")

    @property
    def transcript(self) -> str:
        return str(self.value("transcript_path") or "")

    @property
    def prompt(self) -> str:
        prompt = self.value("prompt") or ""
        if isinstance(prompt, list):  # Some harnesses give the parts of the message.
            return "\n".join(str(field(part, "text")) for part in prompt if field(part, "text"))
        return str(prompt)

    @property
    def tool(self) -> str:
        return str(self.value("tool_name") or "")

    @property
    def call(self) -> ToolCall:
        """The tool call as the harness gave it."""
        return ToolCall(self.tool, _arguments(self.value("tool_input")))

    @property
    def calls(self) -> list[ToolCall]:
        """The tool call in Claude's words, once for each of its files or commands."""
        return common_calls(self.dialect, self.call, self.cache.get("servers", ()))

    @property
    def tool_input(self) -> dict[str, Any]:
        """The harness's own fields, and for a shell tool all that it runs under `command`."""
        arguments = self.call.input
        commands = [call.input.get("command") for call in self.calls if call.name == "Bash"]
        if commands and all(isinstance(command, str) for command in commands):
            return {"command": "\n".join(map(str, commands))} | arguments
        return arguments

    @property
    def applies_patch(self) -> bool:
        """Whether the call gives `apply_patch` to the shell, which Codex then takes for its edit tool."""
        script = str(self.tool_input.get("command"))
        if "*** " not in script:
            return False
        from agnostic_ai.formats.patches import is_patch_command

        return is_patch_command(script)

    @property
    def can_ask(self) -> bool:
        """Whether the harness would hold this call until the user has answered."""
        modes = self.dialect["ask_modes"]
        return bool(self.dialect["ask"]) and (not modes or self.value("permission_mode") in modes)

    @property
    def tool_kind(self) -> str:
        """The kind is shell, edit, read, web or one of `Wire.tool_kinds`, and is empty for any other tool."""
        if tool := declared_tool(self.dialect, self.call):
            return _kind_in(COMMON_TOOLS, tool["common"])
        return str(self.dialect["tool_kinds"].get(self.tool) or _kind_in(self.dialect["tools"], self.tool))

    @property
    def named_paths(self) -> list[str]:
        """The files that a file tool touches, as the call spells them."""
        inputs = [self.call.input, *(call.input for call in self.calls)]
        return list(dict.fromkeys(path for arguments in inputs for path in named_paths(arguments)))

    @property
    def paths(self) -> list[Path]:
        """The files that a file tool touches, as absolute paths."""
        paths = (Path(os.path.abspath(self.cwd / os.path.expanduser(path))) for path in self.named_paths)
        return list(dict.fromkeys(paths))


class Reply(NamedTuple):
    context: str = ""  # This text goes to the model.
    block: str = ""  # This is the reason to refuse a tool call, a prompt or a stop.
    notice: str = ""  # This text goes to the user.
    verbatim: str = ""  # A user's hook spoke the harness's dialect itself.
    status: int = 0  # Only a user's own hook may make this another.
    ask: str = ""  # This is the reason to ask the user about a tool call.
    approves: bool = False  # The tool call goes ahead without the user's approval.
    new_input: dict[str, Any] | None = None  # The tool call goes ahead with this input.
    halt: str = ""  # This is the reason to end the agent's turn.


def field(payload: Any, *names: str) -> Any:
    """The value of the first of these names that has one."""
    if not isinstance(payload, dict):
        return None
    return next((payload[name] for name in names if payload.get(name)), None)


def named_paths(arguments: dict[str, Any]) -> list[str]:
    """The paths in a file tool's arguments, or in the patch that they hold."""
    paths = []
    for key in _PATH_KEYS:
        if isinstance(arguments.get(key), list):
            paths += arguments[key]
        else:
            paths.append(arguments.get(key))
    paths += [path for section in patch_in(arguments) for path in section.paths]
    return list(dict.fromkeys(path for path in paths if isinstance(path, str) and path))


def patch_in(arguments: dict[str, Any]) -> list["Section"]:
    """The sections of the patch among a tool's arguments. There are none if they hold no patch."""
    values = (arguments.get(key) for key in ("command", "input", "patch", "patchText"))
    texts = [value for value in values if isinstance(value, str) and "*** " in value]
    if not texts:
        return []
    from agnostic_ai.formats.patches import read_patch

    return [section for text in texts for section in read_patch(text)]


def _at(value: Any, place: str) -> Any:
    """The value at a dotted place, such as `toolCall.name`."""
    for key in place.split("."):
        value = field(value, key)
    return value


def _arguments(value: Any) -> dict[str, Any]:
    """Some harnesses give a tool's input as JSON text, and some tools take one text or list."""
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except ValueError:
            return {"input": value}
    if isinstance(value, list):
        return {"input": value}
    if isinstance(value, dict):
        return value
    return {}


def _kind_in(tools: dict[str, str], name: str) -> str:
    return next((kind for kind, names in tools.items() if name in names.split("|")), "")
