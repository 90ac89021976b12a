"""Factory Droid."""

from agnostic_ai import plugin as api

SETTINGS = api.At(".factory/settings.json", "settings.json")
SKILLS = api.At(".factory/skills", "skills")
TOOLS = {
    "Read": ("Read",),
    "Grep": ("Grep",),
    "Glob": ("Glob", "LS"),
    "Edit": ("Edit", "ApplyPatch"),
    "Write": ("Create",),
    "Bash": ("Execute",),
    "WebFetch": ("FetchUrl",),
    "WebSearch": ("WebSearch",),
}
# Its "denylist" only prompts.
LISTS = {"allow": ("commandAllowlist",), "ask": ("commandDenylist",), "deny": ("commandBlocklist",)}


def spell(rule: api.Permission) -> api.Spelling:
    """An entry matches a command's first words. A `*` is not a glob: `git push *` lets a bare `git push` run."""
    if rule.capability.tool != "Bash":
        return api.LOST
    return api.command_words(rule.capability, rule.restricts)


TARGET = api.Target(
    name="factory",
    title="Factory Droid",
    evidence=api.Evidence("run", "0.225.2"),
    restrictions=api.Restrictions(
        read="warns",
        command="holds",
        subagent_read="not run",
        subagent_command="not run",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="not run",
    ),
    launch=api.Launch("droid", headless=("exec",)),
    folder=".factory",
    home=api.Home(
        ".factory",
        "FACTORY_HOME_OVERRIDE",
        ".factory",
        bundled=("scrutiny-feature-reviewer", "user-testing-flow-validator"),
    ),
    aliases=("droid",),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        also_reads=(api.At("CLAUDE.md", "CLAUDE.md"), api.At(None, "~/.agents/AGENTS.md")),
        cap=80_000,
        cap_unit="characters",
    ),
    skills=api.Skills(
        SKILLS,
        reads=(SKILLS, api.At(".agents/skills", "~/.agents/skills")),
        takes=("disable-model-invocation", "user-invocable"),
    ),
    agents=api.Agents(
        api.At(".factory/droids", "droids"),
        api.same_names("name", "description", "model", "mcpServers", effort="reasoningEffort"),
        api.tool_list(TOOLS),
        name_pattern="a-z0-9_-",
    ),
    commands=api.Commands(api.At(".factory/commands", "commands"), api.same_names("description", "argument-hint")),
    hooks=api.Hooks(
        api.At(".factory/hooks.json", "hooks.json"),
        api.COMMON_EVENTS,
        {
            "shell": "Execute",
            "edit": "Edit|Create|ApplyPatch",
            "read": "Read",
            "web": "FetchUrl|WebSearch",
            "mcp": "{}___.*",
        },
        scripts=api.At(".factory/hooks", "hooks"),
        wire=api.CLAUDE_REPLIES._replace(
            ask=None,  # It runs the call without a question, at every level of autonomy.
            cap=60_000,
            adapts=api.TOOL_EVENTS,
            calls=(
                api.Tool("Execute", "Bash"),
                api.Tool("Edit", "Edit", {"old_str": "old_string", "new_str": "new_string"}),
                api.Tool("ApplyPatch", "Edit", {"input": "patch", "patch": "patch"}),
                api.Tool("Create", "Write"),
                api.Tool("Grep", "Grep"),
                api.Tool("Glob", "Glob"),
                api.Tool("FetchUrl", "WebFetch"),
            ),
            transcripts="agnostic_ai.targets.factory.transcripts",
        ),
        more_events="SubagentStop|Notification",
        address=(),
        fallback=api.Key(SETTINGS, ("hooks",)),
        windows_shell="cmd",
    ),
    mcp=api.Mcp(
        api.At(".factory/mcp.json", "mcp.json"),
        types={"stdio": "stdio", "http": "http", "sse": "sse"},
        takes=api.same_names("timeout", "enabledTools", "disabledTools"),
        expands_in=("env", "headers"),
    ),
    settings=api.Settings(SETTINGS, ("model",), ("reasoningEffort",), permissions=api.strictest_wins(spell, LISTS)),
    first_request=api.FirstRequest(
        more_places={"instructions": (api.At(".factory/AGENTS.md"), api.At(".agents/AGENTS.md"))}
    ),
)
