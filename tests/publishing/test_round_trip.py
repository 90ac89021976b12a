"""A project that adds an exported plugin gives its harnesses what the exporting project gives them."""

import json
import tempfile
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import Project

TARGETS = "claude, codex, copilot, gemini"
SCRIPT = '#!/bin/sh\nprintf "%s|" "$@"; ls marker\n'
PROMPT_FOLDERS = ("/skills/", "/agents/", "/commands/", "/prompts/")

phrases = st.sampled_from(["Ship it", "a: b", "1.10", "yes", 'say "hi"', "it's #1", "é 日本", "- item", "$HOME", "{x}"])
bodies = st.lists(phrases | st.sampled_from(["```sh\nls\n```", "$ARGUMENTS", "# Title"]), min_size=1, max_size=3)
tools = st.lists(st.sampled_from(["Read", "Grep", "Edit", "Bash", "Bash(git diff:*)"]), min_size=1, unique=True)
words = st.lists(st.sampled_from(["a", "two words", "it's", "--flag=1", "é", "*"]), max_size=3)


def documents(**optional):
    return st.tuples(st.fixed_dictionaries({"description": phrases}, optional=optional), bodies)


skills = documents(**{"disable-model-invocation": st.just(True), "allowed-tools": tools, "license": st.just("MIT")})
commands = documents(**{"argument-hint": phrases, "allowed-tools": tools})
agents = documents(tools=tools, disallowedTools=st.just(["Write"]), model=st.sampled_from(["opus", "haiku"]))
local_servers = st.fixed_dictionaries(
    {"command": st.just("npx"), "args": words},
    optional={"env": st.sampled_from([{"MODE": "1.10"}, {"API_TOKEN": "${API_TOKEN}"}])},
)
remote_servers = st.fixed_dictionaries(
    {"url": st.just("https://example.com/mcp")},
    optional={"type": st.just("sse"), "headers": st.just({"Authorization": "Bearer ${API_TOKEN}"})},
)
triggers = st.sampled_from(
    [{"on": "stop"}, {"on": "session-start"}, {"on": "before-tool", "match": "shell"}, {"on": "after-edit"}]
)
hooks = st.tuples(triggers, words, st.sampled_from([{}, {"timeout": 7}]))


def write_specs(project, prompts, servers, hook):
    for kind, found in prompts.items():
        for number, (fields, body) in enumerate(found):
            path = f"{kind}/{kind}-{number}.md"
            if kind == "skills":
                path = f"skills/skill-{number}/SKILL.md"
                project.spec(f"skills/skill-{number}/run.sh", SCRIPT, 0o755)
            project.spec(path, f"---\n{json.dumps(fields, ensure_ascii=False)}\n---\n" + "\n\n".join(body) + "\n")
    for number, server in enumerate(servers):
        project.spec(f"mcps/server-{number}.yaml", json.dumps(server))
    trigger, arguments, options = hook
    project.spec("scripts/say.sh", SCRIPT, 0o755)
    fields = trigger | options | {"command": ".agnostic-ai/scripts/say.sh", "args": arguments}
    project.spec("hooks/say.yaml", json.dumps(fields))


def is_prompt_file(name):
    if name.startswith(".claude/") and name.endswith("/agents/openai.yaml"):
        return False  # A plugin's skill holds this file for Codex, and Claude Code does not read it.
    return any(folder in name for folder in PROMPT_FOLDERS) and not name.startswith(".agents/packs/")


def meaning(project):
    """The prompts' files, each harness's servers, and when Claude Code runs the hook and what that prints."""
    project.write("marker", "")
    project.sync()
    outputs = project.outputs()
    prompts = {name: file for name, file in outputs.items() if is_prompt_file(name)}
    keys = {".mcp.json": "mcpServers", ".codex/config.toml": "mcp_servers", ".gemini/settings.json": "mcpServers"}
    servers = {name: project.data(name).get(key) for name, key in keys.items() if name in outputs}
    ((event, (group,)),) = project.data(".claude/settings.json")["hooks"].items()
    (handler,) = group.pop("hooks")
    printed = project.shell(handler.pop("command"), CLAUDE_PROJECT_DIR=str(project.root)).text
    assert printed.endswith("|marker\n")
    return prompts, servers, (event, group, handler, printed)


@settings(max_examples=25, phases=[Phase.generate])  # Shrinking would take minutes, at two syncs an example.
@given(
    prompts=st.fixed_dictionaries(
        {
            "skills": st.lists(skills, max_size=2),
            "commands": st.lists(commands, max_size=2),
            "agents": st.lists(agents, max_size=2),
        }
    ),
    servers=st.lists(local_servers | remote_servers, max_size=2),
    hook=hooks,
)
def test_export_then_add_gives_the_same_meaning(tmp_path, prompts, servers, hook):
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    author, user = Project(folder / "author"), Project(folder / "other app")
    author.manifest(TARGETS)
    user.manifest(TARGETS)
    write_specs(author, prompts, servers, hook)
    assert author.run("packs", "export", folder / "plugin", "--json").json["left_out"] == []
    user.run("packs", "add", folder / "plugin")
    for added, original in zip(meaning(user), meaning(author), strict=True):
        assert added == original
