"""GitHub Copilot: the CLI, VS Code and the cloud agent."""

from agnostic_ai.render.agents import tool_list
from agnostic_ai.render.mcp import write_servers
from agnostic_ai.render.rules import Rule
from agnostic_ai.render.settings import Permission, permission_lists
from agnostic_ai.render.target import (
    Agents,
    At,
    Commands,
    Evidence,
    Home,
    Hooks,
    Instructions,
    Json,
    Key,
    Mcp,
    Rules,
    Settings,
    Skills,
    Target,
    Trust,
    Wire,
    same_names,
)

SKILLS = At(".github/skills", "skills")
VS_CODE = Mcp(
    At(".vscode/mcp.json"),
    ("servers",),
    types={"stdio": "stdio", "http": "http", "sse": "sse"},
    takes=same_names("cwd", "envFile"),
    reference="${{env:{}}}",
    defaults=False,
    editor_variables=True,
)
TOOLS = {
    "Read": ("read",),
    "Grep": ("search",),
    "Glob": ("search",),
    "Edit": ("edit",),
    "Write": ("edit",),
    "Bash": ("execute",),
    "WebFetch": ("web",),
    "WebSearch": ("web",),
    "Task": ("agent",),
    "TodoWrite": ("todo",),
}


def frontmatter(rule: Rule) -> Json:
    return {"description": rule.description or None, "applyTo": rule.joined_globs or "**"}


def denied_url(rule: Permission) -> tuple[tuple[str, ...], str] | None:
    tool, argument = rule.capability
    if rule.decision == "deny" and tool == "WebFetch" and argument:
        return ("deniedUrls",), argument.removeprefix("domain:")
    return None


TARGET = Target(
    name="copilot",
    title="GitHub Copilot",
    evidence=Evidence("run", "1.0.102"),
    folder=".github",
    home=Home(".copilot", "COPILOT_HOME"),
    signs=tuple(
        f".github/{name}"
        for name in ("copilot-instructions.md", "instructions", "agents", "prompts", "skills", "copilot", "mcp.json")
    ),
    instructions=Instructions(
        At(".github/copilot-instructions.md", "copilot-instructions.md"),
        also_reads=(At("AGENTS.md"), At("CLAUDE.md"), At("GEMINI.md")),
        imports_in=(".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md"),
    ),
    rules=Rules(
        At(".github/instructions", "instructions"),
        frontmatter,
        ".instructions.md",
        hidden_by={".claude/rules": {"applyTo": "no-such-folder/copilot-has-its-own-copy"}},
    ),
    skills=Skills(
        SKILLS,
        reads=(SKILLS, At(".agents/skills", "~/.agents/skills"), At(".claude/skills")),
        takes=("argument-hint", "disable-model-invocation", "user-invocable", "allowed-tools"),
        mention="the /{} skill",
    ),
    agents=Agents(
        At(".github/agents", "agents"),
        same_names("name", "description", "model", "mcp-servers"),
        tool_list(TOOLS, lambda server, tool: f"{server}/{tool}"),
        suffix=".agent.md",
        also_reads=(At(".claude/agents"),),
    ),
    commands=Commands(
        takes=same_names("description", "argument-hint"),
        suffix=".prompt.md",
        as_skills=True,
        also_reads=(At(".claude/commands"),),
    ),
    hooks=Hooks(
        At(".github/hooks/agnostic-ai.json", "hooks/agnostic-ai.json"),
        {
            "session-start": "sessionStart",
            "prompt-submit": "userPromptSubmitted",
            "before-tool": "preToolUse",
            "after-tool": "postToolUse",
            "stop": "agentStop",
            "pre-compact": "preCompact",
            "session-end": "sessionEnd",
        },
        {"shell": "bash|powershell", "edit": "edit|create", "read": "view", "web": "web_fetch", "mcp": "{}-.*"},
        scripts=At(".github/hooks/scripts", "hooks/scripts"),
        wire=Wire(
            # The CLI reads the flat key, VS Code the nested one.
            context={"additionalContext": "$text", **Wire().context},
            block={"permissionDecision": "deny", "permissionDecisionReason": "$text"},
            notice=None,
            cap=60_000,
            adapts=("session-start", "prompt-submit", "before-tool", "stop"),
            resume={"decision": "block", "reason": "$text"},
            keeps_last_text=True,
            names_event=False,
            transcripts="agnostic_ai.targets._transcripts.copilot",
        ),
        # Under Claude's event names it sends Claude's payloads, which is what a script written for them expects.
        more_events="SessionStart|UserPromptSubmit|P(re|ost)ToolUse|Stop|PreCompact|SessionEnd|[sS]ubagentStop",
        grouped=False,
        scaffold={"version": 1},
        command_key="bash",
        windows=("powershell", "powershell"),
        timeout=("timeoutSec", 1),
        environment_field="env",
        also_runs=(At(".claude/settings.json"),),
        running_variable="COPILOT_CLI",
    ),
    mcp=Mcp(
        At(".github/mcp.json", "mcp-config.json"),
        takes=same_names("cwd", "timeout", "tools"),
        finish=lambda entry: {**entry, "tools": entry.get("tools", ["*"])},
        hidden_by=At(".mcp.json"),
    ),
    settings=Settings(
        At(".github/copilot/settings.json", "settings.json"),
        model=("model",),
        effort=("effortLevel",),
        permissions=permission_lists(denied_url),
    ),
    personal_twins={".github/hooks/agnostic-ai.json": ".github/hooks/agnostic-ai.local.json"},
    extras=lambda ctx, target: write_servers(ctx, target._replace(title="VS Code"), VS_CODE),
    extra_places=(VS_CODE.at,),
    trust=Trust("start Copilot here and trust the folder", Key(At(None, "config.json"), ("trustedFolders",))),
)
