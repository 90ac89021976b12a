"""Google Antigravity: the editor, the app and `agy`."""

from agnostic_ai import plugin as api

ACTIONS = {
    "Bash": "command",
    "Read": "read_file",
    "Edit": "write_file",
    "Write": "write_file",
    "WebFetch": "read_url",
    "mcp": "mcp",
}


def permission(rule: api.Permission) -> tuple[tuple[str, ...], str] | None:
    tool, argument = rule.capability
    subject = rule.capability.command_prefix or argument.removeprefix("domain:") or "*"
    return (("permissions", rule.decision), f"{ACTIONS[tool]}({subject})") if tool in ACTIONS else None


TARGET = api.Target(
    name="antigravity",
    title="Antigravity",
    evidence=api.PEER_REPORTS,
    folder=".agents",
    home=api.Home(".gemini/config"),
    signs=(".agents/rules", ".agents/workflows", ".agent/rules", ".antigravity"),
    aliases=("agy",),
    instructions=api.Instructions(
        api.At("AGENTS.md", "~/.gemini/GEMINI.md"), also_reads=(api.At("GEMINI.md"),), nested=""
    ),
    rules=api.Rules(
        api.inside(".agents", "rules"), lambda rule: api.trigger_frontmatter(rule, rule.joined_globs), cap=24_000
    ),
    skills=api.Skills(api.inside(".agents", "skills"), mention="/{}"),
    # A wrong tool name can hang an agent, and the names are not documented, so no list is written.
    agents=api.plain_agents(api.inside(".agents", "agents"), "model"),
    commands=api.Commands(as_skills=True),
    hooks=api.Hooks(
        api.inside(".agents", "hooks.json"),
        api.common_events("pre-compact", "session-end") | {"prompt-submit": "PreInvocation"},
        {"shell": "run_command", "edit": "replace_file_content|write_to_file", "read": "view_file"},
        scripts=api.inside(".agents", "scripts"),
        wire=api.Wire(
            context={"injectSteps": [{"ephemeralMessage": "$text"}]},
            start_context={"injectSteps": [{"systemMessage": {"systemMessage": "$text"}}]},
            context_events=("session-start", "prompt-submit"),
            block={"decision": "deny", "reason": "$text"},
            passed={"decision": "allow"},
            notice=None,
            adapts=("session-start", "prompt-submit", "before-tool", "stop"),
            resume={"decision": "continue"},
            names_event=False,
        ),
        more_events="PostInvocation",
        address=("agnostic-ai",),
        named_sets=True,
        ungrouped_events=("SessionStart", "PreInvocation", "PostInvocation", "Stop"),
        names_type=False,
    ),
    mcp=api.Mcp(
        api.inside(".agents", "mcp_config.json"),
        types={"stdio": None, "http": None, "sse": None},
        url_keys={"http": "serverUrl", "sse": "serverUrl"},
        takes=api.same_names("cwd", "disabledTools"),
        reference="",
    ),
    settings=api.Settings(
        api.At(".antigravity/settings.json", "~/.gemini/antigravity-cli/settings.json"),
        permissions=api.permission_lists(permission),
    ),
    ignore=api.At(".geminiignore"),
    refuses_models="(?!(inherit|flash_lite|flash|pro)$).*",
)
