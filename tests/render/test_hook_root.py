"""A harmless hook never blocks because git cannot name the project root."""

import pytest
from support import hook_commands


@pytest.mark.parametrize("case", ["no repository", "repository", "refused", "nested", "elsewhere"])
def test_a_script_is_found_from_the_root(project, case):
    project.manifest("codex")
    project.write("tools/ok.sh", "echo FOUND\n")
    project.spec("hooks/h.yaml", 'on: stop\ncommand: sh "$CLAUDE_PROJECT_DIR"/tools/ok.sh\n')
    if case != "no repository":
        project.git("init", "-q")
    project.sync()
    [command] = hook_commands(project.data(".codex/hooks.json"))
    folder, variables = "tools", {}
    if case == "refused":
        variables = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    if case == "nested":
        project.git("init", "-q", "tools")
    if case == "elsewhere":
        folder = ".."
    result = project.shell(command, cwd=folder, **variables)
    assert result.status == 0
    assert ("FOUND" in result.out) == (case != "elsewhere")
