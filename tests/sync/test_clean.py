"""`clean` leaves no trace, and `restore` brings backups back."""

import json
import os
import shutil

import pytest
from support import EIGHT, Project, hook_commands


def everything(folder):
    """Files with their modes, folders, and git's private ignore list."""
    folders = {path.relative_to(folder.root).as_posix() for path in folder.root.rglob("*") if path.is_dir()}
    exclude = folder.read(".git/info/exclude") if folder.has(".git/info/exclude") else None
    return folder.tree(), {name for name in folders if not name.startswith(".git/")}, exclude


@pytest.fixture
def lived_in(project):
    project.manifest(EIGHT, "builtins: [handoff, memory]")
    project.write("CLAUDE.md", b"mine\r\nno final newline")
    project.write("AGENTS.md", "")
    project.write(".gitignore", "node_modules")
    project.write(".mcp.json", '{\n    "mcpServers": {}\n}')
    project.write(".codex/config.toml", "# mine\nmodel  = 'x'\n", 0o600)
    project.write(".claude/settings.json", '{"permissions": {"allow": ["Read"], "deny": []}}')
    (project / ".cursor/rules").mkdir(parents=True)
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    project.spec("rules/a.md", "RULE\n")
    project.spec("rules/b.md", "---\nscope: pkg/deep\n---\nSCOPED\n")
    project.spec("skills/s/SKILL.md", "Skill.\n")
    project.spec("skills/s/run.sh", "#!/bin/sh\n", 0o755)
    project.spec("mcps/db.yaml", "command: db\n")
    project.spec("hooks/h.yaml", "on: stop\ncommand: ours\n")
    project.spec("settings/s.yaml", "permissions: {allow: [read], deny: ['shell(rm:*)']}\n")
    project.spec("memory/MEMORY.md", "- [Fact](fact.md): kept\n")
    return project


@pytest.mark.parametrize("ignoring", ["false", "true"])
@pytest.mark.parametrize("in_git", [False, True])
def test_sync_change_sync_clean_leaves_the_tree_as_it_was(lived_in, ignoring, in_git):
    lived_in.manifest(EIGHT, f"builtins: [handoff, memory]\ngitignore: {{enabled: {ignoring}}}")
    if in_git:
        lived_in.commit()
    lived_in.spec("local/rules/mine.md", "PERSONAL\n")
    before = everything(lived_in)
    lived_in.sync()
    lived_in.spec("rules/a.md", "CHANGED\n")
    lived_in.sync()
    lived_in.spec("rules/a.md", "RULE\n")

    lived_in.run("clean")

    assert everything(lived_in) == before
    assert "Nothing to clean" in lived_in.run("clean").out
    assert everything(lived_in) == before


def test_a_manifest_alone_is_left_alone(project):
    project.manifest(more="builtins: [handoff]")
    project.sync()
    project.run("clean")
    assert [path.name for path in project.root.iterdir()] == ["agnostic-ai.yaml"]


def test_a_dry_run_lists_and_changes_nothing(lived_in):
    lived_in.sync()
    before = everything(lived_in)
    assert "would delete .claude/rules/a.md" in (out := lived_in.run("clean", "--dry-run").out)
    assert "would revert .mcp.json" in out
    actions = {row["path"]: row["action"] for row in lived_in.run("clean", "--dry-run", "--json").json["writes"]}
    assert actions[".agnostic-ai/sync.lock"] == "delete"
    assert everything(lived_in) == before


def test_later_changes_by_hand_stay(lived_in):
    lived_in.sync()
    lived_in.write("AGENTS.md", "Above.\n\n" + lived_in.read("AGENTS.md"))
    settings = lived_in.data(".claude/settings.json")
    settings["hooks"]["Stop"][0]["hooks"].append({"type": "command", "command": "mine"})
    lived_in.write(".claude/settings.json", json.dumps(settings))
    lived_in.write(".claude/skills/s/SKILL.md", lived_in.read(".claude/skills/s/SKILL.md") + "My line.\n")
    lived_in.spec("local/memory/fact.md", "personal\n")

    assert "kept .claude/skills/s/SKILL.md (changed by hand)" in lived_in.run("clean").out

    assert lived_in.read("AGENTS.md") == "Above.\n"
    assert hook_commands(lived_in.data(".claude/settings.json")) == ["mine"]
    assert lived_in.data(".claude/settings.json")["permissions"]["allow"] == ["Read"]
    assert lived_in.holding("My line.")
    assert lived_in.read(".agnostic-ai/local/.gitignore") == "*\n"

    lived_in.run("clean", "--force")
    assert not lived_in.holding("My line.")
    lived_in.run("restore", "latest")
    assert lived_in.holding("My line.")


