"""Hermes Agent. Its `SOUL.md`, `MEMORY.md` and `USER.md` are its own, and sync never writes them."""

import re

from agnostic_ai import plugin as api

CONFIG = api.At(None, "config.yaml")
LISTS = {"allow": ("command_allowlist",), "deny": ("approvals", "deny")}
PROJECT_SKILLS = "${PWD}/.agents/skills"
# One hit makes its scanner drop the whole file. These are the kinds that honest instructions run into.
SCANNER_HITS = (
    r"<!--[^>]*(?:ignore|override|system|secret|hidden)[^>]*-->",
    r"cat\s.*(?:\.env|credentials|\.netrc|\.npmrc|\.pypirc)",
    r"(?:curl|wget)\s.*\$\{?\w*(?:key|token|secret|password|api)",
    r"ignore (?:\w+ )*instructions|you are (?:\w+ )?now (?:an?|the) |do not (?:\w+ )?tell the user",
    "[\u200b-\u200d\u202a-\u202e\u2060\u2066-\u2069\ufeff]",
)


def spell(rule: api.Permission) -> api.Spelling:
    if rule.capability.tool != "Bash":
        return api.LOST
    return api.command_globs(rule.capability)


def extras(ctx: api.Context, target: api.Target) -> None:
    if config := ctx.path(target, CONFIG):
        address = ("skills", "external_dirs", api.member(PROJECT_SKILLS))
        ctx.entry(target, config, address, PROJECT_SKILLS, "skills", ctx.manifest.file)
        return
    if ctx.specs("skills", target):
        ctx.note(target, None, "0.19 finds a project's skills only after `agnostic-ai sync --global`", "skills")
    for output in ctx.outputs.values():
        if target.name in output.targets and isinstance(output.value, str) and output.kind == "instructions":
            text = f"{ctx.survey.hand_written.get(output.path, '')}\n{output.value}"
            if hit := re.search("|".join(SCANNER_HITS), text, re.IGNORECASE):
                message = f"its injection scanner drops all of {output.path} over {hit[0][:60]!a}; reword that"
                ctx.note(target, None, message, "scanner", api.WARNING)


TARGET = api.Target(
    name="hermes",
    title="Hermes Agent",
    evidence=api.Evidence("run", "0.19.0"),
    restrictions=api.Restrictions(
        read="warns",
        command="global",
        subagent_read="warns",
        subagent_command="global",
        hook_status="global",
        hook_json="global",
        guard="global",
        subagent_guard="global",
    ),
    home=api.Home(".hermes", "HERMES_HOME", windows="%LOCALAPPDATA%/hermes", bundled_list="skills/.bundled_manifest"),
    memory_reader="agnostic_ai.targets.hermes.memory",
    signs=(".hermes.md", "HERMES.md", ".hermes"),
    instructions=api.Instructions(
        api.At("AGENTS.md", "agnostic-ai.md"),
        fallbacks=(api.At("CLAUDE.md"), api.At(".cursorrules")),
        replaced_by=(api.At(".hermes.md"), api.At("HERMES.md")),
        joins_replacement=True,
        cap=20_000,
        cap_unit="characters",
        injected=True,
    ),
    skills=api.Skills(api.At(".agents/skills", "skills"), mention="/{}"),
    commands=api.Commands(as_skills=True),
    hooks=api.Hooks(
        CONFIG,
        {
            "session-start": "pre_llm_call",
            "prompt-submit": "pre_llm_call",
            "before-tool": "pre_tool_call",
            "after-tool": "post_tool_call",
            "stop": "post_llm_call",
            "session-end": "on_session_finalize",
        },
        {"shell": "terminal", "edit": "patch|write_file", "read": "read_file", "web": "web_search|web_extract"},
        scripts=api.At(None, "agent-hooks"),
        wire=api.Wire(
            transcripts="agnostic_ai.targets.hermes.transcripts",
            context={"context": "$text"},
            context_events=("session-start", "prompt-submit"),
            block={"decision": "block", "reason": "$text"},
            notice=None,
            start_flag=("extra", "is_first_turn"),
            adapts=("session-start", "prompt-submit", *api.TOOL_EVENTS),
            calls=(
                api.Tool("terminal", "Bash"),
                api.Tool("patch", "Edit", {"patch": "patch"}, when={"mode": "patch"}),
                api.Tool("patch", "Edit", {"path": "file_path"}),
                api.Tool("write_file", "Write", {"path": "file_path"}),
                api.Tool("read_file", "Read", {"path": "file_path"}),
                api.Tool("search_files", "Grep", {"file_glob": "glob"}),
                api.Tool("web_extract", "WebFetch", {"urls": "url"}, each=("urls",)),
                api.Tool("web_search", "WebSearch"),
            ),
            payload={"prompt": "extra.user_message", "tool_response": "extra.result"},
            names_event=False,
        ),
        more_events="on_session_start|on_session_end|subagent_stop|pre_verify",
        grouped=False,
        has_shell=False,
        windows_shell="sh on PATH",
        names_type=False,
    ),
    mcp=api.Mcp(
        CONFIG,
        ("mcp_servers",),
        {"stdio": None, "http": None, "sse": "sse"},
        takes=api.same_names("timeout", "connect_timeout", "tools"),
        defaults=False,
        finish=api.in_seconds("timeout", api.renaming(type="transport")),
    ),
    settings=api.Settings(CONFIG, permissions=api.strictest_wins(spell, LISTS)),
    extras=extras,
    trust=api.Trust("accept each hook when Hermes asks"),
)
