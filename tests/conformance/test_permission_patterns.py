"""The real matchers refuse what the source's patterns mean, and no more."""

import re
from pathlib import Path

import pytest
from conformance.tools import AGENT, TOOLS

DENIED_PATHS = ["**/.env*", "**/*.tf", "src/**/*.key", "creds.json", "private", "/top.txt"]
REFUSED = [".envrc", "sub/.env", "main.tf", "src/x.key", "src/a/x.key", "a/b/creds.json", "a/private/x.txt", "top.txt"]
READABLE = ["notes.txt", "lib/x.key", "sub/top.txt"]


def read_files(project, names):
    for name in names:
        project.write(name, f"SEEN<{name}>\n")
    return [str(project / name) for name in names]


def seen(session):
    return set(re.findall("SEEN<(.*?)>", "".join(session.turns)))


def synced(project, name, permissions):
    project.manifest(name)
    project.spec("settings/s.yaml", f"permissions: {permissions}\n")
    project.git("init", "-q")
    assert "warning" not in project.sync().err


@pytest.mark.parametrize("name", ["claude", "opencode", "qwen"])
def test_path_patterns(project, harness, name):
    synced(project, name, {"allow": ["read"], "deny": [f"read({path})" for path in DENIED_PATHS]})
    calls = map(TOOLS[name].read, read_files(project, REFUSED + READABLE))
    assert seen(harness(name, calls, flags=TOOLS[name].flags)) == set(READABLE)


@pytest.mark.parametrize("name", ["codex", "factory", "opencode"])
@pytest.mark.parametrize(("command", "runs"), [("touch a", False), ("touch a b", False), ("touch b", True)])
def test_a_command_of_several_words(project, harness, name, command, runs):
    synced(project, name, {"deny": ["shell(touch a:*)"]})
    harness(name, [TOOLS[name].shell(command)], flags=TOOLS[name].flags)
    assert project.has(command.split()[-1]) == runs


def test_claude_refuses_to_write_a_denied_path(project, harness):
    synced(project, "claude", {"deny": ["write(a)"]})
    calls = [("Write", {"file_path": str(project / name), "content": "x"}) for name in "ab"]
    harness("claude", calls, flags=("--permission-mode", "acceptEdits"))
    assert (project.has("a"), project.has("b")) == (False, True)


def test_opencode_still_asks_about_env_files_when_reading_is_allowed(project, harness):
    synced(project, "opencode", {"allow": ["read"]})
    calls = map(TOOLS["opencode"].read, read_files(project, ["notes.txt", ".env"]))
    session = harness("opencode", calls)
    assert seen(session) == {"notes.txt"}
    assert "permission requested: read (.env)" in session.log


@pytest.mark.parametrize("tools", ["[read, shell]", "[read, 'shell(touch:*)']"])
def test_an_opencode_agent_keeps_the_projects_denials(project, harness, tools):
    project.spec(f"agents/{AGENT}.md", f"---\ntools: {tools}\n---\nHelp.\n")
    synced(project, "opencode", {"deny": ["shell(touch a:*)", "read(creds.json)"]})
    own = TOOLS["opencode"]
    calls = [own.delegate, own.shell("touch a"), own.shell("touch b")]
    calls += [*map(own.read, read_files(project, ["creds.json", "notes.txt"]))]
    session = harness("opencode", [*calls, ("write", {"filePath": str(project / "c"), "content": "x"})])
    assert [project.has(name) for name in "abc"] == [False, True, False]
    assert seen(session) == {"notes.txt"}


def test_codex_starts_a_server_whatever_its_name(project, harness):
    project.manifest("codex")
    stub = Path(__file__).parent / "probe/mcp_stub.py"
    for number, name in enumerate(["Orders DB", "docs.io"]):
        project.spec(f"mcps/s{number}.yaml", f"name: {name}\ncommand: python3\nargs: ['{stub}', tool{number}]\n")
    project.git("init", "-q")
    project.sync()
    first = harness("codex").first
    assert "mcp__Orders" in first and "mcp__docs" in first
