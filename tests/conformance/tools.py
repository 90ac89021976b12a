"""Each harness's own tools, as calls that the mock model can make."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from agnostic_ai import registry

AGENT = "helper"
TASK = "SUBAGENT_TASK"


@dataclass(frozen=True)
class Tools:
    shell: Callable | None = None
    read: Callable | None = None
    delegate: tuple | None = None  # This call starts the agent `AGENT`, or else the harness's own subagent.
    flags: tuple[str, ...] = ()  # A headless run needs these to use the tools with no person to ask.


def tool(name, key, **fixed):
    """Returns a maker of calls to a tool that takes one value."""
    return lambda value: (name, {key: value, **fixed})


def task_for_agent(name, **more):
    return name, {"description": "Help", "prompt": TASK, "subagent_type": AGENT, **more}


VIBE_SPAWN = json.dumps({"name": "child", "message": TASK, "config_name": AGENT})
OPENCODE = Tools(tool("bash", "command", description="Run"), tool("read", "filePath"), task_for_agent("task"))
TOOLS = {
    "aider": Tools(),
    "claude": Tools(
        tool("Bash", "command"), tool("Read", "file_path"), task_for_agent("Agent"), ("--allowedTools", "Bash")
    ),
    "cline": Tools(
        lambda line: ("run_commands", {"commands": [line]}),
        lambda path: ("read_files", {"files": [{"path": path}]}),
        (f"subagent_{AGENT}", {"prompt": TASK}),
    ),
    "codebuddy": Tools(tool("Bash", "command"), tool("Read", "file_path"), task_for_agent("Agent")),
    "codex": Tools(
        tool("exec_command", "cmd"),
        lambda path: ("exec_command", {"cmd": f"cat '{path}'"}),  # Codex reads files through its shell.
        ("multi_agent_v1.spawn_agent", {"agent_type": AGENT, "message": TASK}),
        ("--sandbox", "workspace-write"),
    ),
    "continue": Tools(tool("Bash", "command"), tool("Read", "filepath")),
    "copilot": Tools(
        tool("bash", "command", description="Run"),
        tool("view", "path"),
        ("task", {"description": "Help", "prompt": TASK, "agent_type": AGENT, "name": "child"}),
        ("--allow-all-tools",),
    ),
    "crush": Tools(tool("bash", "command", description="Run"), tool("view", "file_path"), ("agent", {"prompt": TASK})),
    # Factory starts a subagent only after a login.
    "factory": Tools(
        tool("Execute", "command", summary="Run", riskLevel="low", riskLevelReason="It is harmless."),
        tool("Read", "file_path"),
        flags=("--auto", "medium"),
    ),
    "gemini": Tools(
        tool("run_shell_command", "command"),
        tool("read_file", "file_path"),
        ("invoke_agent", {"agent_name": AGENT, "prompt": TASK}),
    ),
    "hermes": Tools(tool("terminal", "command"), tool("read_file", "path"), ("delegate_task", {"goal": TASK})),
    "kilo": OPENCODE,
    "kimi": Tools(tool("Bash", "command"), tool("Read", "path"), task_for_agent("Agent")),
    # OpenClaw starts a subagent only under its gateway.
    "openclaw": Tools(tool("exec", "command"), tool("read", "path")),
    "opencode": OPENCODE,
    "openhands": Tools(
        tool("terminal", "command", security_risk="LOW"),
        tool("file_editor", "path", command="view", security_risk="LOW"),
        task_for_agent("task", security_risk="LOW"),
    ),
    "pi": Tools(tool("bash", "command"), tool("read", "path")),
    "qwen": Tools(
        tool("run_shell_command", "command"),
        tool("read_file", "file_path"),
        task_for_agent("agent", run_in_background=False),
    ),
    "vibe": Tools(
        tool("bash", "command"),
        tool("read_file", "path"),
        ("run_typescript", {"code": f"async function main() {{ return tools.agents.spawn({VIBE_SPAWN}) }}"}),
    ),
}
# The installed Crush is older than its hooks.
HOOKED = [name for name in TOOLS if registry.get_target(name).hooks and name != "crush"]
