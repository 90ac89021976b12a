"""Doctor runs the builtin hooks' commands with the PATH of a desktop app."""

import os
from unittest.mock import patch

import pytest
from support import BIN, Folder
from systems import needs_sh

from agnostic_ai import registry

pytestmark = needs_sh  # The stand-ins for the program are shell scripts.


@pytest.fixture
def guarded(project):
    project.manifest("claude, cursor", "builtins: [guards, memory, handoff-hook, archive]")
    project.sync()
    return project


def path_findings(project):
    return [one for one in project.run("doctor", "--json", status=None).json["findings"] if one["check"] == "path"]


def test_a_program_that_only_the_terminal_finds_is_reported_and_the_remedy_works(guarded):
    [finding] = path_findings(guarded)
    assert (finding["level"], finding["targets"]) == ("warning", ["claude", "cursor"])
    assert "not started from this terminal" in finding["message"]
    assert "`guard`" in finding["message"]
    assert guarded.shell(finding["remedy"].split("`")[1]).status == 0
    assert path_findings(guarded) == []


def test_it_is_only_a_note_for_harnesses_of_the_terminal(project):
    project.manifest("codex", "builtins: [guards]")
    project.sync()
    assert [finding["level"] for finding in path_findings(project)] == ["note"]


def test_it_is_only_a_note_in_ci(guarded, monkeypatch):
    monkeypatch.setenv("CI", "true")
    assert [finding["level"] for finding in path_findings(guarded)] == ["note"]


def test_a_broken_install_is_an_error_with_its_cause(guarded, home):
    home.write(".local/bin/agnostic-ai", "#!/bin/sh\necho 'No module named agnostic_ai' >&2; exit 1\n", 0o755)
    with patch.dict(os.environ, PATH=os.defpath):
        [finding] = path_findings(guarded)
    assert finding["level"] == "error"
    assert "No module named agnostic_ai" in finding["message"]


def test_every_harness_answers_and_nothing_changes(project, home, scratch):
    project.manifest(", ".join(registry.all_names()), "builtins: [guards, handoff-hook]")
    project.sync()
    home.write(
        ".local/bin/agnostic-ai", f'#!/bin/sh\necho "$2 $4" >> "{scratch}/log"\nexec "{BIN}/agnostic-ai" "$@"\n', 0o755
    )
    before = project.tree(), home.tree(), Folder(scratch).tree()
    assert path_findings(project) == []
    called = (scratch / "log").read_text().splitlines()
    (scratch / "log").unlink()
    assert {"guard cline", "guard opencode", "guard kiro", "guard vibe", "brief claude"} <= set(called)
    assert (project.tree(), home.tree(), Folder(scratch).tree()) == before


def test_no_command_of_the_checkout_is_run(guarded, home):
    marker = guarded / "ran"
    call = "agnostic-ai hook guard --target claude"
    guarded.spec("hooks/mine.yaml", f"on: before-tool\ncommand: command -v agnostic-ai; touch '{marker}'; {call}\n")
    guarded.spec("hooks/flags.yaml", f"on: stop\ncommand: agnostic-ai hook guard --x; touch '{marker}'\n")
    guarded.sync()
    settings = guarded.read(".claude/settings.json")
    guarded.write(".claude/settings.json", settings.replace("export PATH", f"touch '{marker}'; export PATH"))
    guarded.write("agnostic-ai", f"#!/bin/sh\ntouch '{marker}'\n", 0o755)
    assert path_findings(guarded)
    assert not marker.exists()
