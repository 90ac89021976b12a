"""Qoder: the CLI and the editor."""

from agnostic_ai import plugin as api

SETTINGS = api.At(".qoder/settings.json", "settings.json")
SKILLS = api.At(".qoder/skills", "skills")


def frontmatter(rule: api.Rule) -> api.Json:
    trigger = None
    if rule.is_manual:
        trigger = "manual"
    elif rule.on_request:
        trigger = "model_decision"
    return api.paths_frontmatter(rule) | {"trigger": trigger}


TARGET = api.Target(
    name="qoder",
    title="Qoder",
    evidence=api.Evidence("vendor docs", "1.1.112"),
    folder=".qoder",
    home=api.Home(".qoder", "QODER_CONFIG_DIR"),
    instructions=api.Instructions(api.At("AGENTS.md", "AGENTS.md"), imports_in=("AGENTS.md",)),
    rules=api.Rules(api.At(".qoder/rules", "rules"), frontmatter),
    skills=api.Skills(
        SKILLS,
        reads=(SKILLS, api.At(".agents/skills", "~/.agents/skills")),
        takes=("disable-model-invocation", "user-invocable", "allowed-tools"),
    ),
    agents=api.Agents(
        api.At(".qoder/agents", "agents"),
        api.same_names("name", "description", "model", "effort", "maxTurns", "skills", "color"),
        api.claude_limits,
    ),
    commands=api.Commands(api.At(".qoder/commands", "commands"), api.same_names("description")),
    hooks=api.Hooks(
        SETTINGS,
        api.COMMON_EVENTS,
        api.COMMON_TOOLS,
        scripts=api.At(".qoder/hooks", "hooks"),
        wire=api.CLAUDE_REPLIES._replace(ask=None),  # No run has shown that it waits for the answer.
        more_events="SubagentStart|SubagentStop|Notification|PermissionRequest|PostCompact|PostToolUseFailure",
        types=("command", "http", "prompt"),
        takes=("if", "async"),
        root_variable="QODER_PROJECT_DIR",
        windows_shell="sh",  # It uses Git Bash.
        in_desktop_app=True,
    ),
    mcp=api.Mcp(
        SETTINGS,
        takes=api.same_names("cwd", "timeout", "trust", "includeTools", "excludeTools"),
        also_reads=(api.At(".mcp.json"),),
    ),
    settings=api.Settings(
        SETTINGS,
        model=("model", "name"),
        default_mode=("general", "defaultPermissionMode"),
        permissions=api.claude_permissions,
        path_rules=True,
    ),
    ignore=api.At(".qoderignore"),
    personal_twins={".qoder/settings.json": ".qoder/settings.local.json"},
    trust=api.Trust("start Qoder here, trust the folder and approve its servers"),
)
