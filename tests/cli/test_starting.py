"""`init` and `new`, as a new user meets them."""

import os
import subprocess
import sys

import pytest
from support import Project
from systems import NO_TERMINAL, WINDOWS

from agnostic_ai.model.kinds import KINDS
from agnostic_ai.source.manifest import builtin_names


@pytest.fixture
def fresh(tmp_path):
    project = Project(tmp_path / "fresh")
    project.write("CLAUDE.md", "Run the tests.\n")
    project.commit()
    return project


def init_in_terminal(project, typed):
    if WINDOWS:
        pytest.skip(NO_TERMINAL)
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "agnostic_ai", "init"]
    with subprocess.Popen(command, cwd=project.root, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.write(ours, typed.encode())
        shown = b""
        while b"agnostic-ai sync" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0
    return shown.decode()


def test_init_says_what_it_found_even_when_targets_are_named(fresh):
    out = fresh.run("init", "-t", "codex").out
    assert "Found Claude Code: CLAUDE.md" in out
    assert "agnostic-ai import all" in out


def test_init_asks_nothing_without_a_terminal(fresh):
    assert "?" not in fresh.run("init", stdin="codex\n").out
    assert fresh.data("agnostic-ai.yaml")["targets"] == ["claude"]


def test_init_in_a_terminal_takes_choices_and_asks_again_after_a_slip(fresh):
    shown = init_in_terminal(fresh, "+codx\n+codex\n+guards -handoff-hook\n")
    assert "did you mean `codex`" in shown
    assert all(name in shown for name in builtin_names())
    manifest = fresh.data("agnostic-ai.yaml")
    assert (manifest["targets"], manifest["builtins"]) == (["claude", "codex"], ["handoff", "memory", "guards"])


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.folder)
def test_a_new_spec_passes_lint_and_syncs(project, kind):
    path = project.run("new", kind.schema, "my-thing", "--json").json["path"]
    assert path.startswith(f".agnostic-ai/{kind.folder}/my-thing")
    project.write(path, project.read(path).replace("disabled: true\n", ""))
    project.run("lint")
    project.sync()
    assert "my-thing" in project.run("list").out


def test_new_replaces_nothing(project):
    project.spec("skills/deploy.md", "---\ndescription: Mine\n---\nText\n")
    before = project.tree()
    assert "exists already" in project.run("new", "skill", "deploy", status=2).err
    assert "lower-case" in project.run("new", "rule", "../Up", status=2).err
    assert "did you mean `skill`" in project.run("new", "skil", "x", status=2).err
    assert project.tree() == before


def test_a_new_local_spec_is_ignored_by_git(project):
    project.commit()
    project.run("new", "rule", "mine", "--local")
    assert project.has(".agnostic-ai/local/rules/mine.md")
    assert project.git("status", "--porcelain") == ""


def test_new_follows_a_moved_source_folder(project):
    project.write("docs/rules/old.md", "Old.\n")
    project.manifest(more="sources: {rules: docs/rules}\n")
    project.run("new", "rule", "style")
    assert project.has("docs/rules/style.md")