@pytest.mark.parametrize("then", ["nothing", "change", "remove"])
def test_adopted_content_comes_back_whatever_the_source_does_later(project, then):
    project.write(".mcp.json", '{"mcpServers":{"db":{"command":"db"},"z":{}}}')
    project.write(".claude/skills/s/run.sh", "echo\n", 0o755)
    project.write("AGENTS.md", "TEXT\n")
    specs = [project.spec("mcps/db.yaml", "command: db\n"), project.spec("skills/s/run.sh", "echo\n", 0o755)]
    specs.append(project.spec("AGNOSTIC_AI.md", "TEXT\n"))
    project.spec("skills/s/SKILL.md", "Skill.\n")
    before = project.outputs()
    project.sync()
    assert project.read("AGENTS.md").count("TEXT") == 1
    for spec in specs:
        if then == "change":
            spec.write_text("command: other\n")
        elif then == "remove":
            spec.unlink()
    project.sync()

    project.run("clean")

    assert project.outputs() == before
    assert not project.has(".agnostic-ai/local")


def test_what_force_replaced_comes_back(project):
    project.spec("agents/a.md", "Ours.\n")
    project.spec("mcps/db.yaml", "command: db\n")
    project.write(".claude/agents/a.md", "Mine.\n")
    project.write(".mcp.json", '{"mcpServers": {"db": {"command": "mine"}}}')
    before = everything(project)
    project.sync("--force")
    project.run("clean")
    assert everything(project) == before


def test_in_a_fresh_clone_the_users_part_stays(lived_in):
    lived_in.commit()
    first = lived_in.outputs()
    lived_in.sync()
    lived_in.commit()
    clone = lived_in.clone()

    clone.run("clean")

    assert clone.outputs().keys() <= first.keys()
    assert clone.data(".claude/settings.json") == {"permissions": {"allow": ["Read"]}}
    assert clone.read(".codex/config.toml") == "# mine\nmodel  = 'x'\n"
    assert not clone.has(".agnostic-ai/sync.lock")
    assert not clone.has(".agnostic-ai/local")


def test_ignored_outputs_go_even_if_the_ledger_is_lost(project):
    project.manifest(more="builtins: [handoff]\ngrants: false\ngitignore: {enabled: true}")
    project.spec("mcps/db.yaml", "command: db\n")
    project.commit()
    before = everything(project)
    project.sync()
    shutil.rmtree(project / ".agnostic-ai/local")
    project.run("clean")
    assert everything(project) == before


def test_a_broken_source_does_not_stop_clean(project):
    project.spec("rules/a.md", "RULE\n")
    project.sync()
    project.spec("mcps/bad.yaml", "command: [\n")
    assert "mcps/bad.yaml" in project.run("clean").err
    assert project.outputs() == {}


def test_a_broken_shared_file_stops_clean_before_any_change(lived_in):
    lived_in.sync()
    lived_in.write(".mcp.json", "{")
    before = everything(lived_in)
    assert ".mcp.json" in lived_in.run("clean", status=2).err
    assert everything(lived_in) == before


def test_a_lock_line_alone_removes_nothing(project):
    project.write("README.md", "mine\n")
    project.commit()
    project.spec("sync.lock", "README.md\tfile\n")
    project.run("clean", "--force")
    assert project.read("README.md") == "mine\n"


def test_a_link_stays_a_link(project):
    project.write("CLAUDE.md", "mine\n")
    (project / "AGENTS.md").symlink_to("CLAUDE.md")
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    project.sync()
    project.run("clean")
    assert (project / "AGENTS.md").is_symlink()
    assert project.read("AGENTS.md") == "mine\n"


def test_global(project, home):
    home.spec("agnostic-ai.yaml", f"targets: [{EIGHT}]\nbuiltins: [memory]\n")
    home.spec("rules/a.md", "RULE\n")
    home.spec("mcps/db.yaml", "command: db\n")
    home.spec("agents/a.md", "Ours.\n")
    home.write(".claude/agents/a.md", "Mine.\n")
    home.write(".claude.json", '{"projects": {}}', 0o600)
    before = everything(home)
    project.sync("--global", "--force")
    assert project.run("restore", "--global", "--json").json["backups"][0]["files"] == ["~/.claude/agents/a.md"]
    assert "would restore ~/.claude/agents/a.md" in project.run("restore", "--global", "latest", "--dry-run").out
    project.run("clean", "--global")
    assert everything(home) == before


def test_restore_lists_picks_and_saves_what_it_replaces(project):
    assert "No backups" in project.run("restore").out
    project.spec("rules/a.md", "RULE\n")
    project.sync()
    generated, path = project.read(".claude/rules/a.md"), ".claude/rules/a.md"
    for text in ("first\n", "second\n"):
        project.write(path, text)
        project.sync("--force")
    newer, older = project.run("restore", "--json").json["backups"]
    assert newer["files"] == older["files"] == [path]
    assert "+second" in project.run("restore", path, "--diff").out
    assert project.read(path) == generated

    project.run("restore", "rules", cwd=".claude")
    assert project.read(path) == "second\n"
    project.run("restore", "latest")
    assert project.read(path) == generated
    project.run("restore", older["name"], path)
    assert project.read(path) == "first\n"
    assert f"did you mean `{path}`" in project.run("restore", ".claude/rule/a.md", status=2).err


