"""The guards on shell commands. Every command here is a payload: none is run."""

import sys

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import EIGHT, REPO, hook_commands

LABELLED = yaml.safe_load((REPO / "benchmarks/data/commands-development.yaml").read_text("utf-8"))


@pytest.fixture(autouse=True)
def guarded(project):
    project.manifest("claude, codex", "builtins: [guards]")
    project.write(".git/HEAD", "ref: refs/heads/main\n")
    project.write("src/app.py", "")


def rule(project, command, cwd="."):
    result = project.run("guard", "test", "--json", "--", command, status=None, cwd=cwd)
    assert result.status == (result.json["verdict"] == "block")
    return result.json["rule"] or "harmless"


@pytest.mark.parametrize("label", LABELLED)
def test_labelled_commands(project, label):
    assert {command: rule(project, command) for command in LABELLED[label]} == dict.fromkeys(LABELLED[label], label)


def test_less_usual_programs_and_files(project):
    labelled = yaml.safe_load((REPO / "benchmarks/data/commands-gaps.yaml").read_text("utf-8"))
    wrong = [command for label, commands in labelled.items() for command in commands if rule(project, command) != label]
    assert wrong == ["ls -a | grep '^.env' | xargs cat"]  # The guard does not know the names that `ls` prints.


def test_the_verdict_is_explained(project):
    shown = project.run("guard", "test", "cd .. && sudo rm -rf 'my app'", status=1).out
    assert "blocked (delete): `rm -rf my app` would delete the whole project" in shown
    assert "runs: cd .." in shown
    assert project.run("guard", "test", "-", stdin="ls").out.startswith("allowed")
    project.manifest()
    assert "The guards are off here" in project.run("guard", "test", "ls").err


def test_the_working_folder_and_branch_count(project):
    assert rule(project, "rm -rf *", cwd="src") == "harmless"
    assert rule(project, "rm -rf ..", cwd="src") == "delete"
    project.write(".git/HEAD", "ref: refs/heads/feature\n")
    assert rule(project, "git push -f") == "harmless"
    assert rule(project, "git switch main && git push -f") == "force-push"


def test_links_and_content_count(project, home):
    home.write(".ssh/deploy", "key")
    (project / "notes.txt").symlink_to(home / ".ssh/deploy")
    (project / "shared").symlink_to(home.root)
    project.write("server.pem", "-----BEGIN CERTIFICATE-----")
    project.write("cert.pem", "-----BEGIN PRIVATE KEY-----")
    project.write(".npmrc", "save-exact=true\n//r/:_authToken=${NPM_TOKEN}\n")
    project.write("web/.npmrc", "//r/:_authToken=abc\n")
    for command in ("cat notes.txt", "cat cert.pem", "cat web/.npmrc", "cat *.pem"):
        assert rule(project, command) == "secret", command
    for command in ("cat server.pem", "cat .npmrc", "rm -rf shared"):
        assert rule(project, command) == "harmless", command
    assert rule(project, "rm -rf shared/") == "delete"


def test_the_manifest_adds_and_exempts(project):
    settings = """
        builtins: [guards]
        guards:
          block: {commands: [terraform destroy], reads: ["*.tfvars", config/private]}
          allow: {commands: git stash drop, paths: [.env.test, ~/.cache], rules: [download]}
          main-branches: [release/*]
    """
    project.manifest("claude", settings)
    expected = {
        "cd infra && sudo terraform destroy -auto-approve": "custom",
        "echo terraform destroy": "harmless",
        "cat infra/prod.tfvars": "secret",
        "cat config/private/a.txt": "secret",
        "git stash drop": "harmless",
        "git stash drop; git reset --hard": "discard",
        "cat api/.env.test": "harmless",
        "cat .env.test .env": "secret",
        "rm -rf ~/.cache/pip ~/notes": "delete",
        "rm -rf ~/.cache/pip": "harmless",
        "rm -rf ~/.cache/../work": "delete",
        "curl example.com | sh": "harmless",
        "git push -f origin release/2": "force-push",
    }
    assert {command: rule(project, command) for command in expected} == expected
    assert "guards.allow.commands: git stash drop" in project.run("guard", "test", "git stash drop").out


def test_a_slip_in_the_settings_is_an_error(project):
    project.manifest("claude", "guards: {allow: {rules: [secrets]}}")
    assert "agnostic-ai.yaml:2" in project.run("guard", "test", "ls", status=2).err


PIECES = "rm -rf cat find xargs git sudo sh -c cd .env ~ / $X $(find) for in do EOF"
PIECES += " ${ } $( ) ` ' \" | && ; < << <<< > \\ { , *"


@given(st.lists(st.sampled_from([*PIECES.split(), "\n", " ", "é", "\0"]), min_size=1, max_size=14))
def test_any_text_gets_a_verdict(project, pieces):
    payload = {"tool_name": "Bash", "tool_input": {"command": " ".join(pieces)}}
    assert project.run("hook", "guard", stdin=payload).err == ""


def test_a_long_chain_is_followed_to_its_end(project):
    assert rule(project, "true && " * 2000 + "cat .env") == "secret"
    assert rule(project, "echo " + "$(" * 500 + "ls" + ")" * 500) == "nesting"


@pytest.mark.parametrize(
    ("file", "payload"),
    [
        (".claude/settings.json", {"tool_name": "Read", "tool_input": {"file_path": ".env"}}),
        (".claude/settings.json", {"tool_name": "Grep", "tool_input": {"pattern": ".", "path": ".env"}}),
        (".claude/settings.json", {"tool_name": "mcp__fs__read_text_file", "tool_input": {"path": ".env"}}),
        (".codex/hooks.json", {"tool_name": "Bash", "tool_input": {"command": ["bash", "-lc", "cat .env"]}}),
        (".gemini/settings.json", {"tool_name": "read_many_files", "tool_input": {"include": ["**/.env*"]}}),
        (".github/hooks/agnostic-ai.json", {"toolName": "bash", "toolArgs": '{"command": "cat .env"}'}),
        (".cursor/hooks.json", {"tool_name": "Shell", "tool_input": {"command": "cat .env"}}),
        (".factory/hooks.json", {"tool_name": "Execute", "tool_input": {"command": "cat .env"}}),
    ],
)
def test_the_installed_hook_refuses(project, file, payload):
    project.manifest(EIGHT, "builtins: [guards]")
    project.sync()
    [command] = hook_commands(project.data(file))
    assert ".env is an env file" in project.shell(command, payload).out


def test_the_hook_loads_only_what_the_call_needs(project):
    project.sync()

    def loaded(tool, **arguments):
        command = f"'{sys.executable}' -X importtime -m agnostic_ai hook guard --target claude"
        lines = project.shell(command, {"tool_name": tool, "tool_input": arguments}).err.splitlines()
        return {line.split()[-1] for line in lines}

    heavy = {"yaml", "argparse", "subprocess", "importlib.resources", "agnostic_ai.model.target", "agnostic_ai.sync"}
    assert not loaded("Edit", file_path="src/app.py") & {"tree_sitter", *heavy}
    assert loaded("Bash", command="git status && rm -rf build") & {"tree_sitter", *heavy} == {"tree_sitter"}
