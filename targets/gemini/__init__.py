"""Gemini CLI."""

import re

from agnostic_ai import plugin as api

from . import grants

SETTINGS = api.At(".gemini/settings.json", "settings.json")
SKILLS = api.At(".gemini/skills", "skills")
POLICIES = api.At(None, "policies/agnostic-ai.toml")  # Gemini documents that project policies do not work.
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


def spell(rule: api.Permission) -> api.Spelling:
    """Each text is a tool, and for the shell perhaps a space and the first words of a command."""
    tool, argument = rule.capability
    if tool == "Bash" and argument not in ("", "*"):
        return api.command_words(rule.capability, rule.restricts).inside("run_shell_command {}")
    if argument not in ("", "*"):
        return api.LOST
    if tool == "Edit" and rule.restricts:
        return api.whole(*TOOLS["Edit"], *TOOLS["Write"])
    return api.whole(*TOOLS.get(tool, ()))


def write_policies(ctx: api.Context, target: api.Target, permissions: list[api.Permission]) -> list[api.Permission]:
    """The matching rule of the highest priority wins."""
    path = ctx.path(target, POLICIES)
    if not path:
        return permissions
    written, lost = api.translate_rules(permissions, spell)
    rules = []
    for rule, text in written:
        name, _, prefix = text.partition(" ")
        decision, priority = DECISIONS[rule.decision]
        rules.append({"toolName": name, "commandPrefix": prefix or None, "decision": decision, "priority": priority})
    if rules:
        content = ctx.header([target], "# {}\n") + api.dump_toml({"rule": rules})
        ctx.file([target], path, content, "settings", dict.fromkeys(rule.spec.file for rule in permissions))
    return lost


def without_placeholders(prompt: str) -> str:
    """It fails an agent whose prompt holds `${NAME}`, and has no escape. Both new forms mean the same to a shell."""
    return re.sub(r"\$\{(\w+)\}", r"${\1-}", re.sub(r"\$\{([A-Za-z_]\w*)\}(?!\w)", r"$\1", prompt))


TARGET = api.Target(
    name="gemini",
    title="Gemini CLI",
    evidence=api.Evidence("run", "0.72.0"),
    restrictions=api.Restrictions(
        read="warns",
        command="global",
        subagent_read="warns",
        subagent_command="global",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="holds",
    ),
    launch=api.Launch("gemini", "-i", ("-p", "--prompt")),
    folder=".gemini",
    home=api.Home(".gemini", "GEMINI_CLI_HOME", ".gemini"),
    memory_reader="agnostic_ai.targets.gemini.memory",
    signs=(".gemini", "GEMINI.md"),
    instructions=api.Instructions(
        api.At("GEMINI.md", "GEMINI.md"),
        imports=True,
        imports_shared=True,
        names_key=api.Key(api.At(SETTINGS.project), ("context", "fileName")),
    ),
    skills=api.Skills(SKILLS, reads=(api.At(".agents/skills", "../.agents/skills"), SKILLS)),
    agents=api.Agents(
        api.At(".gemini/agents", "agents"),
        api.same_names("name", "description", "model", "temperature", "max_turns", "kind", maxTurns="max_turns"),
        api.tool_list(TOOLS, lambda server, tool: f"mcp_{server}_{tool}"),
        name_pattern="a-z0-9_-",
        respell=without_placeholders,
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
        wire=api.CLAUDE_REPLIES._replace(
            windows_shells=("powershell",),
            block={"decision": "deny", "reason": "$text"},
            ask=None,
            allow=None,
            rewrite={"hookSpecificOutput": {"hookEventName": "$event", "tool_input": "$text"}},
            cap=60_000,
            root_only=True,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("run_shell_command", "Bash"),
                api.Tool("replace", "Edit"),
                api.Tool("write_file", "Write"),
                api.Tool("read_file", "Read"),
                api.Tool("read_many_files", "Read", {"include": "file_path"}, each=("include",)),
                api.Tool("grep_search|search_file_content", "Grep", {"dir_path": "path", "include_pattern": "glob"}),
                api.Tool("glob", "Glob", {"dir_path": "path"}),
                api.Tool("web_fetch", "WebFetch", {"prompt": "url"}),
                api.Tool("google_web_search", "WebSearch"),
            ),
            payload={"last_assistant_message": "prompt_response"},
            transcripts="agnostic_ai.targets.gemini.transcripts",
        ),
        windows_shell="powershell",
        plain_matchers=("SessionStart",),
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
    settings=api.Settings(
        SETTINGS,
        model=("model", "name"),
        permissions=write_policies,
        switches=api.Switches(
            servers_off=("mcp", "excluded"),
            servers_on=("mcp", "allowed"),
            hooks_off=("hooksConfig", "disabled"),
            hooks_on=("hooksConfig", "enabled"),
            tool_lists=(("tools", "core"), ("tools", "exclude")),
        ),
    ),
    ignore=api.At(".geminiignore"),
    grants=api.Grants(grants.write_grants, keys=(grants.POLICY_PATHS,), reads_outside=False),
    caveats={
        "skills": api.ROOT_ONLY,
        "hooks": api.ROOT_ONLY,
        "mcps": api.ROOT_ONLY,
        "agents": "listed only once you acknowledge each in Gemini",
    },
    refuses_models=api.CLAUDE_MODELS,
    extra_places=(POLICIES, grants.POLICY),
    trust=api.Trust(
        "start Gemini here and trust the folder", api.Key(api.At(None, "trustedFolders.json"), ()), '"TRUST_'
    ),
)
