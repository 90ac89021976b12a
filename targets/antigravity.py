"""Google Antigravity: the editor, the app and `agy`."""

import re

from agnostic_ai import plugin as api

FILE_ACTIONS = {"Read": "read_file({})", "Edit": "write_file({})", "Write": "write_file({})"}
REPLACEMENT = {"TargetFile": "file_path", "TargetContent": "old_string", "ReplacementContent": "new_string"}
HOOK_TOOLS = (
    api.Tool("run_command", "Bash", {"CommandLine": "command"}),
    api.Tool("replace_file_content|multi_replace_file_content", "Edit", REPLACEMENT, each=("ReplacementChunks",)),
    api.Tool("write_to_file", "Write", {"TargetFile": "file_path", "CodeContent": "content"}),
    api.Tool("view_file", "Read", {"AbsolutePath": "file_path"}),
    api.Tool("grep_search", "Grep", {"SearchPath": "path", "Query": "pattern"}),
    api.Tool("find_by_name", "Glob", {"SearchDirectory": "path", "Pattern": "pattern"}),
    api.Tool("read_url_content", "WebFetch", {"Url": "url"}),
    api.Tool("search_web", "WebSearch"),
)


def spell_command(rule: api.Permission) -> api.Spelling:
    """Each word of a rule is a regular expression."""
    if rule.capability.command_glob == "*":
        return api.whole("*")
    words = api.command_words(rule.capability, rule.restricts)
    return words._replace(texts=tuple(re.sub(r"[][.+?^$(){}|\\]", r"\\\g<0>", text) for text in words.texts))


def spell_path(rule: api.Permission) -> api.Spelling:
    """A rule names one file or folder. It has no globs, so a bare name holds only at the top of the project."""
    if rule.capability.argument in ("", "*"):
        return api.whole("*")
    base, glob = api.path_pattern(rule.capability.argument, rule.restricts)
    path = glob.removeprefix("**/").removesuffix("**")
    if not path or base == api.HOME or re.search(r"[][*?{}\\]", path):
        return api.LOST
    if base == api.SYSTEM:
        path = f"/{path}"
    return api.Spelling((path,), is_whole=not glob.startswith("**/"))


def spell(rule: api.Permission) -> api.Spelling:
    tool, argument = rule.capability
    if tool == "Bash":
        return spell_command(rule).inside("command({})")
    if tool in FILE_ACTIONS:
        return spell_path(rule).inside(FILE_ACTIONS[tool])
    if tool == "mcp":
        server, _, name = argument.partition("/")
        return api.whole(f"mcp({server}/{name or '*'})")
    if tool == "WebFetch" and (rule.restricts or not argument):  # A domain stands for its subdomains too.
        return api.whole(f"read_url({argument.removeprefix('domain:').removeprefix('*.') or '*'})")
    return api.LOST


TARGET = api.Target(
    name="antigravity",
    title="Antigravity",
    evidence=api.PEER_REPORTS,
    folder=".agents",
    home=api.Home(".gemini/config"),
    signs=(".agents/rules", ".agents/workflows", ".agent/rules", ".agent/skills", ".agent/workflows", ".antigravity"),
    aliases=("agy",),
    instructions=api.Instructions(
        api.At("AGENTS.md", "~/.gemini/GEMINI.md"), also_reads=(api.At("GEMINI.md"),), nested=""
    ),
    rules=api.Rules(
        api.inside(".agents", "rules"), lambda rule: api.trigger_frontmatter(rule, rule.joined_globs), cap=24_000
    ),
    skills=api.Skills(api.inside(".agents", "skills"), mention="/{}"),
    # A wrong tool name can hang an agent, and the names are not documented, so no list is written.
    agents=api.plain_agents(api.inside(".agents", "agents"), "model"),
    commands=api.Commands(
        takes=api.same_names("description"), as_skills=True, older={"at": api.At(".agents/workflows")}
    ),
    hooks=api.Hooks(
        api.inside(".agents", "hooks.json"),
        {
            "prompt-submit": "PreInvocation",
            "session-start": "PreInvocation",  # Its `SessionStart` is not documented, and only the CLI fires it.
            "before-tool": "PreToolUse",
            "after-tool": "PostToolUse",
            "stop": "Stop",
        },
        {
            "shell": "run_command",
            "edit": "replace_file_content|multi_replace_file_content|write_to_file",
            "read": "view_file",
            "web": "read_url_content|search_web",
        },
        scripts=api.inside(".agents", "scripts"),
        wire=api.Wire(
            context={"injectSteps": [{"ephemeralMessage": "$text"}]},
            start_context={"injectSteps": [{"userMessage": "$text"}]},  # This step stays in the conversation.
            context_events=("session-start", "prompt-submit"),
            block={"decision": "deny", "reason": "$text"},
            # It demands a decision. `allow` may approve the call, while `ask` leaves what the user allowed as it is.
            passed={"decision": "ask"},
            ask={"decision": "force_ask", "reason": "$text"},
            allow={"decision": "allow"},
            notice=None,
            adapts=api.EVERY_EVENT,
            resume={"decision": "continue", "reason": "$text"},
            calls=HOOK_TOOLS,
            payload={
                "session_id": "conversationId",
                "transcript_path": "transcriptPath",
                "cwd": "workspacePaths.0",
                "tool_name": "toolCall.name",
                "tool_input": "toolCall.args",
            },
            step_counter="invocationNum",
            names_event=False,
        ),
        caveats={
            "prompt-submit": "it does not give the prompt's text to a hook",
            "before-tool": "a hook there must decide, so a call that passes gets `ask`, which may prompt you",
        },
        more_events="PostInvocation|SessionStart",
        address=("agnostic-ai",),
        named_sets=True,
        windows_shell="cmd",
        in_desktop_app=True,
        ungrouped_events=("SessionStart", "PreInvocation", "PostInvocation", "Stop"),
        names_type=False,
    ),
    mcp=api.Mcp(
        api.inside(".agents", "mcp_config.json"),
        types={"stdio": None, "http": None, "sse": None},
        url_keys={"http": "serverUrl", "sse": "serverUrl"},
        takes=api.same_names("cwd", "disabledTools"),
        reference="",
    ),
    # It reads no permissions from a repository.
    settings=api.Settings(
        api.At(None, "~/.gemini/antigravity-cli/settings.json"), permissions=api.strictest_wins(spell)
    ),
    extra_places=(api.At(".antigravity/settings.json"),),  # Sync removes what release 1.0.0 wrote there.
    ignore=api.At(".geminiignore"),
    refuses_models="(?!(inherit|flash_lite|flash|pro)$).*",
)
