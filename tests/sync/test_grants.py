"""Sync grants the least that the builtins need, shows it, and takes it back."""

import re

import pytest
from support import REPO

ALL = "claude, codex, gemini, opencode"
BUILTINS = "builtins: [memory, handoff, workflow]\n"
SHOW = "Bash(agnostic-ai memory show:*)"
OPENCODE = ".config/opencode/opencode.json"


def rules(project, *flags):
    return "\n".join(grant["rule"] for grant in project.run("grants", "--json", *flags).json["grants"])


def test_no_grant_saves_a_fact_or_opens_the_homes_source(project, home):
    home.spec("agnostic-ai.yaml", f"targets: [{ALL}]\n{BUILTINS}")
    assert "agnostic-ai grants --global" in project.sync("--global").err
    granted = rules(project, "--global")
    assert SHOW in granted and "hook outbox" in granted
    assert not re.search(r"memory (add|update|forget|review:|store)|Edit\(|\.agnostic-ai/\*+(\)|: allow)", granted)
    assert "grants" not in project.sync("--global").text


def test_a_projects_personal_grants_stay_out_of_git(project):
    project.manifest("claude, opencode", BUILTINS)
    project.commit()
    project.sync()
    assert SHOW in project.data(".claude/settings.local.json")["permissions"]["allow"]
    assert project.data(".opencode/opencode.json")["permission"]["external_directory"]
    project.commit()
    assert not project.git("grep", "-lE", "memory show:|external_directory", check=False).strip()
    project.clone().check()


def test_a_builtin_without_hooks_changes_no_shared_settings(project):
    project.manifest(ALL, "builtins: [handoff]\n")
    project.commit()
    project.sync()
    assert not any(map(project.has, [".gemini/settings.json", ".codex/hooks.json", ".claude/settings.json"]))


def test_the_manifest_takes_the_grants_back(project):
    project.manifest(ALL, BUILTINS)
    project.write(".claude/settings.local.json", '{"permissions": {"allow": ["Bash(ls)"]}}')
    project.commit()
    project.git("rm", "-q", "--cached", "--ignore-unmatch", ".claude/settings.local.json")
    project.sync()
    assert SHOW in project.read(".claude/settings.local.json")
    project.manifest(ALL, BUILTINS + "grants: false\n")
    project.sync()
    assert project.run("grants").out == "Nothing is granted.\n"
    assert project.data(".claude/settings.local.json")["permissions"] == {"allow": ["Bash(ls)"]}
    assert not project.has(".opencode/opencode.json") and "policyPaths" not in project.data(".gemini/settings.json")
    assert "outbox" not in project.read(".codex/hooks.json")


def test_a_command_that_the_source_restricts_is_not_granted(project):
    project.manifest("claude, gemini", BUILTINS)
    project.spec("settings/s.yaml", "permissions: {ask: ['shell(agnostic-ai memory:*)']}\n")
    granted = rules(project)
    assert "agnostic-ai handoff resume" in granted and "agnostic-ai memory" not in granted


@pytest.mark.parametrize("permission", ['"ask"', '{"external_directory": "deny"}', '{"*": "deny"}'])
@pytest.mark.parametrize("flags", [(), ("--global",)])
def test_no_grant_undoes_a_rule_that_the_user_gave_opencode(project, home, permission, flags):
    home.spec("agnostic-ai.yaml", f"targets: [opencode]\n{BUILTINS}")
    home.write(OPENCODE, f'{{"permission": {permission}}}')
    project.manifest("opencode", BUILTINS)
    project.sync(*flags)
    assert rules(project, *flags) == ""


def test_a_grant_does_not_turn_denied_edits_into_a_question(project, home):
    home.write(OPENCODE, '{"permission": {"edit": "deny"}}')
    project.manifest("opencode", BUILTINS)
    project.sync()
    assert list(project.data(".opencode/opencode.json")["permission"]) == ["external_directory"]


def test_import_does_not_take_a_grant_for_the_users(project):
    project.manifest(ALL, BUILTINS)
    project.commit()
    project.sync()
    project.run("import", "all")
    source = {name: data for name, data in project.tree().items() if name.startswith(".agnostic-ai/settings")}
    assert source == {}


def test_claudes_own_memory_reaches_another_harness_until_it_is_imported(project, home):
    home.spec("agnostic-ai.yaml", f"targets: [claude, codex]\n{BUILTINS}")
    project.sync("--global")
    folder = re.sub("[^A-Za-z0-9]", "-", str(project.root))
    home.write(f".claude/projects/{folder}/memory/note.md", "---\nname: note\ndescription: d\n---\nCLAUDE_NOTE\n")

    def start(target):
        return project.run("hook", "memory", "--target", target, "--global", stdin={}).out

    assert "CLAUDE_NOTE" in start("codex")
    assert "CLAUDE_NOTE" not in start("claude")
    project.run("memory", "import", "claude", "--accept")
    assert "has saved these notes" not in start("codex")


def test_each_command_that_a_builtin_names_is_granted_or_saves(project, home):
    saving = ("memory add", "memory promote", "memory demote", "vault init")
    for folder in sorted((REPO / "builtins").iterdir()):
        texts = "".join(path.read_text("utf-8") for path in folder.rglob("*.md"))
        home.spec("agnostic-ai.yaml", f"targets: [claude]\nbuiltins: [{folder.name}]\n")
        granted = rules(project, "--global")
        named = set(re.findall(r"agnostic-ai ([a-z]+ [a-z]+)", texts))
        assert [words for words in named if words not in saving and words not in granted] == []


@pytest.mark.parametrize("flags", [(), ("--global",)])
@pytest.mark.parametrize("vault_flags", [(), ("--global",)])
def test_a_vault_outside_the_project_may_be_read(project, home, flags, vault_flags):
    home.spec("agnostic-ai.yaml", "targets: [claude, opencode]\nbuiltins: [vault]\n")
    project.manifest("claude, opencode", "builtins: [vault]")
    project.commit()
    for _ in range(2):
        project.sync(*flags)
    project.run("vault", "init", home / "notes", *vault_flags)
    project.sync(*flags)
    if flags and not vault_flags:  # The home's sync knows no project's settings.
        assert "notes" not in rules(project, *flags)
        return
    claude = home.data(".claude/settings.json") if flags else project.data(".claude/settings.local.json")
    assert "Read(~/notes/**)" in claude["permissions"]["allow"]
    assert "edit > ../*notes/*: ask" in rules(project, *flags)


@pytest.mark.parametrize("manifest", ["agnostic-ai.yaml", "agnostic-ai.local.yaml"])
def test_no_vault_is_granted_on_the_repositorys_word_or_around_the_home(project, manifest):
    project.manifest("claude", "builtins: [vault]")
    project.commit()
    path = "~/diary" if manifest == "agnostic-ai.yaml" else "~/"
    project.write(manifest, f"targets: [claude]\nbuiltins: [vault]\nvault: {{path: {path}}}\n")
    assert "Read(" not in rules(project)
