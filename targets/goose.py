"""Goose."""

from agnostic_ai import plugin as api

PLUGIN = ".agents/plugins/agnostic-ai"

TARGET = api.Target(
    name="goose",
    title="Goose",
    evidence=api.PEER_REPORTS,
    folder=".goose",
    home=api.Home(
        ".config/goose", "XDG_CONFIG_HOME", "goose", "%APPDATA%/Block/goose/config", variable_on=("linux", "darwin")
    ),
    signs=(".goose", ".goosehints"),
    instructions=api.Instructions(api.At("AGENTS.md", ".goosehints"), nested="start"),
    skills=api.Skills(api.SHARED_SKILLS),
    agents=api.plain_agents(api.At(".agents/agents")),
    commands=api.Commands(as_skills=True),
    hooks=api.Hooks(
        api.At(f"{PLUGIN}/hooks/hooks.json", f"~/{PLUGIN}/hooks/hooks.json"),
        api.common_events("pre-compact"),
        {
            "shell": "developer__shell|shell",
            "edit": "developer__text_editor|developer__write|developer__edit|write|edit",
            "read": "developer__text_editor",
            "mcp": "{}__.*",
        },
        api.At(f"{PLUGIN}/scripts", f"~/{PLUGIN}/scripts"),
        api.Wire(
            context_events=(),
            block={"decision": "block", "reason": "$text"},
            resume={"decision": "block", "reason": "$text"},
            notice=None,
            adapts=api.EVERY_EVENT,
            calls=(
                api.Tool("developer__shell|shell", "Bash"),
                api.Tool("developer__write|write", "Write", {"path": "file_path"}),
                api.Tool(
                    "developer__edit|edit", "Edit", {"path": "file_path", "before": "old_string", "after": "new_string"}
                ),
                api.Tool("developer__text_editor", "Read", {"path": "file_path"}, when={"command": "view"}),
                api.Tool(
                    "developer__text_editor",
                    "Write",
                    {"path": "file_path", "file_text": "content"},
                    when={"command": "write"},
                ),
                api.Tool(
                    "developer__text_editor",
                    "Edit",
                    {"path": "file_path", "old_str": "old_string", "new_str": "new_string"},
                ),
            ),
            payload={"prompt": "message", "cwd": "working_dir"},
            names_event=False,
        ),
        windows_shell="sh on PATH",
        in_desktop_app=True,
    ),
    mcp=api.Mcp(
        api.At(None, "config.yaml"),
        ("extensions",),
        {"stdio": "stdio", "http": "streamable_http", "sse": "sse"},
        reference="",
        name_key="name",
        finish=lambda entry: api.renaming(command="cmd", env="envs", url="uri")(entry) | {"enabled": True},
    ),
    reviews=api.Reviews(api.At(".agents/REVIEW.md")),
)
