"""Augment Code and its CLI."""

from agnostic_ai import plugin as api

TOOLS = {
    "Read": ("view",),
    "Grep": ("codebase-retrieval", "grep-search"),
    "Edit": ("str-replace-editor",),
    "Write": ("save-file",),
    "Bash": ("launch-process",),
    "WebFetch": ("web-fetch",),
    "WebSearch": ("web-search",),
}
SETTINGS, SCRIPTS = api.inside(".augment", "settings.json"), api.inside(".augment", "hooks")


def frontmatter(rule: api.Rule) -> api.Json:
    """Augment has no file filters, so the model is told when to ask for the rule."""
    description = api.with_stated_globs(rule.description, rule.globs) or None
    if rule.is_always:
        return {"type": "always_apply", "description": description}
    if rule.is_manual:
        return {"type": "manual", "description": description}
    return {"type": "agent_requested", "description": description}


def write_scripts(ctx: api.Context, target: api.Target, hooks: list[api.NativeHook]) -> None:
    """Augment runs script files only."""
    for hook in hooks:
        script = f"{ctx.path(target, SCRIPTS, 'hooks-dir')}/agnostic-ai-{hook.name}.sh"
        content = "#!/bin/sh\n" + ctx.header([target], "# {}\n") + hook.handler["command"] + "\n"
        ctx.file([target], script, content, "hooks", [hook.source], 0o755)
        hook.handler["command"] = script
    api.write_entries(ctx, target, hooks)


TARGET = api.Target(
    name="augment",
    title="Augment Code",
    evidence=api.PEER_REPORTS,
    folder=".augment",
    home=api.Home(".augment"),
    aliases=("auggie",),
    instructions=api.Instructions(api.At("AGENTS.md"), also_reads=(api.At("CLAUDE.md"),), nested="start"),
    rules=api.Rules(api.inside(".augment", "rules"), frontmatter),
    skills=api.Skills(api.inside(".augment", "skills")),
    agents=api.Agents(
        api.inside(".augment", "agents"), api.same_names("name", "description"), api.tool_list(TOOLS, takes_empty=False)
    ),
    commands=api.plain_commands(api.inside(".augment", "commands")),
    hooks=api.Hooks(
        SETTINGS,
        api.common_events("prompt-submit", "pre-compact"),
        {
            "shell": "launch-process",
            "edit": "str-replace-editor|save-file|remove-files",
            "read": "view",
            "web": "web-fetch|web-search",
        },
        SCRIPTS,
        api.Wire(
            context_events=("session-start", "after-tool"),
            resume={"hookSpecificOutput": {"hookEventName": "$event", "decision": "block", "reason": "$text"}},
            adapts=("session-start", "stop", *api.TOOL_EVENTS),
            calls=(
                api.Tool("launch-process", "Bash"),
                api.Tool(
                    "str-replace-editor",
                    "Edit",
                    {"path": "file_path", "old_str_1": "old_string", "new_str_1": "new_string"},
                ),
                api.Tool("remove-files", "Edit", {"file_paths": "file_path"}, each=("file_paths",)),
                api.Tool("save-file", "Write", {"path": "file_path", "file_content": "content"}),
                api.Tool("view", "Read", {"path": "file_path"}),
                api.Tool("web-fetch", "WebFetch"),
                api.Tool("web-search", "WebSearch"),
            ),
            payload={"session_id": "conversation_id", "cwd": "workspace_roots.0", "tool_response": "tool_output"},
        ),
        timeout=("timeout", 1000),
        write=write_scripts,
        in_desktop_app=True,
    ),
    mcp=api.Mcp(SETTINGS, reference=""),
    settings=api.Settings(SETTINGS),
    ignore=api.At(".augmentignore"),
)
