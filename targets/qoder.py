"""Qoder: the CLI and the editor."""

from agnostic_ai.hooks.names import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.render.agents import claude_limits
from agnostic_ai.render.rules import Rule, paths_frontmatter
from agnostic_ai.render.settings import claude_permissions
from agnostic_ai.render.target import (
    Agents,
    At,
    Commands,
    Evidence,
    Home,
    Hooks,
    Instructions,
    Json,
    Mcp,
    Rules,
    Settings,
    Skills,
    Target,
    Trust,
    same_names,
)

SETTINGS = At(".qoder/settings.json", "settings.json")
SKILLS = At(".qoder/skills", "skills")


def frontmatter(rule: Rule) -> Json:
    trigger = "model_decision" if rule.description else "manual"
    return paths_frontmatter(rule) | {"trigger": trigger if rule.on_request else None}


TARGET = Target(
    name="qoder",
    title="Qoder",
    evidence=Evidence("vendor docs", "1.1.52"),
    folder=".qoder",
    home=Home(".qoder", "QODER_CONFIG_DIR"),
    instructions=Instructions(At("AGENTS.md", "AGENTS.md"), imports_in=("AGENTS.md",)),
    rules=Rules(At(".qoder/rules", "rules"), frontmatter),
    skills=Skills(
        SKILLS,
        reads=(SKILLS, At(".agents/skills", "~/.agents/skills")),
        takes=("disable-model-invocation", "user-invocable", "allowed-tools"),
    ),
    agents=Agents(
        At(".qoder/agents", "agents"),
        same_names("name", "description", "model", "effort", "maxTurns", "skills", "color"),
        claude_limits,
    ),
    commands=Commands(At(".qoder/commands", "commands"), same_names("description")),
    hooks=Hooks(
        SETTINGS,
        COMMON_EVENTS,
        COMMON_TOOLS,
        scripts=At(".qoder/hooks", "hooks"),
        more_events="SubagentStart|SubagentStop|Notification|PermissionRequest|PostCompact|PostToolUseFailure",
        types=("command", "http", "prompt"),
        takes=("if", "async"),
        root_variable="QODER_PROJECT_DIR",
    ),
    mcp=Mcp(
        SETTINGS,
        takes=same_names("cwd", "timeout", "trust", "includeTools", "excludeTools"),
        also_reads=(At(".mcp.json"),),
    ),
    settings=Settings(
        SETTINGS,
        model=("model", "name"),
        default_mode=("general", "defaultPermissionMode"),
        permissions=claude_permissions,
        path_rules=True,
    ),
    ignore=At(".qoderignore"),
    personal_twins={".qoder/settings.json": ".qoder/settings.local.json"},
    trust=Trust("start Qoder here, trust the folder and approve its servers"),
)
