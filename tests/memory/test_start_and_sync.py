"""What sync sets up for the memory, and what a session is told at its start."""

import json
import shutil
from pathlib import Path

import pytest
from support import Project, only_hook

LOCAL = ".claude/settings.local.json"
KEY = "autoMemoryDirectory"


@pytest.fixture(autouse=True)
def enabled(project):
    project.manifest("claude, codex, opencode", "builtins: [memory]")


def told(project, target="codex"):
    file = {"codex": ".codex/hooks.json", "claude": ".claude/settings.json"}[target]
    command = only_hook(project.data(file))
    reply = project.shell(command, {})
    return reply.json["hookSpecificOutput"]["additionalContext"] if reply.out else ""


def test_a_session_is_told_what_its_harness_does_not_load(project):
    project.sync()
    assert told(project) == told(project, "claude") == ""
    project.run("memory", "add", "TEAM", "--name", "a", "--expires", "2020-01-01")
    project.run("memory", "add", "MINE", "--name", "b", "--personal")
    project.run("memory", "add", "ALL", "--name", "c", "--global")
    project.spec("local/inbox/idea.md", "An idea\n")
    marks = ["TEAM", "MINE", "ALL", "[EXPIRED 2020-01-01]", "1 memory proposal waiting"]
    assert [told(project).count(mark) for mark in marks] == [1, 1, 1, 1, 1]
    assert [told(project, "claude").count(mark) for mark in marks] == [0, 0, 1, 1, 1]
    project.check()
    project.write(LOCAL, json.dumps(project.data(LOCAL) | {"autoMemoryEnabled": False}))
    assert told(project, "claude").count("MINE") == 1


def test_a_long_index_loses_its_oldest_lines_and_not_in_silence(project):
    project.sync()
    for n in range(210):
        project.spec(f"memory/f{n}.md", f"Fact {n}\n")
    project.spec("memory/MEMORY.md", "".join(f"- [Fact {n}](f{n}.md): {'x' * 80}\n" for n in range(210)))
    project.run("memory", "add", "MINE", "--personal")
    text = told(project)
    assert len(text) <= 9_500
    assert all(part in text for part in ("[Fact 209]", "older lines are left out", "MINE"))
    assert "210 lines" in project.run("memory", "lint", status=1).out
    assert "oldest lines are cut" in project.run("memory", "health").out
    assert "over the budget" in project.run("memory", "add", "One more").err


def test_one_broken_index_does_not_take_the_others_with_it(project):
    project.sync()
    project.spec("memory/MEMORY.md", b"caf\xe9\n")
    project.spec("local/memory/MEMORY.md", "- [A](a.md): MI\U000e0041NE\n")
    assert "cannot be read" in told(project)
    assert "MINE" in told(project)


def test_two_branches_merge_without_conflict(project):
    project.sync()
    project.run("memory", "add", "From before")
    old = project.run("memory", "store", "dev", "old", "first", "--json").json["entry"]["id"]
    project.commit()
    for branch in ("left", "right"):
        project.git("switch", "-qc", branch, "main")
        project.run("memory", "add", f"The very same first words, {branch}")
        project.run("memory", "note", "dev", f"note {branch}")
        project.run("memory", "store", "dev", "new", f"shared line\n{branch}")
        project.run("memory", "store", "dev", "new", "on both")
        project.run("memory", "supersede", old, branch)
        project.commit()
    project.git("merge", "-q", "left", "-m", "merge")
    assert len(project.read(".agnostic-ai/memory/MEMORY.md").splitlines()) == 3
    kept = project.run("memory", "list", "--role", "dev", "--json").json
    texts = {"left", "right", "shared line\nleft", "shared line\nright", "on both"}
    assert sorted(entry["text"] for entry in kept["entries"]) == sorted(texts)
    assert len(kept["notes"]) == 2
    project.run("memory", "lint")
    project.check()


def test_the_merge_rules_are_committed_even_where_outputs_are_ignored(project):
    project.manifest(more="builtins: [memory]\ngitignore: {enabled: true}")
    project.write(".gitattributes", "*.png binary\n")
    project.sync()
    project.commit()
    clone = project.clone()
    assert clone.read(".gitattributes").startswith("*.png binary\n")
    assert "merge: union" in clone.git("check-attr", "merge", ".agnostic-ai/memory/entries/a/b.md")
    clone.check()


@pytest.mark.parametrize("own_ignore_file", [False, True])
def test_the_pointer_is_personal_and_never_drift(project, own_ignore_file):
    if own_ignore_file:
        project.write(".claude/.gitignore", "cache/\n")
        project.commit()
    project.sync()
    assert project.data(LOCAL)[KEY] == (project / ".agnostic-ai/local/memory").as_posix()
    project.commit()
    project.check()
    assert project.git("grep", "-l", "-e", KEY, "-e", "settings.local", check=False) == ""
    clone = project.clone()
    clone.check()
    clone.sync()
    assert clone.data(LOCAL)[KEY].startswith(clone.root.as_posix())
    assert clone.git("status", "--short") == ""


def test_the_pointer_follows_the_personal_store(project):
    project.commit()
    project.git("worktree", "add", "-q", "../linked")
    linked = Project(project.root.parent / "linked")
    linked.sync()
    assert linked.data(LOCAL)[KEY] == (project / ".agnostic-ai/local/memory").as_posix()
    linked.write("agnostic-ai.local.yaml", "memory: {personal: repo}\n")
    linked.sync()
    assert Path(linked.data(LOCAL)[KEY]) == Path(linked.run("memory", "path", "--personal").out.strip())
    linked.manifest()
    linked.sync()
    assert not linked.has(LOCAL)


@pytest.mark.parametrize("where", ["local", "local, later", "shared", "home"])
def test_the_users_own_choice_stands(project, home, where):
    if "later" in where:
        project.sync()
    file = LOCAL if "local" in where else ".claude/settings.json"
    folder = home if where == "home" else project
    folder.write(file, json.dumps({KEY: "/mine"}))
    project.sync()
    project.check()
    assert folder.data(file)[KEY] == "/mine"
    assert (KEY in project.data(LOCAL)) == (file == LOCAL)


@pytest.mark.parametrize("imports_first", [False, True])
def test_a_copied_checkout_points_claude_at_its_own_store(project, tmp_path, imports_first):
    project.sync()
    project.commit()
    copy = Project(shutil.copytree(project.root, tmp_path / "copy"))
    if imports_first:
        copy.write("web/AGENTS.md", "Use pnpm.\n")
        copy.run("import", "all")
    copy.sync()
    assert Path(copy.data(LOCAL)[KEY]) == (copy / ".agnostic-ai/local/memory").resolve()
