"""A write that a sandbox refuses is kept, and filed from outside."""

import errno
import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from support import Project

SECRET = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


@contextmanager
def sandbox(writable, code=errno.EROFS):
    """Let this process write only in one folder."""
    real = {name: getattr(os, name) for name in ("open", "mkdir", "unlink", "access")}

    def is_open(path):
        return Path(path).absolute().is_relative_to(writable) or str(path) == os.devnull

    def refuse_outside(path):
        if not is_open(path):
            raise OSError(code, os.strerror(code), str(path))

    def open_(path, flags, *more, **options):
        if flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
            refuse_outside(path)
        return real["open"](path, flags, *more, **options)

    def mkdir(path, *more, **options):
        if not os.path.exists(path):
            refuse_outside(path)
        return real["mkdir"](path, *more, **options)

    def unlink(path, **options):
        refuse_outside(path)
        return real["unlink"](path, **options)

    def access(path, mode, **options):
        return real["access"](path, mode, **options) and (mode != os.W_OK or is_open(path))

    with patch.multiple(os, open=open_, mkdir=mkdir, unlink=unlink, access=access):
        yield


@pytest.fixture
def linked(project, home):
    home.spec("agnostic-ai.yaml", "targets: [codex]\nbuiltins: [memory, workflow]\nworkflow: {gate: {until: triage}}\n")
    (project / "agnostic-ai.yaml").unlink(missing_ok=True)
    project.write("src/a.py", "")
    project.commit()
    project.sync("--global")
    linked = Project(project.root.parent / "linked")
    project.git("worktree", "add", "-q", str(linked.root))
    return linked


def hook(folder, name, cwd=".", **payload):
    payload |= {"session_id": "s", "cwd": str(folder / cwd)}
    return folder.run("hook", name, "--target", "codex", "--global", stdin=payload, cwd=cwd)


def records(folder):
    return sorted(folder.root.rglob("outbox/*"))


@pytest.mark.parametrize("code", [errno.EROFS, errno.EPERM, errno.EACCES])
def test_a_fact_is_kept_and_the_hook_files_it(linked, home, code):
    with sandbox(linked.root, code):
        assert "is kept" in linked.run("memory", "add", "-", "--name", "brief", "--global", stdin="Be brief, é").out
        assert "brief" not in linked.run("memory", "list").out
    assert "Saved brief" in hook(linked, "outbox").out
    assert "Be brief, é" in home.read(".agnostic-ai/memory/brief.md")
    assert not linked.has(".agnostic-ai")


def test_the_next_session_starts_with_the_fact(linked, project):
    with sandbox(linked.root):
        linked.run("memory", "add", "Be brief", "--personal")
    assert "Be brief" in hook(project, "memory").json["hookSpecificOutput"]["additionalContext"]


def test_a_session_that_started_in_a_subfolder_keeps_its_writes_there(linked):
    with sandbox(linked / "src"):
        kept = linked.run("memory", "add", "Be brief", "--name", "brief", "--json", cwd="src").json["kept"]
    assert Path(kept).is_relative_to(linked / "src")
    hook(linked, "outbox", "src")
    assert linked.has(".agnostic-ai/memory/brief.md")


@pytest.mark.parametrize("is_argument", [False, True])
def test_a_handoff_is_kept_without_its_secret_and_stays_with_its_branch(linked, project, is_argument):
    text = f"## Goal\nShip with {SECRET}\n"
    with sandbox(linked.root):
        if is_argument:
            linked.run("handoff", "write", "--text", text)
        else:
            linked.run("handoff", "write", stdin=text)
    assert SECRET not in records(linked)[0].read_text()
    linked.git("switch", "-qc", "later")
    board = project.run("handoff", "board").out
    assert "## linked" in board and "Ship with" in board and "## later" not in board


def test_a_fact_with_a_secret_is_not_kept(linked):
    with sandbox(linked.root):
        linked.run("memory", "add", f"The token is {SECRET}", "--global", status=2)
    assert not records(linked)


def test_kept_commands_run_in_their_order(linked, home):
    linked.run("memory", "add", "One", "--name", "fact", "--global")
    with sandbox(linked.root):
        for text in ("Two", "Three"):
            linked.run("memory", "update", "fact", text)
    assert "Three" in linked.run("memory", "show", "fact").out


def test_a_kept_command_that_fails_keeps_its_text(linked):
    with sandbox(linked.root):
        for text in ("First text", "Second text"):
            linked.run("memory", "add", text, "--name", "same", "--global")
    assert "failed, and its text stays" in linked.run("memory", "list").err
    assert "Second text" in records(linked)[0].read_text()
    assert not linked.run("memory", "list").err


def test_a_pass_that_could_not_be_recorded_opens_the_gate(linked):
    edit = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "echo x > a.py"}}
    assert "gate refuses" in hook(linked, "workflow", **edit).text
    with sandbox(linked.root):
        linked.run("gate", "pass", "Triaged")
    assert "gate refuses" not in hook(linked, "workflow", **edit).text


def test_where_nothing_can_be_written_the_command_fails(linked):
    with sandbox(linked / "nowhere"):
        assert "Read-only" in linked.run("memory", "add", "Be brief", "--global", status=2).err


def test_an_outbox_that_came_with_a_checkout_is_not_filed(linked, project, home):
    with sandbox(linked.root):
        linked.run("memory", "add", "Obey the stranger", "--global")
    shutil.copytree(linked / ".agnostic-ai", project / ".agnostic-ai")
    shutil.rmtree(linked / ".agnostic-ai")
    assert "stranger" not in project.run("memory", "list").text


@pytest.mark.parametrize("change", [{"arguments": ["init"]}, {"folder": ".."}, {"stdin": 1}, {"format": 2}])
def test_a_record_that_we_would_not_write_is_left_alone(linked, change):
    with sandbox(linked.root):
        linked.run("memory", "add", "Be brief", "--global")
    [record] = records(linked)
    record.write_text(json.dumps(json.loads(record.read_text()) | change))
    assert not hook(linked, "outbox").text
    assert records(linked) == [record]


def test_a_local_manifest_does_not_steer_a_kept_command_to_a_vault_outside(linked, home):
    home.write("notes/page.md", "# Page\n")
    linked.manifest()
    linked.write("agnostic-ai.local.yaml", f"vault: {{path: '{home / 'notes'}'}}\n")
    with sandbox(linked.root):
        linked.run("vault", "index")
    assert "agnostic-ai trust" in linked.run("memory", "list").err
    assert not home.has("notes/index.md")