def test_restore_stays_inside_the_project(project, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (project / "link").symlink_to(outside)
    project.spec("local/backups/one/link/x", "x")
    project.spec("local/backups/two/.git/config", "x")
    for name in ("one", "two"):
        project.run("restore", name, status=2)
    assert not list(outside.iterdir())
    assert not project.has(".git")


def test_what_import_took_comes_back(project):
    project.write("CLAUDE.md", b"Mine.\r\nNo final newline")
    project.write(".claude/agents/a.md", "---\ndescription: Mine\n---\nLook.\n")
    project.write(".mcp.json", '{"mcpServers":{"db":{"command":"db"}}}')
    before = project.outputs()
    project.run("import", "claude")
    project.sync()
    project.spec("AGNOSTIC_AI.md", "Changed.\n")
    project.sync()
    project.run("clean")
    assert project.outputs() == before
    assert not project.has(".agnostic-ai/local")


def test_a_clean_that_was_cut_short_is_finished_by_the_next(lived_in, monkeypatch):
    lived_in.write(".claude/rules/a.md", "Mine.\n")
    before = lived_in.outputs()
    real = os.replace

    def interrupted(source, destination):
        real(source, destination)
        raise KeyboardInterrupt

    lived_in.sync("--force")
    with monkeypatch.context() as patched:
        patched.setattr(os, "replace", interrupted)
        statuses = [lived_in.run("clean", status=None).status for _ in range(8)]
    assert (statuses[0], statuses[-1]) == (130, 0)
    assert lived_in.outputs() == before
    assert not lived_in.has(".agnostic-ai/local")


def test_global_files_that_a_dotfile_manager_links(project, home):
    home.spec("agnostic-ai.yaml", "targets: [claude]\n")
    home.spec("rules/a.md", "RULE\n")
    home.spec("agents/a.md", "Ours.\n")
    home.write("dotfiles/claude/CLAUDE.md", "mine")
    (home / ".claude").symlink_to("dotfiles/claude")
    before = everything(home)
    project.sync("--global")
    home.write(".claude/agents/a.md", "Edited.\n")
    project.sync("--global", "--force")
    project.run("restore", "--global", "~/.claude/agents/a.md")
    assert home.read(".claude/agents/a.md") == "Edited.\n"
    project.run("clean", "--global", "--force")
    shutil.rmtree(home / ".agnostic-ai/local")
    assert everything(home) == before


def test_a_file_comes_back_where_sync_made_a_folder(project):
    project.manifest("cline")
    project.write(".clinerules", "Old rules.\n")
    project.spec("commands/ship.md", "Ship it.\n")
    before = project.outputs()
    project.run("import", "cline")
    project.sync()
    assert (project / ".clinerules").is_dir()
    project.run("clean")
    assert project.outputs() == before


def test_first_content_that_cannot_come_back_keeps_its_backup(project):
    project.manifest("cline")
    project.write(".clinerules", "Old rules.\n")
    project.run("import", "cline")
    project.sync()
    project.write(".clinerules/mine.md", "Later.\n")
    assert ".clinerules: changed since sync replaced it" in project.run("clean").err
    assert [path.read_text() for path in (project / ".agnostic-ai/local/backups").rglob(".clinerules")] == [
        "Old rules.\n"
    ]


def test_an_imported_file_that_sync_never_changed_is_not_listed(project):
    project.write(".claude/skills/s/SKILL.md", "---\ndescription: S\n---\nSkill.\n")
    project.write(".claude/skills/s/notes.txt", "As it was.\n")
    project.run("import", "claude")
    project.sync()
    assert "reverted .claude/skills/s/notes.txt" not in project.run("clean").out


@pytest.mark.parametrize("is_first", [True, False])
def test_a_version_key_stays_only_for_hooks_that_were_added_beside_it(project, is_first):
    project.manifest("cursor")
    project.spec("hooks/h.yaml", "on: stop\ncommand: ours\n")
    mine = {"afterFileEdit": [{"command": "mine"}]}
    if is_first:
        project.write(".cursor/hooks.json", json.dumps({"hooks": mine}))
    project.sync()
    data = project.data(".cursor/hooks.json")
    project.write(".cursor/hooks.json", json.dumps(data | {"hooks": data["hooks"] | mine}))
    project.run("clean")
    assert project.data(".cursor/hooks.json") == {"hooks": mine} | ({} if is_first else {"version": 1})


@pytest.mark.parametrize("command", ["sync", "clean"])
def test_the_private_block_of_a_removed_worktree_goes(project, command):
    project.manifest("claude")
    project.commit()
    for name in ("gone", "alive"):
        project.git("worktree", "add", "-q", f"../{name}")
        worktree = Project(project.root.parent / name)
        worktree.spec(f"local/skills/{name}/SKILL.md", "---\ndescription: Mine\n---\nMine.\n")
        worktree.sync()
    project.git("worktree", "remove", "--force", "../gone")
    project.spec("rules/new.md", "New.\n")
    assert "skills/gone" in project.read(".git/info/exclude")
    project.run(command)
    exclude = project.read(".git/info/exclude")
    assert "skills/gone" not in exclude
    assert "skills/alive" in exclude
