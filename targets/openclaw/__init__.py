"""OpenClaw. An unknown key in its config stops it, so only documented keys are written."""

import json
import re

from agnostic_ai import plugin as api

CONFIG = api.At(None, "openclaw.json")
PLUGIN = "extensions/agnostic-ai"
PLUGIN_FILES = {
    "package.json": {
        "name": "agnostic-ai",
        "version": "1.0.0",
        "type": "module",
        "openclaw": {"extensions": ["./index.js"]},
    },
    "openclaw.plugin.json": {
        "id": "agnostic-ai",
        "name": "agnostic-ai hooks",
        "activation": {"onStartup": True},
        "configSchema": {"type": "object", "additionalProperties": False},
    },
}
TOOLS = {
    "Bash": "exec",
    "Read": "read",
    "Edit": "edit",
    "Write": "write",
    "WebFetch": "web_fetch",
    "WebSearch": "web_search",
}


def write_plugin(ctx: api.Context, target: api.Target, hooks: list[api.NativeHook]) -> None:
    api.plugin_writer(__file__, "plugin.js.j2")(ctx, target, hooks)
    source = hooks[0].source
    for name, content in PLUGIN_FILES.items():
        path = str(ctx.path(target, api.At(None, f"{PLUGIN}/{name}")))
        ctx.file([target], path, json.dumps(content, indent=2) + "\n", "hooks", [source])
    entry = {"enabled": True, "hooks": {"allowConversationAccess": True}}
    ctx.entry(target, str(ctx.path(target, CONFIG)), ("plugins", "entries", "agnostic-ai"), entry, "hooks", source)


def denied_tool(rule: api.Permission) -> tuple[tuple[str, ...], str] | None:
    """Only denials are written, since an allow list would switch off every tool that is not on it."""
    tool, argument = rule.capability
    if rule.decision == "deny" and tool in TOOLS and not argument:
        return ("tools", "deny"), TOOLS[tool]
    return None


def relocate(machine: api.Machine) -> dict[str, str]:
    """OpenClaw's state folder, config and workspace each move by themselves."""
    usual = state = machine.place(api.At(None, "."))
    if not usual:
        return {}
    home = machine.absolute(machine.variable("OPENCLAW_HOME") or "~")

    def absolute(path: str) -> str:
        if path == "~" or path.startswith("~/"):
            path = home + path[1:]
        return machine.absolute(path)

    if not machine.variable("OPENCLAW_STATE_DIR"):
        profile = machine.variable("OPENCLAW_PROFILE")
        state = f"{home}/.openclaw"
        if profile.lower() not in ("", "default"):
            state += f"-{profile}"
    config = absolute(machine.variable("OPENCLAW_CONFIG_PATH") or f"{state}/openclaw.json")
    workspace = _configured_workspace(machine.data(config)) or machine.variable("OPENCLAW_WORKSPACE_DIR")
    workspace = re.sub(r"\$\{([A-Z_][A-Z0-9_]*)\}", lambda found: machine.variable(found[1]) or found[0], workspace)
    moves = {usual: state, f"{usual}/openclaw.json": config}
    moves[f"{usual}/workspace"] = absolute(workspace or f"{state}/workspace")
    if state != machine.absolute("~/.openclaw"):  # Only the default install reads the shared skills.
        moves[machine.place(api.SHARED_SKILLS)] = f"{state}/skills"
    return moves


def _configured_workspace(config: api.Json) -> str:
    """The workspace of the only agent, or else of the agent `main`."""
    agents = api.lookup(config, ("agents", "entries"))
    if not isinstance(agents, dict):
        agents = {}
    name = "main"
    if len(agents) == 1:
        (name,) = agents
    own = api.lookup(agents, (name, "workspace"))
    if isinstance(own, str):
        return own
    shared = api.lookup(config, ("agents", "defaults", "workspace"))
    if not isinstance(shared, str):
        return ""
    if len(agents) > 1:
        return f"{shared}/main"
    return shared


TARGET = api.Target(
    name="openclaw",
    title="OpenClaw",
    evidence=api.Evidence("run", "2026.9.6"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="not run",
        subagent_command="not run",
        hook_status="global",
        hook_json="global",
        guard="global",
        subagent_guard="not run",
    ),
    home=api.Home(".openclaw", "OPENCLAW_STATE_DIR", template_mark="SOUL.md"),
    memory_reader="agnostic_ai.targets.openclaw.memory",
    signs=(".openclaw",),
    instructions=api.Instructions(
        api.At("AGENTS.md", "workspace/AGENTS.md"), nested="start", cap=20_000, cap_unit="characters"
    ),
    skills=api.Skills(
        api.At(".agents/skills", "skills"),
        (api.SHARED_SKILLS, api.At(None, "skills")),
        ("disable-model-invocation", "user-invocable"),
    ),
    commands=api.Commands(as_skills=True),
    hooks=api.Hooks(
        api.At(None, f"{PLUGIN}/index.js"),
        {
            "session-start": "session_start",
            "prompt-submit": "before_prompt_build",
            "before-tool": "before_tool_call",
            "after-tool": "after_tool_call",
            "stop": "agent_end",
            "pre-compact": "before_compaction",
            "session-end": "session_end",
        },
        {"shell": "exec", "edit": "edit|write|apply_patch", "read": "read", "web": "web_fetch|web_search"},
        scripts=api.At(None, "scripts"),
        wire=api.Wire(
            context_events=("session-start", "prompt-submit"),
            cap=20_000,
            notice=None,
            adapts=api.TOOL_EVENTS,
            calls=(
                api.Tool("exec", "Bash"),
                api.Tool(
                    "edit", "Edit", {"path": "file_path", "oldText": "old_string", "newText": "new_string"}, ("edits",)
                ),
                api.Tool("write", "Write", {"path": "file_path"}),
                api.Tool("read", "Read", {"path": "file_path"}),
                api.Tool("apply_patch", "Edit", {"input": "patch"}),
                api.Tool("web_fetch", "WebFetch"),
                api.Tool("web_search", "WebSearch"),
            ),
        ),
        windows=("withoutShell", "none"),
        environment_field="env",
        write=write_plugin,
    ),
    mcp=api.Mcp(
        CONFIG,
        ("mcp", "servers"),
        {"stdio": None, "http": "streamable-http", "sse": "sse"},
        takes=api.same_names("cwd", timeout="requestTimeoutMs"),
        defaults=False,
        finish=api.renaming(type="transport"),
    ),
    settings=api.Settings(
        CONFIG, ("agents", "defaults", "model", "primary"), permissions=api.permission_lists(denied_tool)
    ),
    extra_places=(api.At(None, PLUGIN),),
    relocate=relocate,
    json5=(CONFIG,),
)
