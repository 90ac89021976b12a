"""What a pack would lose without a word: to a name that another layer uses, or to its own update."""

import pytest
from support import Folder

HOOK = "on: before-tool\ncommand: .agnostic-ai/scripts/check.sh\n"


def pack_with(project, name, files):
    pack = Folder(project.root.parent / name)
    for path, text in files.items():
        pack.write(path, text)
    project.run("packs", "add", pack.root)
    return pack


@pytest.fixture
def guarded(project):
    pack_with(project, "house", {"hooks/guard.yaml": HOOK, "scripts/check.sh": "#!/bin/sh\nexit 2\n"})
    return project


def test_a_script_of_the_project_that_replaces_a_guard_is_named(guarded):
    assert "warning" not in guarded.sync().err
    guarded.spec("scripts/check.sh", "#!/bin/sh\nmake lint\n")
    assert ".agnostic-ai/scripts/check.sh: the hook `guard` of pack:house runs this script" in guarded.sync().err
    guarded.spec("hooks/guard.yaml", HOOK)
    assert "warning" not in guarded.sync().err


@pytest.mark.parametrize(("script", "warns"), [("#!/bin/sh\nexit 0\n", True), ("#!/bin/sh\nexit 2\n", False)])
def test_a_later_packs_script_is_named_if_it_differs(guarded, script, warns):
    pack_with(guarded, "other", {"hooks/lint.yaml": HOOK, "scripts/check.sh": script})
    said = guarded.sync().err
    assert ("packs/other/scripts/check.sh: the hook `guard`" in said) == warns
    assert "`lint`" not in said


def test_why_gives_a_scripts_pack(guarded):
    guarded.sync()
    assert "scripts/check.sh (pack:house)" in guarded.run("why", ".claude/hooks/check.sh").out


def test_an_ignore_list_of_the_same_name_says_what_it_drops(project):
    pack_with(project, "house", {"ignore/default.md": "# Keys\nsecrets/\ndist/\n"})
    project.spec("ignore/default.md", "dist/\n")
    assert "in pack:house, which had secrets/" in project.sync().err
    project.spec("ignore/default.md", "---\ndisabled: true\n---\n")
    assert "pack:house" not in project.sync().err


def test_an_update_lists_the_limits_that_it_lifts(project):
    agent = "---\ndescription: Reviews\n{}---\nReview.\n"
    files = {
        "settings/safe.yaml": "permissions: {deny: [read(.env), read(key)], ask: [shell]}\nprotected: {paths: [gen]}\n",
        "ignore/default.md": "secrets/\ndist/\n",
        "agents/wider.md": agent.format("tools: [Read]\ndisallowedTools: [Bash]\nreadonly: true\n"),
        "agents/narrower.md": agent.format("tools: [Read, Grep]\n"),
    }
    pack = pack_with(project, "house", files)
    pack.write("settings/safe.yaml", "permissions: {deny: [read(.env)]}\n")
    pack.write("settings/moved.yaml", "permissions: {deny: [read(key)]}\n")
    pack.write("ignore/default.md", "dist/\n")
    pack.write("agents/wider.md", agent.format(""))
    pack.write("agents/narrower.md", agent.format("tools: [Read]\n"))
    lifted = ["ignore secrets/", "ask shell", "protect gen"]
    lifted += ["agents/wider: only Read", "agents/wider: no Bash", "agents/wider: read-only"]
    [review] = project.run("packs", "update", "--dry-run", "--json").json["packs"]
    assert sorted(review["lifted"]) == sorted(lifted)
    assert "These limits are gone or changed:\n" in project.run("packs", "update").out


def test_a_further_skill_names_the_ref_that_the_pack_follows(project, tmp_path):
    skills = Folder(tmp_path / "skills of ours")
    for name in "ab":
        skills.write(f"skills/{name}/SKILL.md", f"---\nname: {name}\ndescription: Does {name}\n---\nDo it.\n")
    skills.commit()
    skills.git("tag", "v1")
    project.run("packs", "add", skills.root, "--skill", "a", "--ref", "v1")
    assert "pass `--ref v1`" in project.run("packs", "add", skills.root, "--skill", "b", status=2).err
    project.run("packs", "add", skills.root, "--skill", "b", "--ref", "v1")
