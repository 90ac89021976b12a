"""The ignore block, and the local layer, which git must never see."""

from support import EIGHT, hook_commands

IGNORING = "gitignore: {enabled: true}"


def test_the_block_spares_tracked_files_and_the_users_content(project):
    project.manifest(more=IGNORING)
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    project.spec("rules/a.md", "RULE\n")
    project.write(".gitignore", "node_modules\n")
    project.write("CLAUDE.md", "mine\n")
    project.git("init", "-q")
    project.sync()
    project.commit()
    assert project.read(".gitignore").startswith("node_modules\n")
    assert project.git("status", "--ignored", "--short").split() == [
        *("!!", ".agnostic-ai/local/", "!!", ".claude/", "!!", "AGENTS.md")
    ]
    project.check()

    clone = project.clone()
    assert "Skipped 2 ignored files" in clone.check().out
    clone.sync()
    assert clone.git("status", "--short") == ""
    (clone / "AGENTS.md").unlink()
    assert clone.drift() == {"AGENTS.md": "missing"}


def test_personal_specs_arrive_and_change_nothing_tracked(project):
    project.manifest(EIGHT, "builtins: [memory]")
    project.spec("rules/a.md", "TEAM\n")
    project.spec("hooks/team.yaml", "on: stop\ncommand: team\n")
    project.sync()
    project.commit()
    project.spec("local/AGNOSTIC_AI.md", "PRIVATE-TEXT\n")
    project.spec("local/rules/a.md", "::parent\nPRIVATE-OVERRIDE\n")
    project.spec("local/skills/mine/SKILL.md", "PRIVATE-SKILL\n")
    project.spec("local/hooks/mine.yaml", "on: stop\ncommand: PRIVATE-HOOK\n")
    project.write("agnostic-ai.local.yaml", "on-unsupported: warn\n")

    result = project.sync("-v")

    assert project.git("status", "--short") == ""
    assert "local/rules/a.md: your personal change is not written" in result.err
    assert ".claude/rules/personal-instructions.md" in project.holding("PRIVATE-TEXT")
    assert len(project.holding("PRIVATE-SKILL")) == 2
    assert project.holding("PRIVATE-HOOK") == [
        *(".claude/settings.local.json", ".github/hooks/agnostic-ai.local.json", ".qoder/settings.local.json")
    ]
    start = hook_commands(project.data(".codex/hooks.json")["hooks"]["SessionStart"])
    assert "".join(project.shell(command).out for command in start).count("PRIVATE-TEXT") == 1
    project.check()
    project.clone().check()


def test_a_local_manifest_that_changes_nothing_yet_is_kept_out_of_git(project):
    project.sync()
    project.commit()
    project.write("agnostic-ai.local.yaml", "# My own settings go here.\n")
    project.sync()
    assert project.git("status", "--short") == ""
    project.check()


def test_an_override_applies_to_ignored_outputs(project):
    project.manifest(more=IGNORING)
    project.spec("agents/a.md", "---\ndescription: Shared\nmodel: opus\ncolor: red\n---\nTEAM\n")
    project.spec("rules/off.md", "SWITCHED-OFF\n")
    project.sync()
    project.commit()
    project.spec("local/agents/a.md", "---\nmodel: haiku\ncolor: null\n---\n::parent\nMINE\n")
    project.spec("local/rules/off.md", "---\ndisabled: true\n---\n")
    project.sync()
    assert project.frontmatter(".claude/agents/a.md") == {"name": "a", "description": "Shared", "model": "haiku"}
    assert project.read(".claude/agents/a.md").endswith("TEAM\nMINE\n")
    assert not project.holding("SWITCHED-OFF")
    assert project.git("status", "--short") == ""


def test_a_personal_target_adds_untracked_files_only(project):
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    project.spec("agents/a.md", "Agent.\n")
    project.sync()
    project.commit()
    local = project.write("agnostic-ai.local.yaml", "targets: [claude, codex, gemini, copilot]\n")
    project.sync()
    assert project.has("GEMINI.md")
    assert project.has(".github/agents/a.agent.md")
    assert project.git("status", "--short") == ""

    local.unlink()
    project.sync()
    assert not project.has("GEMINI.md")
    assert "agnostic-ai" not in project.read(".git/info/exclude")


def test_personal_content_leaves_a_file_that_the_team_starts_to_use(project):
    project.spec("local/hooks/mine.yaml", "on: stop\ncommand: PRIVATE\n")
    project.git("init", "-q")
    project.sync()
    assert ".codex/hooks.json" in project.holding("PRIVATE")
    project.spec("hooks/team.yaml", "on: stop\ncommand: team\n")
    project.sync()
    project.commit()
    assert project.git("grep", "-l", "PRIVATE", check=False) == ""
    project.check()


def test_a_folder_with_no_repository_is_warned_of_each_new_personal_file(project):
    project.write("agnostic-ai.local.yaml", "grants: false\n")
    assert "nothing keeps your personal agnostic-ai.local.yaml out of a commit" in project.sync().err
    project.spec("local/rules/mine.md", "PRIVATE\n")
    warning = project.sync().err
    assert "nothing keeps your personal .claude/rules/mine.md" in warning and "local.yaml" not in warning
    assert "no git repository" not in project.sync().err


def test_a_sync_after_git_init_hides_the_personal_files(project):
    project.write("agnostic-ai.local.yaml", "# PRIVATE\n")
    project.spec("local/rules/mine.md", "PRIVATE\n")
    project.sync()
    project.git("init", "-q")
    assert "no git repository" not in project.sync().err
    project.commit()
    assert project.holding("PRIVATE")
    assert project.git("grep", "-l", "PRIVATE", check=False) == ""
