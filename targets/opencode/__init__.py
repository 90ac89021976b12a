"""OpenCode."""

from agnostic_ai import plugin as api

CONFIG = api.At("opencode.json", "opencode.json")
SKILLS = api.At(".opencode/skills", "skills")
TOOLS = {
    "Read": "read",
    "Grep": "grep",
    "Glob": "glob",
    "Edit": "edit",
    "Write": "edit",
    "NotebookEdit": "edit",
    "Bash": "bash",
    "WebFetch": "webfetch",
    "WebSearch": "websearch",
    "Task": "task",
    "Skill": "skill",
    "TodoWrite": "todowrite",
}


def permission_key(capability: api.Capability) -> tuple[str, str] | None:
    """The tool and the pattern."""
    tool, argument = capability
    if tool == "mcp":
        return argument.replace("/", "_") if "/" in argument else f"{argument}_*", "*"
    if tool not in TOOLS or (argument and tool.startswith("Web")):
        return None
    return TOOLS[tool], capability.command_glob if tool == "Bash" else argument.removeprefix("./").lstrip("/") or "*"


def limit(limits: api.Limits) -> api.Json:
    rules: api.Json = {} if limits.allowed is None else {"*": {"*": "deny"}}
    for decision, listed in (("allow", limits.allowed or []), ("deny", limits.refused)):
        for capability in listed:
            if key := permission_key(capability):
                rules.setdefault(key[0], {})[key[1]] = decision
            else:
                (limits.note if decision == "allow" else limits.warn)("tools", f"it has no tool like `{capability}`")
    return {"permission": {tool: found["*"] if list(found) == ["*"] else found for tool, found in rules.items()}}


def write_permissions(ctx: api.Context, target: api.Target, permissions: list[api.Permission]) -> list[api.Permission]:
    """Its last matching rule wins, so they are written from allow to deny."""
    path = str(target.settings and ctx.path(target, target.settings.at))
    keys = [(permission_key(rule.capability), rule) for rule in permissions]
    has_patterns = {key[0] for key, _ in keys if key and key[1] != "*"}
    for key, rule in sorted(keys, key=lambda pair: api.DECISIONS.index(pair[1].decision)):
        if key:
            address = ("permission", *(key if key[0] in has_patterns else key[:1]))
            ctx.entry(target, path, address, rule.decision, "settings", rule.spec.file, True)
    return [rule for key, rule in keys if key is None]


def server_entry(entry: api.Json) -> api.Json:
    if "command" in entry:
        entry["command"] = [entry["command"], *entry.pop("args", ())]
    return {"environment" if key == "env" else key: value for key, value in entry.items()}


def commented_config(machine: api.Machine) -> dict[str, str]:
    """A user who keeps an `opencode.jsonc` gets no second file beside it."""
    plain = machine.place(CONFIG)
    return {plain: f"{plain}c"} if machine.exists(f"{plain}c") and not machine.exists(plain) else {}


TARGET = api.Target(
    name="opencode",
    title="OpenCode",
    evidence=api.Evidence("run", "1.19.5"),
    folder=".opencode",
    home=api.Home(".config/opencode", "XDG_CONFIG_HOME", "opencode"),
    signs=(".opencode", "opencode.json", "opencode.jsonc"),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        fallbacks=(api.At("CLAUDE.md", "~/.claude/CLAUDE.md"),),
        listing=api.Key(CONFIG, ("instructions",)),
    ),
    skills=api.Skills(
        SKILLS,
        reads=(SKILLS, api.At(".agents/skills", "~/.agents/skills"), api.At(".claude/skills", "~/.claude/skills")),
    ),
    agents=api.Agents(
        api.At(".opencode/agents", "agents"),
        api.same_names("description", "model", "mode", "temperature", "steps", "permission", maxTurns="steps"),
        limit,
        always={"mode": "subagent"},
    ),
    commands=api.Commands(
        api.At(".opencode/commands", "commands"),
        api.same_names("description", "agent", "model", "subtask"),
        positional=True,
        runs_shell=True,
    ),
    hooks=api.Hooks(
        api.At(".opencode/plugins/agnostic-ai.js", "plugins/agnostic-ai.js"),
        {
            "session-start": "session.created",
            "prompt-submit": "chat.message",
            "before-tool": "tool.execute.before",
            "after-tool": "tool.execute.after",
            "stop": "session.idle",
            "pre-compact": "experimental.session.compacting",
            "session-end": "dispose",
        },
        {
            "shell": "bash",
            "edit": "edit|write|multiedit|patch|apply_patch",
            "read": "read",
            "web": "webfetch|websearch",
            "mcp": "{}_.*",
        },
        scripts=api.At(".opencode/hooks", "hooks"),
        wire=api.Wire(cap=60_000, notice=None, transcripts="agnostic_ai.targets.opencode.transcripts"),
        environment_field="env",
        write=api.plugin_writer(__file__, "plugin.js.j2"),
    ),
    mcp=api.Mcp(
        CONFIG,
        ("mcp",),
        types={"stdio": "local", "http": "remote", "sse": "remote"},
        takes=api.same_names("timeout", "oauth"),
        reference="{{env:{}}}",
        defaults=False,
        finish=server_entry,
    ),
    settings=api.Settings(CONFIG, model=("model",), permissions=write_permissions, short_forms={"permission": "*"}),
    refuses_models=api.CLAUDE_MODELS,
    personal_twins=dict.fromkeys(("opencode.json", "opencode.jsonc"), ".opencode/opencode.json"),
    relocate=commented_config,
)
