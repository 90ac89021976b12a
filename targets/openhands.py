"""OpenHands."""

from agnostic_ai import plugin as api

TARGET = api.Target(
    name="openhands",
    title="OpenHands",
    evidence=api.PEER_REPORTS,
    folder=".openhands",
    home=api.Home(".openhands"),
    instructions=api.Instructions(api.At("AGENTS.md"), nested="start"),
    skills=api.Skills(api.SHARED_SKILLS),
    agents=api.plain_agents(api.At(".agents/agents")),
    hooks=api.Hooks(
        api.At(".openhands/hooks.json"),
        api.common_events("pre-compact"),
        {"shell": "terminal", "edit": "file_editor", "read": "file_editor"},
        api.At(".openhands/hooks"),
        api.Wire(
            context={"additionalContext": "$text"},
            context_events=("prompt-submit",),
            block={"decision": "deny", "reason": "$text"},
            resume={"decision": "deny", "reason": "$text"},
            refuse_prompt={"decision": "deny", "reason": "$text"},
            notice=None,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("terminal", "Bash"),
                api.Tool("file_editor", "Read", {"path": "file_path"}, when={"command": "view"}),
                api.Tool(
                    "file_editor", "Write", {"path": "file_path", "file_text": "content"}, when={"command": "create"}
                ),
                api.Tool(
                    "file_editor", "Edit", {"path": "file_path", "old_str": "old_string", "new_str": "new_string"}
                ),
            ),
            payload={"prompt": "message", "cwd": "working_dir"},
            names_event=False,
        ),
    ),
)
