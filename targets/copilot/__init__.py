"""GitHub Copilot: the CLI, VS Code and the cloud agent."""

from agnostic_ai import plugin as api

from .request import FIRST_REQUEST

SKILLS = api.At(".github/skills", "skills")
CHAT_MODES = api.At(".github/chatmodes")
VS_CODE = api.Mcp(
    api.At(".vscode/mcp.json"),
    ("servers",),
    types={"stdio": "stdio", "http": "http", "sse": "sse"},
    takes=api.same_names("cwd", "envFile"),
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
# VS Code's own names for the tools of each set.
TOOL_ALIASES = {
    "read": ("codebase", "readFile"),
    "search": ("codebase", "usages", "fileSearch", "textSearch", "findTestFiles", "searchResults"),
    "edit": ("editFiles", "createFile"),
    "execute": ("runCommands", "runInTerminal", "shell"),
    "web": ("fetch",),
    "agent": ("runSubagent",),
    "todo": ("todos",),
}
# The CLI's name for each tool comes first, and those of VS Code follow.
VS_CODE_EDIT = {"filePath": "file_path", "oldString": "old_string", "newString": "new_string"}
HOOK_TOOLS = (
    api.Tool("bash|powershell|run_in_terminal", "Bash"),
    api.Tool("edit", "Edit", {"path": "file_path", "old_str": "old_string", "new_str": "new_string"}),
    api.Tool("replace_string_in_file|multi_replace_string_in_file", "Edit", VS_CODE_EDIT, each=("replacements",)),
    api.Tool("insert_edit_into_file|edit_notebook_file", "Edit", {"filePath": "file_path", "code": "new_string"}),
    api.Tool("apply_patch", "Edit", {"input": "patch"}),
    api.Tool("create", "Write", {"path": "file_path", "file_text": "content"}),
    api.Tool("create_file", "Write", {"filePath": "file_path"}),
    api.Tool("view", "Read", {"path": "file_path"}),
    api.Tool("read_file", "Read", {"filePath": "file_path"}),
    api.Tool("grep|rg", "Grep"),
    api.Tool("grep_search", "Grep", {"query": "pattern", "includePattern": "path"}),
    api.Tool("glob|file_search", "Glob", {"query": "pattern"}),
    api.Tool("web_fetch", "WebFetch"),
    api.Tool("fetch_webpage", "WebFetch", {"urls": "url"}, each=("urls",)),
)


def in_both_shapes(**fields: str) -> api.Json:
    """The CLI reads the flat keys of a reply, and VS Code those inside `hookSpecificOutput`."""
    return {**fields, "hookSpecificOutput": {"hookEventName": "$event", **fields}}


def frontmatter(rule: api.Rule) -> api.Json:
    if rule.on_request and rule.description:
        return {"description": rule.description}
    return {"description": rule.description or None, "applyTo": rule.joined_globs or "**"}


def denied_url(rule: api.Permission) -> tuple[tuple[str, ...], str] | None:
    tool, argument = rule.capability
    if rule.decision == "deny" and tool == "WebFetch" and argument:
        return ("deniedUrls",), argument.removeprefix("domain:")
    return None


TARGET = api.Target(
    name="copilot",
    title="GitHub Copilot",
    evidence=api.Evidence("run", "1.0.102"),
    restrictions=api.Restrictions(
        read="warns",
        command="warns",
        subagent_read="warns",
        subagent_command="warns",
        hook_status="holds",
        hook_json="holds",
        guard="holds",
        subagent_guard="holds",
    ),
    launch=api.Launch("copilot", "-i", ("-p", "--prompt")),
    folder=".github",
    home=api.Home(".copilot", "COPILOT_HOME"),
    signs=(
        *(f".github/{name}" for name in ("copilot-instructions.md", "instructions", "agents", "chatmodes", "prompts")),
        *(f".github/{name}" for name in ("skills", "copilot", "mcp.json")),
        ".vscode/mcp.json",
    ),
    instructions=api.Instructions(
        api.At(".github/copilot-instructions.md", "copilot-instructions.md"),
        also_reads=(api.At("AGENTS.md"), api.At("CLAUDE.md"), api.At("GEMINI.md")),
        imports_in=(".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md"),
        skips_copies=True,
        # VS Code loads these two, and the CLI does not.
        may_read=(".claude/CLAUDE.md",),
        other_rules=(".claude/rules",),
        other_files_remedy="in VS Code, `chat.useClaudeMdFile` and `chat.instructionsFilesLocations` stop that",
    ),
    rules=api.Rules(
        api.At(".github/instructions", "instructions"),
        frontmatter,
        ".instructions.md",
        hidden_by={".claude/rules": {"applyTo": "no-such-folder/copilot-has-its-own-copy"}},
        unmarked="on request if described",
    ),
    skills=api.Skills(
        SKILLS,
        reads=(SKILLS, api.At(".agents/skills", "~/.agents/skills"), api.At(".claude/skills")),
        takes=("argument-hint", "disable-model-invocation", "user-invocable", "allowed-tools"),
        mention="the /{} skill",
        follows_links=True,
    ),
    agents=api.Agents(
        api.At(".github/agents", "agents"),
        api.same_names("name", "description", "model", "mcp-servers"),
        api.tool_list(TOOLS, lambda server, tool: f"{server}/{tool}"),
        suffix=".agent.md",
        also_reads=(api.At(".claude/agents"),),
        older={"at": CHAT_MODES, "suffix": ".chatmode.md"},
        tool_aliases=TOOL_ALIASES,
    ),
    commands=api.Commands(
        takes=api.same_names("description", "argument-hint", "model"),
        suffix=".prompt.md",
        as_skills=True,
        also_reads=(api.At(".claude/commands"),),
    ),
    hooks=api.Hooks(
        api.At(".github/hooks/agnostic-ai.json", "hooks/agnostic-ai.json"),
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
        scripts=api.At(".github/hooks/scripts", "hooks/scripts"),
        wire=api.Wire(
            context=in_both_shapes(additionalContext="$text"),
            context_events=("session-start", "prompt-submit", "before-tool", "after-tool"),
            block=in_both_shapes(permissionDecision="deny", permissionDecisionReason="$text"),
            ask=in_both_shapes(permissionDecision="ask", permissionDecisionReason="$text"),
            allow=in_both_shapes(permissionDecision="allow"),
            rewrite={
                "modifiedArgs": "$text",
                "hookSpecificOutput": {"hookEventName": "$event", "updatedInput": "$text"},
            },
            resume=in_both_shapes(decision="block", reason="$text"),
            notice=None,
            cap=60_000,
            adapts=api.EVERY_EVENT,
            calls=HOOK_TOOLS,
            tool_kinds={"sql": "notes"},  # Its database holds only the session's own list of tasks.
            payload={
                "session_id": "sessionId",
                "tool_name": "toolName",
                "tool_input": "toolArgs",
                "tool_response": "toolResult",
            },
            failure_blocks=True,
            ignores_matchers=True,
            keeps_last_text=True,
            names_event=False,
            transcripts="agnostic_ai.targets.copilot.transcripts",
        ),
        # Under Claude's event names it sends Claude's payloads, which is what a script written for them expects.
        more_events="SessionStart|UserPromptSubmit|P(re|ost)ToolUse|Stop|PreCompact|SessionEnd|[sS]ubagentStop",
        grouped=False,
        scaffold={"version": 1},
        command_key="bash",
        windows=("powershell", "powershell"),
        in_desktop_app=True,
        timeout=("timeoutSec", 1),
        environment_field="env",
        also_runs=(api.At(".claude/settings.json"),),
        running_variable="COPILOT_CLI",
        obeys_borrowed=True,
    ),
    mcp=api.Mcp(
        api.At(".github/mcp.json", "mcp-config.json"),
        takes=api.same_names("cwd", "timeout", "tools", enabled_tools="tools"),
        finish=lambda entry: {**entry, "tools": entry.get("tools", ["*"])},
        hidden_by=api.At(".mcp.json"),
        more_files=(VS_CODE,),
    ),
    settings=api.Settings(
        api.At(".github/copilot/settings.json", "settings.json"),
        model=("model",),
        effort=("effortLevel",),
        permissions=api.permission_lists(denied_url),
    ),
    personal_twins={".github/hooks/agnostic-ai.json": ".github/hooks/agnostic-ai.local.json"},
    extras=lambda ctx, target: api.write_servers(ctx, target._replace(title="VS Code"), VS_CODE),
    extra_places=(VS_CODE.at, CHAT_MODES),
    first_request=FIRST_REQUEST,
    trust=api.Trust(
        "start Copilot here and trust the folder", api.Key(api.At(None, "config.json"), ("trustedFolders",))
    ),
)
