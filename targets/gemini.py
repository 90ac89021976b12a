"""Gemini CLI."""

from agnostic_ai.formats import toml
from agnostic_ai.render.agents import tool_list
from agnostic_ai.render.context import Context
from agnostic_ai.render.settings import Permission
from agnostic_ai.render.target import (
    CLAUDE_MODELS,
    ROOT_ONLY,
    Agents,
    At,
    Commands,
    Evidence,
    Home,
    Hooks,
    Instructions,
    Json,
    Key,
    Mcp,
    Settings,
    Skills,
    Target,
    Trust,
    Wire,
    same_names,
)

SETTINGS = At(".gemini/settings.json", "settings.json")
SKILLS = At(".gemini/skills", "skills")
POLICIES = At(None, "policies/agnostic-ai.toml")  # the project tier is documented as not working
TOOLS = {
    "Read": ("read_file", "read_many_files"),
    "Grep": ("grep_search",),
    "Glob": ("glob", "list_directory"),
    "Edit": ("replace",),
    "Write": ("write_file",),
    "Bash": ("run_shell_command",),
    "WebFetch": ("web_fetch",),
    "WebSearch": ("google_web_search",),
}
DECISIONS = {"allow": ("allow", 100), "ask": ("ask_user", 200), "deny": ("deny", 300)}


def write_policies(ctx: Context, target: Target, permissions: list[Permission]) -> list[Permission]:
    path = ctx.path(target, POLICIES)
    rules: list[Json] = []
    lost = []
    for rule in permissions:
        tool, prefix = rule.capability.tool, rule.capability.command_prefix
        if not path or tool not in TOOLS or (rule.capability.argument and not prefix):
            lost.append(rule)
            continue
        decision, priority = DECISIONS[rule.decision]
        rules += [
            {"toolName": name, "commandPrefix": prefix, "decision": decision, "priority": priority}
            for name in TOOLS[tool]
        ]
    if path and rules:
        content = ctx.header([target], "# {}\n") + toml.dump({"rule": rules})
        ctx.file([target], path, content, "settings", dict.fromkeys(rule.spec.file for rule in permissions))
    return lost


TARGET = Target(
    name="gemini",
    title="Gemini CLI",
    evidence=Evidence("run", "0.72.0"),
    folder=".gemini",
    home=Home(".gemini", "GEMINI_CLI_HOME", ".gemini"),
    signs=(".gemini", "GEMINI.md"),
    instructions=Instructions(At("GEMINI.md", "GEMINI.md"), imports=True, imports_shared=True),
    skills=Skills(SKILLS, reads=(At(".agents/skills", "../.agents/skills"), SKILLS)),
    agents=Agents(
        At(".gemini/agents", "agents"),
        same_names("name", "description", "model", "temperature", "max_turns", "kind", maxTurns="max_turns"),
        tool_list(TOOLS, lambda server, tool: f"mcp_{server}_{tool}"),
        name_pattern="a-z0-9_-",
    ),
    commands=Commands(At(".gemini/commands", "commands"), same_names("description"), ".toml", "prompt", "{{args}}"),
    hooks=Hooks(
        SETTINGS,
        {
            "session-start": "SessionStart",
            "prompt-submit": "BeforeAgent",
            "before-tool": "BeforeTool",
            "after-tool": "AfterTool",
            "stop": "AfterAgent",
            "pre-compact": "PreCompress",
            "session-end": "SessionEnd",
        },
        {
            "shell": "run_shell_command",
            "edit": "replace|write_file",
            "read": "read_file|read_many_files",
            "web": "web_fetch|google_web_search",
            "mcp": "mcp_{}_.*",
        },
        scripts=At(".gemini/hooks", "hooks"),
        wire=Wire(
            block={"decision": "deny", "reason": "$text"},
            cap=60_000,
            root_only=True,
            adapts=("session-start", "prompt-submit"),
            transcripts="agnostic_ai.targets._transcripts.gemini",
        ),
        more_events="BeforeModel|AfterModel|BeforeToolSelection|Notification",
        timeout=("timeout", 1000),
        root_variable="GEMINI_PROJECT_DIR",
    ),
    mcp=Mcp(
        SETTINGS,
        types={"stdio": None, "http": None, "sse": None},
        url_keys={"http": "httpUrl"},
        takes=same_names("cwd", "timeout", "oauth", "trust", "includeTools", "excludeTools"),
    ),
    settings=Settings(SETTINGS, model=("model", "name"), permissions=write_policies),
    ignore=At(".geminiignore"),
    caveats=dict.fromkeys(("skills", "hooks", "mcps"), ROOT_ONLY)
    | {"agents": "listed only once you acknowledge each in Gemini"},
    refuses_models=CLAUDE_MODELS,
    extra_places=(POLICIES,),
    trust=Trust("start Gemini here and trust the folder", Key(At(None, "trustedFolders.json"), ()), '"TRUST_'),
)
