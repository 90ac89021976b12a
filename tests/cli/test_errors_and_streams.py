"""How an error is reported, and what happens when it or a result cannot be printed."""

from unittest.mock import Mock

import pytest
from systems import needs_byte_names, needs_full_device


@pytest.mark.parametrize("redirection", [">&-", "2>&-", ">&- 2>&-"])
def test_sync_does_its_work_with_a_closed_stream(project, redirection):
    project.spec("AGNOSTIC_AI.md", "SHARED\n")
    result = project.shell(f"agnostic-ai sync {redirection}")
    assert result.status == 0 and "Traceback" not in result.text
    assert project.holding("SHARED")
    for _ in range(2):
        assert project.shell(f"agnostic-ai sync --check {redirection}").status == 0


@needs_full_device
@pytest.mark.parametrize("command", ["sync", "sync --check", "targets --json", "memory list", "--help"])
def test_a_full_stdout_is_an_error_that_names_it(project, command):
    project.sync()
    result = project.shell(f"agnostic-ai {command} >/dev/full")
    assert result.status == 2
    assert result.err.startswith("error: stdout: No space left") and result.err.count("\n") == 1


@needs_full_device
def test_a_full_stderr_leaves_the_exit_status_alone(project):
    assert project.shell("agnostic-ai memory show nothing 2>/dev/full").status == 2


def test_results_are_utf8_in_any_locale(project):
    project.run("memory", "add", "Größe 名前")
    assert "Größe 名前" in project.start("agnostic-ai memory list", PYTHONIOENCODING="ascii").out


@needs_byte_names
def test_names_and_arguments_are_utf8_in_any_locale(project):
    # These variables stand in for a locale such as de_DE.ISO-8859-1, which few machines have installed.
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    project.spec("rules/größe.md", "---\nglobs: [名前/**]\n---\nRULE_BODY\n")
    for command in ("sync", "memory add 'Größe 名前'"):
        result = project.start(f"agnostic-ai {command}", **locale)
        assert result.status == 0, result
    assert project.has(".claude/rules/größe.md")
    assert "Größe 名前" in project.run("memory", "list").out
    project.check()
    hook = project.start("agnostic-ai hook memory --target codex", **locale)
    assert "Größe 名前" in hook.out


def test_only_the_format_flag_asks_for_annotations(project):
    assert project.run("memory", "show", "github", status=2).out == ""
    project.write("agnostic-ai.yaml", "targets: [\n")
    for flags in (["--format", "github"], ["--format=github"]):
        assert project.check(*flags, status=2).out.startswith("::error file=agnostic-ai.yaml")


def test_an_error_in_json_names_the_whole_command(project):
    report = project.run("memory", "show", "nothing", "--json", status=2).json
    assert report.keys() == {"version", "command", "errors"}
    assert report["command"] == "memory show"
    assert project.run("memory", "show", "--", "--json", status=2).out == ""
    assert project.sync("--json", "--nonsense", status=2).json["writes"] == []


@pytest.mark.parametrize("command", ["sync --check", "memory list", "doctor", "init --global"])
def test_a_user_with_no_home_folder_is_told_what_to_set(project, monkeypatch, command):
    pwd = pytest.importorskip("pwd", reason="needs a POSIX user database")
    monkeypatch.delenv("HOME")
    monkeypatch.setattr(pwd, "getpwuid", Mock(side_effect=KeyError))
    assert "no home folder; set HOME" in project.run(*command.split(), status=2).err
