"""Cline."""

import shlex

from agnostic_ai import plugin as api

TOOLS = {
    "Read": ("read_files",),
    "Grep": ("search_codebase",),
    "Glob": ("search_codebase",),
    "Edit": ("editor", "apply_patch"),
    "Write": ("editor", "apply_patch"),
    "Bash": ("run_commands",),
    "WebFetch": ("fetch_web_content",),
    "Skill": ("skills",),
}
HOOKS = api.At(".clinerules/hooks", "hooks")
SKILLS = api.inside(".cline", "skills")
FILE_LISTS = ("files", "file_paths", "paths", "input")
# The script gives one reply: the first refusal, or else the last answer. Exit status 2 refuses without agnostic-ai too.
SCRIPT_START = """
payload=$(cat)
reply='{"cancel":false}'
step() {
  answer=$(printf %s "$payload" | sh -c "$1")
  [ $? -ne 2 ] || answer='{"cancel":true,"errorMessage":"Blocked by a hook."}'
  case $answer in
    *'"cancel":true'* | *'"cancel": true'*) printf '%s\\n' "$answer"; exit 0 ;;
    '{'*) reply=$answer ;;
  esac
}
"""
SCRIPT_END = """printf '%s\\n' "$reply"\n"""


def write_scripts(ctx: api.Context, target: api.Target, hooks: list[api.NativeHook]) -> None:
    """Cline runs one executable an event, named for the event, and leaves the matchers to `hook run`."""
    for event in dict.fromkeys(hook.event for hook in hooks):
        group = [hook for hook in hooks if hook.event == event]
        steps = "".join(f"step {shlex.quote(hook.handler['command'])}\n" for hook in group)
        content = f"#!/bin/sh\n{ctx.header([target], '# {}')}{SCRIPT_START}{steps}{SCRIPT_END}"
        path = f"{ctx.path(target, HOOKS, 'hooks-file')}/{event}"
        ctx.file([target], path, content, "hooks", [hook.source for hook in group], 0o755)


TARGET = api.Target(
    name="cline",
    title="Cline",
    evidence=api.Evidence("run", "3.0.76"),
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
    folder=".cline",
    home=api.Home(".cline", "CLINE_DIR"),
    signs=(".cline", ".clinerules"),
    instructions=api.Instructions(api.At("AGENTS.md", "~/.agents/AGENTS.md"), nested="start"),
    rules=api.Rules(api.At(".clinerules"), api.paths_frontmatter, older={"at": api.At(".cline/rules")}),
    skills=api.Skills(
        SKILLS, reads=(api.SHARED_SKILLS, api.At(".claude/skills"), SKILLS, api.At(".clinerules/skills"))
    ),
    agents=api.Agents(
        api.inside(".cline", "agents"), api.same_names("name", "description"), api.tool_list(TOOLS), suffix=".yml"
    ),
    commands=api.Commands(api.At(".clinerules/workflows")),
    hooks=api.Hooks(
        HOOKS,
        api.common_events() | {"session-start": "TaskStart", "stop": "TaskComplete", "session-end": "SessionShutdown"},
        {
            "shell": "run_commands|execute_command",
            "edit": "editor|apply_patch|write_to_file|replace_in_file",
            "read": "read_files|read_file",
            "web": "fetch_web_content",
        },
        api.inside(".cline", "scripts"),
        api.Wire(
            context={"cancel": False, "contextModification": "$text"},
            context_events=api.TOOL_EVENTS,
            block={"cancel": True, "errorMessage": "$text"},
            refuse_prompt={"cancel": True, "errorMessage": "$text"},
            notice=None,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool(
                    "run_commands|execute_command",
                    "Bash",
                    {"commands": "command", "input": "command"},
                    ("commands", "input"),
                ),
                api.Tool("editor", "Edit", {"path": "file_path", "old_text": "old_string", "new_text": "new_string"}),
                api.Tool("replace_in_file", "Edit", {"path": "file_path", "diff": "new_string"}),
                api.Tool("apply_patch", "Edit", {"input": "patch"}),
                api.Tool("write_to_file", "Write", {"path": "file_path"}),
                api.Tool("read_files|read_file", "Read", dict.fromkeys(("path", *FILE_LISTS), "file_path"), FILE_LISTS),
                api.Tool("fetch_web_content", "WebFetch", each=("requests",)),
            ),
            payload={
                "session_id": "taskId",
                "prompt": "userPromptSubmit.prompt",
                "tool_name": "preToolUse.toolName|postToolUse.toolName",
                "tool_input": "tool_call.input|tool_result.input|preToolUse.parameters|postToolUse.parameters",
                "tool_response": "postToolUse.result",
            },
            ignores_matchers=True,
            names_event=False,
        ),
        caveats={"before-tool": "a refusal ends the run there, and its CLI does not show the reason"},
        write=write_scripts,
        in_desktop_app=True,
    ),
    mcp=api.Mcp(
        api.At(None, "data/settings/cline_mcp_settings.json"),
        types={"stdio": None, "http": "streamableHttp", "sse": "sse"},
        reference="",
        state_keys=("oauth",),
    ),
    ignore=api.At(".clineignore"),
)
