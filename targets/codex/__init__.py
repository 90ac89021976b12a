"""Codex CLI."""

from collections.abc import Mapping

from agnostic_ai.formats.frontmatter import dump_yaml
from agnostic_ai.formats.text import read_text
from agnostic_ai.formats.yaml_reader import parse_yaml
from agnostic_ai.hooks.names import COMMON_EVENTS
from agnostic_ai.render.agents import Limits
from agnostic_ai.render.context import Context
from agnostic_ai.render.mcp import Server, in_seconds, renaming, sole_reference
from agnostic_ai.render.settings import merge_overlay
from agnostic_ai.render.target import (
    CLAUDE_MODELS,
    Agents,
    At,
    Commands,
    Environments,
    Evidence,
    Home,
    Hooks,
    Instructions,
    Json,
    Key,
    Mcp,
    Reviews,
    Settings,
    Skills,
    Target,
    Trust,
    Wire,
    same_names,
)
from agnostic_ai.source.layers import merge_fields

from . import policies
from .environment import ENVIRONMENT, write_environment

CONFIG = At(".codex/config.toml", "config.toml")
SKILLS = At(".agents/skills", "~/.agents/skills")
SKILL_SIDECAR = "agents/openai.yaml"
CONFIG_KEYS = {"sandbox": ("sandbox_mode",), "history-persistence": ("history", "persistence")}


def skill_sidecar(fields: Json, assets: Mapping[str, bytes]) -> Mapping[str, bytes]:
    wanted = {"policy": {"allow_implicit_invocation": False}} if fields.get("disable-model-invocation") else {}
    wanted = merge_fields(
        wanted, {key: fields[key] for key in ("interface", "policy", "dependencies") if key in fields}
    )
    if not wanted:
        return {}
    own = parse_yaml(read_text(assets.get(SKILL_SIDECAR, b""), SKILL_SIDECAR), SKILL_SIDECAR).value
    return {SKILL_SIDECAR: dump_yaml(merge_fields(own if isinstance(own, dict) else {}, wanted)).encode()}


def limit(limits: Limits) -> Json:
    limits.warn_lists_lost()
    if not limits.readonly:
        return {}
    limits.warn("sandbox_mode", "`readonly` may be lost: from 0.155 an agent keeps the session's sandbox")
    return {"sandbox_mode": "read-only"}


def name_variables(server: Server) -> Server:
    """Codex expands nothing. It has fields that name variables instead."""
    passed = [key for key, value in server.env.items() if sole_reference(value) == key]
    headers, lifted = dict(server.headers), {}
    for key, value in server.headers.items():
        if key.lower() == "authorization" and (name := sole_reference(value, "Bearer ")):
            lifted["bearer_token_env_var"] = name
            del headers[key]
    named = {key: name for key, value in headers.items() if (name := sole_reference(value))}
    return server._replace(
        env={key: value for key, value in server.env.items() if key not in passed},
        headers={key: value for key, value in headers.items() if key not in named},
        lifted={"env_vars": passed, **lifted, "env_http_headers": named},
    )


def config(ctx: Context, target: Target) -> None:
    path = str(ctx.path(target, CONFIG))
    for key, value in ctx.option(target, "config", {}).items():
        ctx.entry(target, path, CONFIG_KEYS.get(key, (key.replace("-", "_"),)), value, "settings", ctx.manifest.file)
    merge_overlay(ctx, target, "codex.config.toml")
    policies.write_declared(ctx, target)


TARGET = Target(
    name="codex",
    title="Codex",
    evidence=Evidence("run", "0.177.3"),
    folder=".codex",
    home=Home(".codex", "CODEX_HOME"),
    signs=(".codex", "AGENTS.md"),
    aliases=("openai-codex",),
    instructions=Instructions(
        At("AGENTS.md", "AGENTS.md"),
        replaced_by=(At("AGENTS.override.md", "AGENTS.override.md"),),
        nested="start",
        cap=32 * 1024,
        cap_key=Key(CONFIG, ("project_doc_max_bytes",)),
    ),
    skills=Skills(
        SKILLS,
        takes=("disable-model-invocation",),
        lists_once=False,
        scoped=True,
        mention="${}",
        extra_files=skill_sidecar,
    ),
    agents=Agents(
        At(".codex/agents", "agents"),
        same_names("name", "description", "model", effort="model_reasoning_effort"),
        limit,
        suffix=".toml",
        body_key="developer_instructions",
    ),
    commands=Commands(At(None, "prompts"), same_names("description", "argument-hint"), positional=True),
    hooks=Hooks(
        At(".codex/hooks.json", "hooks.json"),
        COMMON_EVENTS,
        {"shell": "Bash", "edit": "Edit|Write", "mcp": "mcp__{}__.*"},
        scripts=At(".codex/hooks", "hooks"),
        wire=Wire(tool_kinds={"apply_patch": "edit"}, transcripts="agnostic_ai.targets._transcripts.codex"),
        more_events="SubagentStart|SubagentStop|PermissionRequest|PostCompact",
        takes=("statusMessage", "async", "additionalContextLimit"),
        windows=("commandWindows", "cmd"),
    ),
    mcp=Mcp(
        CONFIG,
        ("mcp_servers",),
        types={"stdio": None, "http": None},
        takes=same_names("cwd", "enabled_tools", "disabled_tools", "startup_timeout_sec", timeout="tool_timeout_sec"),
        reference="",
        lift=name_variables,
        finish=in_seconds("tool_timeout_sec", renaming(headers="http_headers")),
    ),
    settings=Settings(CONFIG, ("model",), ("model_reasoning_effort",), permissions=policies.write_derived),
    reviews=Reviews(At("AGENTS.md"), "## Code Review Rules"),
    environments=Environments((ENVIRONMENT,), ("setup", "setup-windows", "cleanup", "dev-commands"), write_environment),
    refuses_models=CLAUDE_MODELS,
    overlays=("codex.config.toml", "codex.exec-policies.yaml"),
    extras=config,
    extra_places=(At(".codex", "."),),
    trust=Trust(
        "start Codex here and trust the folder",
        Key(CONFIG, ("projects",)),
        '"trusted"',
        Key(CONFIG, ("hooks", "state")),
        how_hooks="review them with /hooks in Codex",
    ),
)
