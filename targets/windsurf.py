"""Windsurf, now Devin."""

from agnostic_ai import plugin as api

SKILLS = api.At(".agents/skills", "skills")
WHOLE_TOOLS = {"Read": "read", "Edit": "edit", "Write": "edit", "Grep": "grep", "Glob": "glob", "Bash": "exec"}
PATH_RULES = {"Read": "Read({})", "Edit": "Write({})", "Write": "Write({})"}
BASES = {api.PROJECT: "", api.HOME: "~/", api.SYSTEM: "/"}


def spell(rule: api.Permission) -> api.Spelling:
    tool, argument = rule.capability
    if tool in WHOLE_TOOLS and argument in ("", "*"):
        return api.whole(WHOLE_TOOLS[tool])
    if tool == "Bash":
        return api.command_words(rule.capability, rule.restricts).inside("Exec({})")
    if tool in PATH_RULES:
        return api.path_globs(argument, rule.restricts, BASES).inside(PATH_RULES[tool])
    if tool == "mcp":
        server, _, name = argument.partition("/")
        return api.whole(f"mcp__{server}__{name or '*'}")
    if tool == "WebFetch" and argument.startswith("domain:") and "*" not in argument:
        return api.whole(f"Fetch({argument})")
    return api.LOST


TARGET = api.Target(
    name="windsurf",
    title="Windsurf",
    evidence=api.PEER_REPORTS,
    folder=".devin",
    home=api.Home(".config/devin", "XDG_CONFIG_HOME", "devin", "%APPDATA%/devin", variable_on=("linux", "darwin")),
    signs=(".devin", ".windsurf", ".windsurfrules"),
    aliases=("devin",),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        also_reads=(api.At("CLAUDE.md"),),
        other_rules=(".cursor/rules",),
        other_files_remedy="`read_config_from` in .devin/config.json turns that off",
        nested="start",
    ),
    rules=api.Rules(api.At(".devin/rules"), lambda rule: api.trigger_frontmatter(rule, list(rule.globs))),
    skills=api.Skills(SKILLS, reads=(SKILLS, api.At(".claude/skills"))),
    agents=api.plain_agents(api.inside(".devin", "agents")),
    commands=api.Commands(takes=api.same_names("description"), older={"at": api.At(".windsurf/workflows")}),
    hooks=api.Hooks(
        api.At(".devin/hooks.v1.json"),
        api.common_events("pre-compact"),
        {
            "shell": "exec",
            "edit": "edit|write|apply_patch|notebook_edit",
            "read": "read",
            "web": "webfetch",
            "mcp": "mcp__{}__.*",
        },
        api.At(".devin/hooks"),
        api.Wire(
            block={"decision": "block", "reason": "$text"},
            resume={"decision": "block", "reason": "$text"},
            refuse_prompt={"decision": "block", "reason": "$text"},
            notice=None,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("exec", "Bash"),
                api.Tool("edit", "Edit"),
                api.Tool("apply_patch", "Edit", {"patch": "patch", "input": "patch"}),
                api.Tool("notebook_edit", "NotebookEdit"),
                api.Tool("write", "Write"),
                api.Tool("read", "Read"),
                api.Tool("grep", "Grep"),
                api.Tool("glob", "Glob"),
                api.Tool("webfetch", "WebFetch"),
            ),
        ),
        root_variable="DEVIN_PROJECT_DIR",
        also_runs=(api.At(".claude/settings.json"),),
        running_variable="DEVIN_PROJECT_DIR",
        windows_shell="sh",  # It uses Git Bash.
        in_desktop_app=True,
        address=(),
    ),
    mcp=api.Mcp(
        api.inside(".devin", "mcp_config.json"),
        reference="${{env:{}}}",
        defaults=False,
        also_reads=(api.At(".mcp.json"),),
        finish=api.renaming(type="transport"),
    ),
    settings=api.Settings(api.inside(".devin", "config.json"), permissions=api.strictest_wins(spell)),
    ignore=api.At(".devinignore"),
)
