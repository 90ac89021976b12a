"""The real harnesses install an exported plugin, and get its parts in another project."""

import json
import shlex

import pytest
from conformance.tools import TOOLS
from support import REPO, Project

INSTALL = {"claude": "install", "codex": "add", "copilot": "install"}


@pytest.fixture
def installed(project, harness, tmp_path):
    """Runs a harness in the empty `project`, after it has installed what another project exported."""
    author = Project(tmp_path / "author")
    author.manifest()
    author.spec("skills/deploy.md", "---\ndescription: SKILL_MARK\n---\nSteps.\n")
    author.spec("commands/ship.md", "---\ndescription: Ships\n---\nCOMMAND_MARK\n")
    author.spec("agents/helper.md", "---\ndescription: AGENT_MARK\ntools: [Read]\n---\nHelp.\n")
    author.spec("agents/own.md", "---\ndescription: OWN_MARK\ntarget: claude\n---\nHelp.\n")
    author.spec("scripts/guard.sh", "#!/bin/sh\ncat >>seen.txt; echo GUARD_MARK >&2; exit 2\n", 0o755)
    author.spec("hooks/guard.yaml", "on: before-tool\nmatch: shell\ncommand: .agnostic-ai/scripts/guard.sh\n")
    author.spec("scripts/stub.py", (REPO / "tests/conformance/probe/mcp_stub.py").read_bytes())
    server = {
        "command": "python3",
        "args": [".agnostic-ai/scripts/stub.py", "stub_tool"],
        "env": {"PROBE_A": "${PROBE_A}"},
    }
    author.spec("mcps/stub.yaml", json.dumps(server))
    author.run("packs", "export", tmp_path / "the plugin", "--name", "team")
    project.commit()

    def run(name, **options):
        steps = [f"marketplace add {shlex.quote(str(tmp_path / 'the plugin'))}", f"{INSTALL[name]} team@team"]
        first = [f"--first=plugin {step}" for step in steps]
        return harness(name, probe_flags=first, env={"PROBE_A": "VALUE_MARK"}, **options)

    return run


@pytest.mark.parametrize("name", INSTALL)
def test_the_parts_of_an_exported_plugin_arrive(project, installed, name):
    tools = TOOLS[name]
    session = installed(name, calls=[tools.shell("touch ran.txt")], flags=tools.flags)
    listed = {"codex": "/deploy/SKILL.md"}.get(name, "SKILL_MARK")  # Codex lists no descriptions.
    assert session.first.count(listed) == 1
    assert "COMMAND_MARK" not in session.first
    assert "stub_tool" in session.first
    if name != "claude":  # Claude Code lists a server's tools by name alone.
        assert session.first.count("PROBE_A=VALUE_MARK") == 1
    if name != "codex":
        assert session.first.count("AGENT_MARK") == 1
    assert ("OWN_MARK" in session.first) == (name == "claude")
    assert project.read("seen.txt").count("touch ran.txt") == 1
    assert not project.has("ran.txt")


@pytest.mark.parametrize(("name", "prompt"), [("claude", "/team:ship"), ("codex", "$team:ship now")])
def test_an_exported_command_runs_when_the_user_names_it(installed, name, prompt):
    first = installed(name, prompt=prompt).first
    assert first.count("COMMAND_MARK") == 1
    assert "source-command-ship" not in first
