"""Sync among branches, worktrees, copies and other people's records."""

import json
import shutil

from support import Project

IGNORING = "gitignore: {enabled: true}"


def test_switching_branches_is_never_an_edit(project):
    project.manifest(more=IGNORING)
    project.write("AGENTS.md", "mine\n")
    project.spec("rules/a.md", "MAIN\n")
    project.git("init", "-q", "-b", "main")
    project.sync()
    project.commit()
    project.git("checkout", "-q", "-b", "topic")
    project.spec("rules/a.md", "TOPIC\n")
    project.spec("mcps/db.yaml", "command: TOPIC\n")
    project.sync()
    project.commit()
    for branch, other in (("main", "TOPIC"), ("topic", "MAIN")) * 2:
        project.git("checkout", "-q", branch)
        project.sync()
        assert not project.holding(other)
        assert project.git("status", "--short") == ""
    assert not project.has(".agnostic-ai/local/backups")


def test_clean_in_one_worktree_leaves_the_other(project, tmp_path):
    project.manifest(more="builtins: [memory]")
    project.spec("rules/a.md", "RULE\n")
    project.sync()
    project.commit()
    project.git("worktree", "add", "-q", str(tmp_path / "other"))
    other = Project(tmp_path / "other")
    for one in (project, other):
        one.spec("local/skills/mine.md", "PRIVATE\n")
        one.sync()
        assert one.git("status", "--short") == ""
    other.run("clean")
    assert other.outputs().keys() == {".git"}
    project.check()
    assert project.git("status", "--short") == ""


def test_a_worktree_with_copied_outputs_syncs_after_a_change(project, tmp_path):
    project.manifest(more=IGNORING)
    project.spec("rules/a.md", "ONE\n")
    project.spec("agents/b.md", "ONE\n")
    project.git("init", "-q")
    project.sync()
    project.commit()
    project.git("worktree", "add", "-q", str(tmp_path / "other"))
    other = Project(tmp_path / "other")
    for line in project.read(".worktreeinclude").splitlines()[1:-1]:
        other.write(line[1:], project.read(line[1:]))
    other.check()
    other.spec("rules/a.md", "TWO\n")
    (other / ".agnostic-ai/agents/b.md").unlink()
    other.sync()
    assert not other.holding("ONE")


def test_a_moved_project_still_gives_back(project, tmp_path):
    project.write(".gitignore", "no final newline")
    project.write(".claude/agents/a.md", "Mine.\n")
    project.manifest(more=IGNORING)
    project.spec("agents/a.md", "Ours.\n")
    before = project.tree()
    project.sync("--force")
    moved = Project(shutil.copytree(project.root, tmp_path / "moved"))
    moved.run("clean")
    assert moved.tree() == before


def test_a_ledger_from_a_checkout_gains_no_trust_by_a_sync(project, tmp_path):
    project.write("README.md", "mine\n")
    project.spec("skills/s/SKILL.md", "Skill.\n")
    project.spec("skills/s/copy.txt", "mine\n")
    project.sync()
    name = ".agnostic-ai/local/state/ledger.json"
    ledger = project.data(name)
    digests = next(record[2] for record in ledger["records"] if record[0].endswith("copy.txt"))
    ledger["records"].append(["README.md", "file", digests, [], ["other"], False])
    ledger["displaced"].append(["planted.txt", "file", "text", 0o644, False])
    project.write(name, json.dumps(ledger | {"place": "elsewhere"}))
    project.sync("--only", "claude")
    project.sync()
    project.run("clean")
    assert list(project.outputs()) == ["README.md"]


def test_the_users_hooks_keep_the_keys_that_they_need(project):
    project.manifest("cursor")
    hook = project.spec("hooks/h.yaml", "on: stop\ncommand: ours\n")
    project.sync()
    data = project.data(".cursor/hooks.json")
    data["hooks"]["stop"].append({"command": "mine"})
    project.write(".cursor/hooks.json", json.dumps(data))
    hook.unlink()
    project.sync()
    assert project.data(".cursor/hooks.json") == {"version": 1, "hooks": {"stop": [{"command": "mine"}]}}


def test_switching_the_ignore_block_on_and_off(project):
    project.spec("rules/a.md", "RULE\n")
    project.spec("mcps/db.yaml", "command: db\n")
    project.git("init", "-q")
    project.sync()
    plain = project.tree((".git/", ".agnostic-ai/local/"))
    project.manifest(more=IGNORING)
    project.sync()
    assert "/.mcp.json" in project.read(".gitignore")
    project.manifest()
    project.sync()
    assert project.tree((".git/", ".agnostic-ai/local/")) == plain
