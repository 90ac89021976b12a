"""Real processes, pipes and open files, which Windows treats differently. These run on every system."""

import json
import shutil
import subprocess
import sys
import threading
import time

import pytest
from support import BIN
from systems import needs_windows

from agnostic_ai.base.files import locked, write_atomic

TEXT = "Café deploys → 日本語 🚀"


def piped(folder, *arguments, stdin=""):
    """The bytes that the installed command writes into a pipe."""
    command = [BIN / "agnostic-ai", *arguments]
    return subprocess.run(command, cwd=folder.root, input=stdin.encode(), stdout=subprocess.PIPE, check=True).stdout


def test_text_passes_through_arguments_and_pipes_as_utf8(project):
    piped(project, "memory", "add", TEXT)
    assert [fact["text"] for fact in json.loads(piped(project, "memory", "list", "--json"))["facts"]] == [TEXT]
    assert TEXT.encode() in piped(project, "memory", "search", "deploys")
    piped(project, "handoff", "write", "--tool", "codex", stdin=f"## Goal\n{TEXT}\n")
    assert TEXT.encode() in piped(project, "handoff", "resume")


def test_edited_paths_are_lines_that_a_posix_tool_can_read(project):
    payload = {"tool_name": "Edit", "tool_input": {"file_path": str(project / "src/café.py")}}
    assert piped(project, "hook", "paths", stdin=json.dumps(payload, ensure_ascii=False)) == "src/café.py\n".encode()


def test_a_write_outlasts_a_reader(project):
    path = project.write("index.md", "old")
    reader = threading.Timer(0.2, path.open("rb").close)
    reader.start()
    write_atomic(path, b"new")
    reader.join()
    assert project.read("index.md") == "new"


@needs_windows
def test_a_file_that_another_process_keeps_open_is_named_and_a_rerun_writes_it(project):
    project.spec("rules/a.md", "FIRST\n")
    project.sync()
    project.spec("rules/a.md", "SECOND\n")
    with (project / "AGENTS.md").open("rb"):
        result = project.start("agnostic-ai sync")
    assert result.status == 2 and "AGENTS.md" in result.err and "Traceback" not in result.err
    assert "FIRST" in project.read("AGENTS.md")
    project.sync()
    assert "SECOND" in project.read("AGENTS.md")


def test_a_process_waits_for_the_lock_and_then_gets_it(project):
    script = """\
        from pathlib import Path
        from agnostic_ai.base.files import locked
        print("waiting", flush=True)
        with locked(Path.cwd()):
            print(Path("state").read_text())
        """
    project.write("state", "held")
    with locked(project.root):
        command = [sys.executable, project.write("wait.py", script)]
        process = subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True)
        assert process.stdout.readline() == "waiting\n"
        time.sleep(0.3)
        project.write("state", "free")
    assert process.communicate()[0] == "free\n"


@needs_windows
@pytest.mark.parametrize("start", ["", "/"])
def test_cursors_root_is_found_from_its_user_folder(project, home, start):
    project.manifest("cursor")
    project.run("memory", "add", "The port is 8123")
    home.spec("agnostic-ai.yaml", "targets: [cursor]\nbuiltins: [memory]\n")
    project.sync("--global")
    root = project.root.as_posix()
    payload = {"workspace_roots": [start + root[0].lower() + root[1:]]}
    result = project.run("hook", "memory", "--target", "cursor", "--global", stdin=payload, cwd=home / ".cursor")
    assert "8123" in result.out


@needs_windows
def test_a_program_named_git_in_the_checkout_is_not_started(project):
    """Windows looks in the current folder before the PATH."""
    project.commit()
    shutil.copy(BIN / "pytest.exe", project / "git.exe")
    project.sync()
    project.check()
