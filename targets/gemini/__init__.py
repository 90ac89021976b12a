"""Gemini CLI."""

from agnostic_ai import plugin as api

SETTINGS = api.At(".gemini/settings.json", "settings.json")
SKILLS = api.At(".gemini/skills", "skills")
POLICIES = api.At(None, "policies/agnostic-ai.toml")  # the project tier is documented as not working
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


def write_policies(ctx: api.Context, target: api.Target, permissions: list[api.Permission]) -> list[api.Permission]:
    path = ctx.path(target, POLICIES)
    rules: list[api.Json] = []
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
        content = ctx.header([target], "# {}\n") + api.dump_toml({"rule": rules})
        ctx.file([target], path, content, "settings", dict.fromkeys(rule.spec.file for rule in permissions))
    return lost


TARGET = api.Target(
    name="gemini",
    title="Gemini CLI",
    evidence=api.Evidence("run", "0.72.0"),
    folder=".gemini",
    home=api.Home(".gemini", "GEMINI_CLI_HOME", ".gemini"),
    memory_reader="agnostic_ai.targets.gemini.memory",
    signs=(".gemini", "GEMINI.md"),
    instructions=api.Instructions(api.At("GEMINI.md", "GEMINI.md"), imports=True, imports_shared=True),
    skills=api.Skills(SKILLS, reads=(api.At(".agents/skills", "../.agents/skills"), SKILLS)),
    agents=api.Agents(
        api.At(".gemini/agents", "agents"),
        api.same_names("name", "description", "model", "temperature", "max_turns", "kind", maxTurns="max_turns"),
        api.tool_list(TOOLS, lambda server, tool: f"mcp_{server}_{tool}"),
        name_pattern="a-z0-9_-",
    ),
    commands=api.Commands(
        api.At(".gemini/commands", "commands"),
        api.same_names("description"),
        ".toml",
        "prompt",
        "{{args}}",
        braces=True,
    ),
    hooks=api.Hooks(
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
        scripts=api.At(".gemini/hooks", "hooks"),
        wire=api.Wire(
            block={"decision": "deny", "reason": "$text"},
            cap=60_000,
            root_only=True,
            adapts=("session-start", "prompt-submit"),
            transcripts="agnostic_ai.targets.gemini.transcripts",
        ),
        more_events="BeforeModel|AfterModel|BeforeToolSelection|Notification",
        timeout=("timeout", 1000),
        root_variable="GEMINI_PROJECT_DIR",
    ),
    mcp=api.Mcp(
        SETTINGS,
        types={"stdio": None, "http": None, "sse": None},
        url_keys={"http": "httpUrl"},
        takes=api.same_names("cwd", "timeout", "oauth", "trust", "includeTools", "excludeTools"),
    ),
    settings=api.Settings(SETTINGS, model=("model", "name"), permissions=write_policies),
    ignore=api.At(".geminiignore"),
    caveats={
        "skills": api.ROOT_ONLY,
        "hooks": api.ROOT_ONLY,
        "mcps": api.ROOT_ONLY,
        "agents": "listed only once you acknowledge each in Gemini",
    },
    refuses_models=api.CLAUDE_MODELS,
    extra_places=(POLICIES,),
    trust=api.Trust(
        "start Gemini here and trust the folder", api.Key(api.At(None, "trustedFolders.json"), ()), '"TRUST_'
    ),
)
