"""Codex CLI."""

from collections.abc import Mapping

from agnostic_ai import plugin as api

from . import policies
from .environment import ENVIRONMENTS
from .request import FIRST_REQUEST

CONFIG = api.At(".codex/config.toml", "config.toml")
SKILLS = api.At(".agents/skills", "~/.agents/skills")
OWN_SKILLS = api.At(".codex/skills")
SKILL_SIDECAR = "agents/openai.yaml"
CONFIG_KEYS = {"sandbox": ("sandbox_mode",), "history-persistence": ("history", "persistence")}


def skill_sidecar(fields: api.Json, assets: Mapping[str, bytes]) -> Mapping[str, bytes]:
    wanted: api.Json = {}
    if fields.get("disable-model-invocation"):
        wanted = {"policy": {"allow_implicit_invocation": False}}
    wanted = api.merge_fields(
        wanted, {key: fields[key] for key in ("interface", "policy", "dependencies") if key in fields}
    )
    if not wanted:
        return {}
    own = api.parse_yaml(api.read_text(assets.get(SKILL_SIDECAR, b""), SKILL_SIDECAR), SKILL_SIDECAR).value
    if not isinstance(own, dict):
        own = {}
    merged = api.merge_fields(own, wanted)
    if merged == own:
        return {}
    return {SKILL_SIDECAR: api.dump_yaml(merged).encode()}


def limit(limits: api.Limits) -> api.Json:
    limits.warn_lists_lost()
    if not limits.readonly:
        return {}
    limits.warn("sandbox_mode", "`readonly` may be lost: from 0.155 an agent keeps the session's sandbox")
    return {"sandbox_mode": "read-only"}


def name_variables(server: api.Server) -> api.Server:
    """Codex expands nothing. It has fields that name variables instead."""
    passed = [key for key, value in server.env.items() if api.sole_reference(value) == key]
    server = api.bearer_token_in("bearer_token_env_var")(server)
    named = {key: name for key, value in server.headers.items() if (name := api.sole_reference(value))}
    return server._replace(
        env={key: value for key, value in server.env.items() if key not in passed},
        headers={key: value for key, value in server.headers.items() if key not in named},
        lifted={"env_vars": passed, **server.lifted, "env_http_headers": named},
    )


def config(ctx: api.Context, target: api.Target) -> None:
    path = str(ctx.path(target, CONFIG))
    for key, value in ctx.option(target, "config", {}).items():
        ctx.entry(target, path, CONFIG_KEYS.get(key, (key.replace("-", "_"),)), value, "settings", ctx.manifest.file)
    api.merge_overlay(ctx, target, "codex.config.toml")
    policies.write_declared(ctx, target)


TARGET = api.Target(
    name="codex",
    title="Codex",
    evidence=api.Evidence("run", "0.177.4"),
    restrictions=api.Restrictions(
        read="warns",
        command="holds",
        subagent_read="warns",
        subagent_command="holds",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="holds",
    ),
    launch=api.Launch("codex", headless=("exec", "e")),
    folder=".codex",
    home=api.Home(".codex", "CODEX_HOME"),
    memory_reader="agnostic_ai.targets.codex.memory",
    signs=(".codex", "AGENTS.md"),
    aliases=("openai-codex",),
    instructions=api.Instructions(
        api.At("AGENTS.md", "AGENTS.md"),
        replaced_by=(api.At("AGENTS.override.md", "AGENTS.override.md"),),
        nested="start",
        cap=32 * 1024,
        cap_key=api.Key(CONFIG, ("project_doc_max_bytes",)),
    ),
    skills=api.Skills(
        SKILLS,
        reads=(SKILLS, api.inside(".codex", "skills")),
        takes=("disable-model-invocation",),
        lists_once=False,
        scoped=True,
        mention="${}",
        extra_files=skill_sidecar,
        follows_links=True,
    ),
    agents=api.Agents(
        api.At(".codex/agents", "agents"),
        api.same_names("name", "description", "model", effort="model_reasoning_effort"),
        limit,
        suffix=".toml",
        body_key="developer_instructions",
    ),
    commands=api.Commands(
        api.At(None, "prompts"),
        api.same_names("description", "argument-hint"),
        positional=True,
        as_skills=True,
        # Many harnesses read `.agents/skills`, and would offer the command a second time.
        skills_at=OWN_SKILLS,
    ),
    hooks=api.Hooks(
        api.At(".codex/hooks.json", "hooks.json"),
        api.COMMON_EVENTS,
        {"shell": "Bash", "edit": "Edit|Write", "mcp": "mcp__{}__.*"},
        scripts=api.At(".codex/hooks", "hooks"),
        wire=api.CLAUDE_REPLIES._replace(
            windows_shells=("powershell",),
            context_events=("session-start", "prompt-submit", "before-tool", "after-tool"),
            ask=None,
            allow=None,
            rewrite=None,
            cap_unit="bytes",  # It cuts at 2,500 tokens, and counts four bytes as one.
            adapts=api.TOOL_EVENTS,
            tool_kinds={"apply_patch": "edit"},
            calls=(
                api.Tool("apply_patch", "Edit", {"command": "patch"}),
                api.Tool("apply_patch", "Write", {"command": "patch"}),
            ),
            transcripts="agnostic_ai.targets.codex.transcripts",
        ),
        more_events="SubagentStart|SubagentStop|PermissionRequest|PostCompact",
        takes=("statusMessage", "async", "additionalContextLimit"),
        windows=("commandWindows", "cmd"),
    ),
    mcp=api.Mcp(
        CONFIG,
        ("mcp_servers",),
        types={"stdio": None, "http": None},
        takes=api.same_names(
            "cwd", "enabled_tools", "disabled_tools", "startup_timeout_sec", timeout="tool_timeout_sec"
        ),
        reference="",
        name_pattern="A-Za-z0-9_:@/.-",
        oauth_keys={"clientId": "client_id", "callbackPort": "callback_port"},
        lift=name_variables,
        variable_keys=("env_vars", "bearer_token_env_var", "env_http_headers"),
        finish=api.in_seconds("tool_timeout_sec", api.renaming(headers="http_headers")),
    ),
    settings=api.Settings(CONFIG, ("model",), ("model_reasoning_effort",), permissions=policies.write_derived),
    reviews=api.Reviews(api.At("AGENTS.md"), "## Code Review Rules"),
    grants=api.Grants(is_sandboxed=True),
    environments=ENVIRONMENTS,
    refuses_models=api.CLAUDE_MODELS,
    first_request=FIRST_REQUEST,
    model_shorthands=("sol", "terra", "luna", "astra"),
    overlays=("codex.config.toml", "codex.exec-policies.yaml"),
    extras=config,
    extra_places=(api.At(".codex", "."),),
    trust=api.Trust(
        "start Codex here and trust the folder",
        api.Key(CONFIG, ("projects",)),
        '"trusted"',
        api.Key(CONFIG, ("hooks", "state")),
        hooks_from_main_checkout=True,
        how_hooks="review them with /hooks in Codex",
    ),
)
