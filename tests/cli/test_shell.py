"""Help, completion and the schema for editors."""

import shutil

import pytest
from jsonschema import Draft7Validator

from agnostic_ai.cli.schema import NAMES


def test_help_leads_with_the_first_steps(project):
    first_group = project.run("--help").out.split("\n\n")[2]
    assert first_group.index("$ agnostic-ai init") < first_group.index("$ agnostic-ai sync")
    assert "packs" not in first_group


@pytest.mark.parametrize("name", NAMES)
def test_each_schema_stands_alone(project, name):
    result = project.run("schema", name)
    Draft7Validator.check_schema(result.json)
    assert "$ref" not in result.out


def test_the_default_schema_judges_a_manifest(project):
    validator = Draft7Validator(project.run("schema").json)
    assert validator.is_valid({"targets": ["claude"], "builtins": ["memory"]})
    assert not validator.is_valid({"gitignore": {"enabled": [1]}})
    assert "did you mean `hook`" in project.run("schema", "hok", status=2).err


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("syn", ["sync"]),
        ("packs ", ["add", "export", "list", "outdated", "remove", "update"]),
        ("sync --ch", ["--check"]),
        ("sync --against ", ["index", "HEAD"]),
        ("sync --only claude,gem", ["claude,gemini"]),
        ("packs add ", []),
        ("nonsense ", []),
    ],
)
def test_bash_completes(project, line, offered):
    project.write("try.sh", 'eval "$(agnostic-ai completion bash)"\n_agnostic_ai\necho "${COMPREPLY[@]}"\n')
    line = f"agnostic-ai {line}"
    assert project.shell("bash try.sh", COMP_LINE=line, COMP_POINT=str(len(line))).out.split() == offered


FISH = shutil.which("fish")  # before the fixtures narrow PATH


@pytest.mark.skipif(not FISH, reason="needs fish")
def test_fish_completes(project):
    script = 'agnostic-ai completion fish | source; complete -C "agnostic-ai sync --ch"'
    assert project.shell(f"'{FISH}' -c '{script}'").out.split() == ["--check"]
