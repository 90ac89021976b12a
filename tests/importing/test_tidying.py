"""`--tidy` changes where things are, and not what a harness gets."""

import json

import pytest


@pytest.mark.parametrize("is_later", [False, True])
def test_a_packages_import_still_finds_its_file(repo, is_later):
    repo.write("AGENTS.md", "Be brief.\n")
    repo.write("pkg/CLAUDE.md", "For this package:\n@docs/local.md\n")
    repo.write("pkg/docs/local.md", "Use tabs.\n")
    repo.commit()
    if is_later:
        repo.run("import", "all")
        repo.sync()
    repo.run("import", "all", "--tidy")
    repo.sync()
    assert "@docs/local.md" in repo.read("pkg/CLAUDE.md")
    assert not repo.holding("../docs/local.md")


def test_a_hook_that_runs_already_is_neither_new_nor_unused(repo):
    hook = {"type": "command", "command": '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'}
    repo.write(".claude/settings.json", json.dumps({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [hook]}]}}))
    repo.write(".claude/hooks/guard.sh", "#!/bin/sh\n", 0o755)
    repo.manifest("claude, cursor")
    repo.commit()
    repo.run("import", "all")
    repo.sync()
    repo.commit()
    assert "guard.sh" not in repo.run("import", "all", "--tidy").text
