"""Payloads in each vendor's shape, and what that vendor makes of a reply. None of this reads the declarations."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from support import only_hook


class Vendor(NamedTuple):
    target: str
    file: str
    event: str  # This is its name for the event before a tool call.
    payload: Callable  # It takes the root, a tool's name and its input.
    refusal: Callable  # It takes the status, the parsed output and stderr, and gives the reason if the call is refused.
    shell: Callable
    edit: Callable
    read: Callable


def claude_payload(event):
    def payload(root, tool, arguments):
        return {"hook_event_name": event, "session_id": "s", "cwd": root, "tool_name": tool, "tool_input": arguments}

    return payload


def nested_refusal(status, out, err):
    inner = out.get("hookSpecificOutput", {})
    if status == 2:
        return err
    return inner.get("permissionDecision") == "deny" and inner["permissionDecisionReason"]


def decision(word):
    return lambda status, out, err: status == 0 and out.get("decision") == word and out["reason"]


def tool(name, key, **others):
    return lambda value: (name, {key: value, **others})


def patch(path):
    text = f"*** Begin Patch\n*** Add File: fine.txt\n+a\n*** Update File: {path}\n@@\n-a\n+b\n*** End Patch"
    return "apply_patch", {"command": text}


VENDORS = {
    "claude": Vendor(
        "claude",
        ".claude/settings.json",
        "PreToolUse",
        claude_payload("PreToolUse"),
        nested_refusal,
        tool("Bash", "command"),
        tool("Edit", "file_path", old_string="a", new_string="b"),
        tool("Read", "file_path"),
    ),
    "codex": Vendor(
        "codex",
        ".codex/hooks.json",
        "PreToolUse",
        claude_payload("PreToolUse"),
        nested_refusal,
        tool("Bash", "command"),
        patch,
        lambda path: ("Bash", {"command": f"cat '{path}'"}),
    ),
    "gemini": Vendor(
        "gemini",
        ".gemini/settings.json",
        "BeforeTool",
        claude_payload("BeforeTool"),
        decision("deny"),
        tool("run_shell_command", "command"),
        tool("replace", "file_path", old_string="a", new_string="b"),
        lambda path: ("read_many_files", {"include": ["README.md", path]}),
    ),
    "cursor": Vendor(
        "cursor",
        ".cursor/hooks.json",
        "preToolUse",
        lambda root, name, arguments: {
            "hook_event_name": "preToolUse",
            "conversation_id": "c",
            "workspace_roots": [root],
            "tool_name": name,
            "tool_input": arguments,
        },
        lambda status, out, err: out.get("permission") == "deny" and out["agent_message"],
        tool("Shell", "command"),
        tool("Delete", "file_path"),
        tool("Read", "file_path"),
    ),
    "copilot": Vendor(
        "copilot",
        ".github/hooks/agnostic-ai.json",
        "preToolUse",
        lambda root, name, arguments: {"sessionId": "s", "cwd": root, "toolName": name, "toolArgs": arguments},
        lambda status, out, err: out.get("permissionDecision") == "deny" and out["permissionDecisionReason"],
        tool("bash", "command"),
        tool("edit", "path", old_str="a", new_str="b"),
        tool("view", "path"),
    ),
    "vscode": Vendor(
        "copilot",
        ".github/hooks/agnostic-ai.json",
        "preToolUse",
        claude_payload("PreToolUse"),
        nested_refusal,
        tool("run_in_terminal", "command", explanation="Run it."),
        lambda path: (
            "multi_replace_string_in_file",
            {"replacements": [{"filePath": name, "oldString": "a", "newString": "b"} for name in ("fine.txt", path)]},
        ),
        tool("read_file", "filePath", startLine=1, endLine=9),
    ),
    "windsurf": Vendor(
        "windsurf",
        ".devin/hooks.v1.json",
        "PreToolUse",
        lambda root, name, arguments: {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": arguments},
        decision("block"),
        tool("exec", "command"),
        tool("edit", "file_path", old_string="a", new_string="b"),
        tool("read", "file_path"),
    ),
    "antigravity": Vendor(
        "antigravity",
        ".agents/hooks.json",
        "PreToolUse",
        lambda root, name, arguments: {
            "conversationId": "c",
            "workspacePaths": [root],
            "stepIdx": 3,
            "toolCall": {"name": name, "args": arguments},
        },
        decision("deny"),
        tool("run_command", "CommandLine"),
        tool("multi_replace_file_content", "TargetFile", ReplacementChunks=[{"ReplacementContent": "b"}]),
        tool("grep_search", "SearchPath", Query="KEY"),
    ),
    "kiro": Vendor(
        "kiro",
        ".kiro/hooks/agnostic-ai.json",
        "PreToolUse",
        claude_payload("PreToolUse"),
        lambda status, out, err: status == 2 and err,
        tool("execute_bash", "command"),
        tool("str_replace", "path", oldStr="a", newStr="b"),
        lambda path: ("read_files", {"paths": ["README.md", path]}),
    ),
    "grok": Vendor(
        "grok",
        ".grok/hooks/agnostic-ai.json",
        "PreToolUse",
        lambda root, name, arguments: {
            "hookEventName": "pre_tool_use",
            "cwd": root,
            "toolName": name,
            "toolInput": arguments,
        },
        decision("deny"),
        tool("run_terminal_command", "command"),
        tool("search_replace", "file_path"),
        tool("read_file", "target_file"),
    ),
}


def root_variables(project):
    return {f"{name}_PROJECT_DIR": str(project.root) for name in ("CLAUDE", "GEMINI", "CURSOR", "DEVIN", "QWEN")}


def fire(project, vendor, payload):
    """Run the vendor's only hook."""
    command = only_hook(project.data(vendor.file))
    return project.shell(command, payload, **root_variables(project))


def refusal(project, vendor, call):
    """The reason that the vendor gives its model, or False if the call goes ahead."""
    matchers = re.findall(r'"matcher": ("[^"]*")', project.read(vendor.file))
    # Codex takes `Edit` to mean its patch tool, and VS Code ignores matchers.
    if matchers and vendor not in (VENDORS["vscode"], VENDORS["codex"]):
        assert re.fullmatch(json.loads(matchers[0]), call[0])
    result = fire(project, vendor, vendor.payload(str(project.root), *call))
    return vendor.refusal(result.status, json.loads(result.out or "{}"), result.err.strip())
