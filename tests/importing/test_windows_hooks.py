"""A hook that worked on Windows works after import, and its script is known to be in use."""

import json

import pytest
from support import hook_commands

FILES = {"gemini": ".gemini/settings.json", "factory": ".factory/hooks.json", "codex": ".codex/hooks.json"}


def adopt(project, target, script, **handler):
    events = {"SessionStart": [{"hooks": [{"type": "command", **handler}]}]}
    project.manifest(f"{target}, claude")
    project.write(FILES[target], json.dumps(events if target == "factory" else {"hooks": events}))
    project.write(script, "print(1)\n")


def commands_after_import(project, target):
    assert "no imported hook names it" not in project.run("import", "all").text
    project.sync()
    project.check()
    return hook_commands(project.data(FILES[target]))


def test_an_untracked_script_reaches_the_other_harnesses(project):
    adopt(project, "gemini", ".gemini/hooks/h.py", command=r"python .gemini\hooks\h.py")
    assert commands_after_import(project, "gemini") == ["python .gemini/hooks/h.py"]
    assert project.read(".claude/hooks/h.py") == project.read(".gemini/hooks/h.py")


def test_a_tracked_hook_keeps_its_spelling_and_sh_gets_slashes(project):
    adopt(project, "gemini", ".gemini/hooks/h.py", command=r"python .gemini\hooks\h.py")
    project.commit()
    assert commands_after_import(project, "gemini") == [r"python .gemini\hooks\h.py"]
    assert "python .gemini/hooks/h.py" in project.read(".claude/settings.json")


@pytest.mark.parametrize(
    ("target", "script", "command"),
    [
        ("factory", ".factory/hooks/h.py", r".factory\hooks\h.py"),
        ("factory", ".factory/hooks/h.cmd", r"cmd /c .factory\hooks\h.cmd"),
        ("factory", ".factory/hooks/h.py", r'python "%FACTORY_PROJECT_DIR%\.factory\hooks\h.py"'),
        ("gemini", ".gemini/hooks/h.py", r'python "$env:GEMINI_PROJECT_DIR\.gemini\hooks\h.py"'),
        ("gemini", ".gemini/hooks/h.py", 'python "$env:GEMINI_PROJECT_DIR/.gemini/hooks/h.py"'),
    ],
)
def test_a_path_that_only_windows_follows_stays(project, target, script, command):
    adopt(project, target, script, command=command)
    assert commands_after_import(project, target) == [command]
    assert project.has(script)


def test_the_script_of_a_windows_field_is_in_use(project):
    adopt(project, "codex", ".codex/hooks/h.ps1", command="true", commandWindows=r"powershell -File .codex\hooks\h.ps1")
    commands_after_import(project, "codex")
    assert r".codex\\hooks\\h.ps1" in project.read(FILES["codex"])


def test_an_escape_is_no_path(project):
    adopt(project, "gemini", "a.txt", command=r"printf 'one\ntwo' | grep a\.txt")
    assert commands_after_import(project, "gemini") == [r"printf 'one\ntwo' | grep a\.txt"]
