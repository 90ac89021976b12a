"""Claude's names for events and tools. The source format takes them as everyone's, and most harnesses copy them."""

COMMON_DIALECT = "claude"
COMMON_EVENTS = {
    "session-start": "SessionStart",
    "prompt-submit": "UserPromptSubmit",
    "before-tool": "PreToolUse",
    "after-tool": "PostToolUse",
    "stop": "Stop",
    "pre-compact": "PreCompact",
    "session-end": "SessionEnd",
}
COMMON_TOOLS = {
    "shell": "Bash",
    "edit": "Edit|MultiEdit|Write|NotebookEdit",
    "read": "Read",
    "web": "WebFetch|WebSearch",
    "mcp": "mcp__{}__.*",
}
