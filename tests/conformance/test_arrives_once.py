"""Six items reach each real harness exactly once, whichever others are enabled."""

import pytest
from conformance.conftest import PROBE

SEVEN = ["claude", "codex", "copilot", "gemini", "opencode", "factory"]
ITEMS = ["ROOT_MARK", "RULE_MARK", "SKILL_MARK", "MCP_MARK", "HOOK_MARK", "MEMORY_MARK"]


def write_items(folder):
    folder.spec("AGNOSTIC_AI.md", "ROOT_MARK\n")
    folder.spec("rules/always.md", "RULE_MARK\n")
    folder.spec("skills/probe-skill/SKILL.md", "---\ndescription: SKILL_MARK\n---\nSteps.\n")
    folder.spec("mcps/stub.yaml", f"command: python3\nargs: ['{PROBE / 'mcp_stub.py'}', look, MCP_MARK]\n")
    folder.spec("hooks/start.yaml", "on: session-start\ncommand: echo HOOK_$(echo MARK)\n")


def counts(session):
    return {item: session.first.count(item) for item in ITEMS}


@pytest.mark.parametrize("name", SEVEN)
def test_all_together(project, harness, name):
    project.manifest(", ".join(SEVEN), "builtins: [handoff, memory]")
    write_items(project)
    project.sync()
    project.commit()
    project.spec("memory/MEMORY.md", "- [Fact](fact.md): MEMORY_MARK\n")
    assert counts(harness(name)) == dict.fromkeys(ITEMS, 1)
