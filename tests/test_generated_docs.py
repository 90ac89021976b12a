from support import REPO


def test_the_reference_pages_come_from_the_code(project):
    generate = f'python "{REPO}/docs/generate.py" --folder .'
    assert project.start(f"{generate} --check").status == 1
    assert not project.has("commands.md")
    assert project.start(generate, COLUMNS="40").status == 0
    assert project.start(f"{generate} --check", COLUMNS="200").status == 0

    commands = project.read("commands.md")
    assert "### packs add" in commands and "| `--against {index,HEAD}` |" in commands
    assert "--jobs" not in commands
    assert "| `gitignore.enabled` | true or false |" in project.read("manifest.md")
    assert "## claude" in project.read("support.md")

    project.write("support.md", "edited\n")
    result = project.start(f"{generate} --check")
    assert result.status == 1 and result.out.startswith("support.md is out of date")
