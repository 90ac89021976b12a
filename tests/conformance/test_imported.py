"""Files written by hand for two harnesses reach each real harness once after an import."""

import json

import pytest
from conformance.items import ITEMS, STUB, counts, write_index


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_imported_items_arrive_once(project, harness, name):
    project.manifest("claude, codex", "builtins: [memory]")
    for file in ("CLAUDE.md", "AGENTS.md"):
        project.write(file, "ROOT_MARK\n")
    project.write(".claude/rules/always.md", "RULE_MARK\n")
    project.write(
        ".agents/skills/marked-skill/SKILL.md", "---\nname: marked-skill\ndescription: SKILL_MARK\n---\nSteps.\n"
    )
    server = {"command": "python3", "args": [str(STUB), "markedtool"]}
    project.write(".mcp.json", json.dumps({"mcpServers": {"markedserver": server}}))
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": "echo HOOK_$(echo MARK)"}]}]}
    project.write(".codex/hooks.json", json.dumps({"hooks": hooks}))
    project.run("import", "all")
    project.sync()
    project.commit()
    write_index(project)
    assert counts(harness, name) == dict.fromkeys(ITEMS, 1)
