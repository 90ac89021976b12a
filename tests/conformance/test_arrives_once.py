"""Six items reach each real harness exactly once, whichever others are enabled."""

import json
from functools import partial

import pytest
from conformance.items import ITEMS, SEVEN, counts, write_index, write_items

ONCE = dict.fromkeys(ITEMS, 1)
# These read nothing under the root's own folder (`.claude/settings.json`, `.gemini/`, `.qwen/`) from a subfolder.
LOST_IN_A_SUBFOLDER = {
    "claude": ["hook", "memory"],
    "gemini": ["skill", "server", "hook", "memory"],
    "qwen": ["skill", "server", "hook", "memory"],
}
# The probe needs no settings file of its own in these folders.
FOLDER_VARIABLES = [
    ("claude", "CLAUDE_CONFIG_DIR"),
    ("codex", "CODEX_HOME"),
    ("copilot", "COPILOT_HOME"),
    ("hermes", "HERMES_HOME"),
    ("kilo", "KILO_CONFIG_DIR"),
    ("opencode", "OPENCODE_CONFIG_DIR"),
    ("opencode", "XDG_CONFIG_HOME"),
]


def prepare(project, targets):
    project.manifest(", ".join(targets), "builtins: [handoff, memory]")
    write_items(project)
    project.write("sub/file.txt", "text\n")
    project.sync()
    project.commit()
    write_index(project)


def prepare_home(project, home, targets):
    (project / "agnostic-ai.yaml").unlink()
    project.commit()
    home.spec("agnostic-ai.yaml", f"targets: [{', '.join(targets)}]\nbuiltins: [memory]\n")
    write_items(home)
    project.sync("--global")
    write_index(project)


@pytest.mark.parametrize("name", SEVEN)
def test_seven_together(project, harness, name):
    prepare(project, SEVEN)
    assert counts(harness, name) == ONCE


@pytest.mark.parametrize("name", [*SEVEN, "pi"])
def test_alone(project, harness, name):
    prepare(project, [name])
    assert counts(harness, name) == ONCE


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_the_default_pair(project, harness, name):
    prepare(project, ["claude", "codex"])
    assert counts(harness, name) == ONCE


@pytest.mark.parametrize("name", SEVEN)
def test_from_a_subfolder(project, home, harness, name):
    # Copilot's flag would trust only the subfolder, so the root is trusted as a person's earlier session leaves it.
    home.write(".copilot/config.json", json.dumps({"trustedFolders": [str(project.root)]}))
    harness = partial(harness, probe_flags=["--untrusted"]) if name == "copilot" else harness
    prepare(project, SEVEN)
    assert counts(harness, name, cwd="sub") == ONCE | dict.fromkeys(LOST_IN_A_SUBFOLDER.get(name, ()), 0)


@pytest.mark.parametrize("name", [*SEVEN, "pi", "hermes", "openclaw"])
def test_from_the_home(project, home, harness, name):
    prepare_home(project, home, [*SEVEN, "pi", "hermes", "openclaw"])
    if name == "openclaw":  # the probe makes the project its workspace
        (home / ".openclaw/workspace/AGENTS.md").rename(project / "AGENTS.md")
    assert counts(harness, name) == ONCE


@pytest.mark.parametrize(("name", "variable"), FOLDER_VARIABLES)
def test_from_a_moved_user_folder(project, home, harness, monkeypatch, name, variable):
    folder = str(home / "moved")
    monkeypatch.setenv(variable, folder)
    prepare_home(project, home, [name])
    assert counts(partial(harness, env={variable: folder}), name) == ONCE


@pytest.mark.parametrize("name", ["hermes", "openclaw"])
def test_a_project_with_its_hooks_and_servers_in_the_home(project, home, harness, name):
    prepare(project, [name])
    project.spec("rules/design-system.md", "A rule whose name would trip a scanner in a comment.\n")
    project.sync()
    home.spec("agnostic-ai.yaml", f"targets: [{name}]\nbuiltins: [memory]\n")
    write_items(home, only=["server", "hook"])
    project.sync("--global")
    assert counts(harness, name) == ONCE
