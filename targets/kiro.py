"""Kiro."""

from agnostic_ai import plugin as api

TOOLS = {
    "Read": ("read",),
    "Grep": ("read",),
    "Glob": ("read",),
    "Edit": ("write",),
    "Write": ("write",),
    "Bash": ("shell",),
    "WebFetch": ("web",),
    "WebSearch": ("web",),
    "Task": ("subagent",),
}
TOOL_ALIASES = {
    "read": ("@builtin", "fs_read"),
    "write": ("@builtin", "fs_write"),
    "shell": ("@builtin", "execute_bash"),
    "web": ("@builtin",),
    "subagent": ("@builtin",),
}


def server_tool(server: str, tool: str) -> str:
    return f"@{server}/{tool}".removesuffix("/*")


def frontmatter(rule: api.Rule) -> api.Json:
    description = {"description": rule.description or None}
    if rule.globs:
        return {"inclusion": "fileMatch", **description, "fileMatchPattern": list(rule.globs)}
    if rule.is_manual:
        return {"inclusion": "manual"}
    if rule.on_request:
        return {"inclusion": "auto", "name": rule.name or None, **description}
    return {"inclusion": "always", **description}


def hook_entry(hook: api.NativeHook) -> api.Json:
    action = {"type": "command", "command": hook.handler["command"]}
    return {
        "name": hook.name,
        "trigger": hook.event,
        "matcher": hook.matcher,
        "action": action,
        "timeout": hook.handler.get("timeout"),
    }


TARGET = api.Target(
    name="kiro",
    title="Kiro",
    evidence=api.PEER_REPORTS,
    folder=".kiro",
    home=api.Home(".kiro", "KIRO_HOME"),
    instructions=api.Instructions(api.At("AGENTS.md", "steering/AGENTS.md"), nested="start"),
    rules=api.Rules(api.inside(".kiro", "steering"), frontmatter),
    skills=api.Skills(api.inside(".kiro", "skills")),
    agents=api.Agents(
        api.inside(".kiro", "agents"),
        api.same_names("name", "description"),
        api.tool_list(TOOLS, server_tool),
        always={"tools": ["*"]},  # An agent without the field is reported to get no tools.
        tool_aliases=TOOL_ALIASES,
    ),
    commands=api.Commands(api.inside(".kiro", "prompts")),
    hooks=api.Hooks(
        api.inside(".kiro", "hooks/agnostic-ai.json"),
        api.common_events("pre-compact", "session-end"),
        {
            "shell": "execute_bash|execute_pwsh|shell",
            "edit": "fs_write|fs_append|str_replace|delete_file",
            "read": "fs_read|read_file|read_files",
            "web": "web_fetch",
            "mcp": "@{}/.*",
        },
        api.inside(".kiro", "scripts"),
        api.Wire(
            context="$text",
            context_events=("session-start", "prompt-submit"),
            block=None,
            notice=None,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("execute_bash|execute_pwsh|shell", "Bash"),
                api.Tool(
                    "fs_write|fs_append|write",
                    "Write",
                    {"path": "file_path", "text": "content", "file_text": "content"},
                ),
                api.Tool("str_replace", "Edit", {"path": "file_path", "oldStr": "old_string", "newStr": "new_string"}),
                api.Tool("delete_file", "Edit", {"targetFile": "file_path"}),
                api.Tool("read_file|fs_read|read", "Read", {"path": "file_path"}, each=("operations",)),
                api.Tool("read_files", "Read", {"paths": "file_path"}, each=("paths",)),
                api.Tool("grep_search|grep", "Grep", {"query": "pattern"}),
                api.Tool("web_fetch", "WebFetch"),
            ),
            names_event=False,
        ),
        scaffold={"version": "v1"},
        windows_shell="cmd",
        in_desktop_app=True,
        write=api.one_list(hook_entry),
        listed=api.HookList(("name",), event="trigger", command=("action", "command")),
    ),
    mcp=api.Mcp(
        api.inside(".kiro", "settings/mcp.json"),
        types={"stdio": None, "http": None},
        defaults=False,
        expands_in=("env", "headers"),
    ),
    ignore=api.At(".kiroignore"),
)
