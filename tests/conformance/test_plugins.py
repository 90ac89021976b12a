"""A Claude Code plugin that `packs add` installed, on the real harnesses."""

import json
import sys

import pytest
from conformance.items import STUB
from support import Folder

START = """\
    #!/bin/sh
    word=$(cat "$CLAUDE_PLUGIN_ROOT/word.txt")
    printf '{"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "%s"}}' "$word"
"""


@pytest.mark.parametrize("name", ["claude", "codex", "copilot", "gemini"])
def test_its_skill_hook_and_server_arrive(project, tmp_path, harness, name):
    plugin = Folder(tmp_path / "demo")
    plugin.write(".claude-plugin/plugin.json", '{"name": "demo"}')
    plugin.write("skills/skillmark/SKILL.md", "---\ndescription: Greet\n---\nGreet.\n")
    handler = {"type": "command", "command": '"${CLAUDE_PLUGIN_ROOT}/hooks/start"'}
    hooks = {"SessionStart": [{"matcher": "startup|clear|compact", "hooks": [handler]}]}
    plugin.write("hooks/hooks.json", json.dumps({"hooks": hooks}))
    plugin.write("hooks/start", START, 0o755)
    plugin.write("word.txt", "HOOK_MARK")
    plugin.write("server.py", STUB.read_bytes())
    server = {"command": sys.executable, "args": ["${CLAUDE_PLUGIN_ROOT}/server.py", "server_mark"]}
    plugin.write(".mcp.json", json.dumps({"docs": server}))
    project.manifest("claude, codex, copilot, gemini")
    project.run("packs", "add", plugin.root)
    project.sync()
    project.commit()
    first = harness(name).first
    assert ["skillmark" in first, first.count("HOOK_MARK"), "server_mark" in first] == [True, 1, True]
