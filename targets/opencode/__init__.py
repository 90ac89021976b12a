"""OpenCode."""

from functools import partial

from agnostic_ai import plugin as api

from . import grants, permissions

CONFIG = api.At("opencode.json", "opencode.json")
LATER_FILES = (
    api.At("opencode.jsonc", "opencode.jsonc"),
    api.At(".opencode/opencode.json"),
    api.At(".opencode/opencode.jsonc"),
)
INSTRUCTIONS = api.At("AGENTS.md", "AGENTS.md")
SKILLS = api.At(".opencode/skills", "skills")


def server_entry(entry: api.Json) -> api.Json:
    if "command" in entry:
        entry["command"] = [entry["command"], *entry.pop("args", ())]
    return {"environment" if key == "env" else key: value for key, value in entry.items()}


def relocate(config: api.At, other_suffix: str, variable: str, machine: api.Machine) -> dict[str, str]:
    """The variable names a second user folder. The harness then reads `AGENTS.md` only there, and the rest in both."""
    moves = _config_in_use(config, other_suffix, machine)
    if folder := machine.variable(variable):
        moves[machine.place(INSTRUCTIONS)] = machine.absolute(f"{folder}/AGENTS.md")
    return moves


def _config_in_use(config: api.At, other_suffix: str, machine: api.Machine) -> dict[str, str]:
    """A user who keeps the settings under the other suffix gets no second file beside them."""
    usual = machine.place(config)
    other = usual.rpartition(".")[0] + other_suffix
    if machine.exists(other) and not machine.exists(usual):
        return {usual: other}
    return {}


TARGET = api.Target(
    name="opencode",
    title="OpenCode",
    evidence=api.Evidence("run", "1.19.6"),
    restrictions=api.Restrictions(
        read="holds",
        command="holds",
        subagent_read="holds",
        subagent_command="holds",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="holds",
    ),
    launch=api.Launch("opencode", "--prompt", ("run",)),
    folder=".opencode",
    home=api.Home(".config/opencode", "XDG_CONFIG_HOME", "opencode"),
    signs=(".opencode", "opencode.json", "opencode.jsonc"),
    instructions=api.Instructions(
        INSTRUCTIONS,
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
        permissions.limit,
        always={"mode": "subagent"},
        listed_tools=permissions.listed_tools,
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
        wire=api.Wire(
            cap=60_000,
            notice=None,
            adapts=api.TOOL_EVENTS,
            calls=(
                api.Tool("bash", "Bash"),
                api.Tool(
                    "edit|multiedit",
                    "Edit",
                    {"filePath": "file_path", "oldString": "old_string", "newString": "new_string"},
                    ("edits",),
                ),
                api.Tool("apply_patch|patch", "Edit", {"patchText": "patch"}),
                api.Tool("write", "Write", {"filePath": "file_path"}),
                api.Tool("read", "Read", {"filePath": "file_path"}),
                api.Tool("grep", "Grep", {"include": "glob"}),
                api.Tool("glob", "Glob"),
                api.Tool("webfetch", "WebFetch"),
                api.Tool("websearch", "WebSearch"),
            ),
            transcripts="agnostic_ai.targets.opencode.transcripts",
        ),
        windows=("withoutShell", "none"),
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
    settings=api.Settings(
        CONFIG,
        model=("model",),
        permissions=permissions.write_permissions,
        read_rules=True,
        last_match_wins=True,
        short_forms={"permission": "*"},
        later_files=LATER_FILES,
        switches=api.Switches(tool_flags=("tools",)),
    ),
    grants=api.Grants(grants.write_grants, is_personal=True, ignored_beside=grants.INSTALLED),
    refuses_models=api.CLAUDE_MODELS,
    personal_twins=dict.fromkeys(("opencode.json", "opencode.jsonc"), ".opencode/opencode.json"),
    relocate=partial(relocate, CONFIG, ".jsonc", "OPENCODE_CONFIG_DIR"),
)
