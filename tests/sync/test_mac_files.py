"""What Finder, iCloud and other services that share folders leave in a project, all made on this system."""

import os
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from systems import needs_any_name

from agnostic_ai.base.file_names import stray_copies

ATTRIBUTES = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X\xb0"
SKILL = "---\ndescription: S\n---\nMY-SKILL\n"


def open_in_finder(folder):
    """Give every folder a `.DS_Store`, and every file the twin that a disk without attributes gets."""
    for top, folders, names in os.walk(folder.root):
        folders[:] = [name for name in folders if name != ".git"]
        for name in (".DS_Store", *(f"._{name}" for name in (*names, *folders))):
            with open(os.path.join(top, name), "wb") as file:
                file.write(ATTRIBUTES)


def write_accented(project, form):
    name = unicodedata.normalize(form, "café")
    project.spec(f"rules/{name}.md", "---\nglobs: ['*.py']\n---\nRule.\n")
    project.spec(f"commands/{name}-2.md", "Command.\n")
    project.spec(f"skills/{name}/SKILL.md", SKILL)
    project.spec(f"skills/{name}/{name}.txt", "Asset.\n")
    project.spec(f"scripts/{name}.sh", "echo hello\n")
    project.spec(f"hooks/{name}.yaml", "on: stop\ncommand: sh .agnostic-ai/scripts/café.sh\n")


def test_decomposed_names_give_the_outputs_of_composed_ones(project, tmp_path):
    other = type(project)(tmp_path / "other")
    for folder, form in ((project, "NFD"), (other, "NFC")):
        folder.manifest("claude, codex, kiro")
        write_accented(folder, form)
        folder.sync()
        folder.check()
    assert project.outputs() == other.outputs()
    assert project.read(".agnostic-ai/sync.lock") == other.read(".agnostic-ai/sync.lock")


def test_a_tracked_file_with_a_decomposed_name_stays(project):
    project.write(".claude/skills/s/SKILL.md", SKILL)
    project.write(unicodedata.normalize("NFD", ".claude/skills/s/café.txt"), "Asset.\n")
    project.commit()
    project.run("import", "all")
    project.sync()
    assert project.git("status", "--porcelain", ".claude/skills") == ""


@needs_any_name
def test_a_folder_icon_is_no_asset(project):
    project.spec("skills/s/SKILL.md", SKILL)
    project.spec("skills/s/Icon\r", "")
    project.sync()
    project.check()
    assert not [name for name in project.outputs() if "Icon" in name]


@pytest.mark.parametrize(
    "copy",
    [
        "style 2.md",
        "style (1).md",
        "style copy.md",
        "style - Copy.md",
        "style (Ann's conflicted copy 2026-03-01).md",
        "style.sync-conflict-20260301-101500-ABCDEFG.md",
    ],
)
def test_a_copy_of_a_rule_is_named_and_not_read(project, copy):
    project.spec("rules/style.md", "MY-RULE\n")
    project.spec(f"rules/{copy}", "OTHER-SIDE\n")
    assert f"rules/{copy}: not read: it looks like a copy of style.md" in project.sync().err
    assert project.holding("OTHER-SIDE") == []
    (project / ".agnostic-ai/rules/style.md").unlink()
    project.sync()
    assert project.holding("OTHER-SIDE")


def test_numbers_that_people_choose_are_no_copies(project):
    for name in ("rules/python.md", "rules/python 3.md", "rules/phase 1.md", "rules/phase 2.md"):
        project.spec(name, f"Text of {name}\n")
    for name in ("SKILL.md", "chapter.md", "chapter 2.md"):
        project.spec(f"skills/s/{name}", SKILL)
    assert "copy" not in project.sync().err
    assert project.read("AGENTS.md").count("Text of") == 4
    assert project.has(".claude/skills/s/chapter 2.md")


def test_copies_of_a_skill_and_of_its_files_are_not_read(project):
    project.spec("skills/s/SKILL.md", SKILL)
    project.spec("skills/s/ref.md", "Reference.\n")
    for name in ("s/SKILL 2.md", "s/SKILL 3.md", "s/ref (conflicted copy).md", "s 2/SKILL.md", "s 2/ref.md"):
        project.spec(f"skills/{name}", SKILL + "OTHER-SIDE\n")
    assert project.sync().err.count("looks like a copy") == 4
    assert project.holding("OTHER-SIDE") == []


def test_import_leaves_copies_and_placeholders_and_says_so(project):
    project.write(".claude/rules/style.md", "MY-RULE\n")
    project.write(".claude/rules/style 2.md", "OTHER-SIDE\n")
    project.write(".claude/rules/.away.md.icloud", ATTRIBUTES)
    report = project.run("import", "all").text
    assert "looks like a copy of style.md" in report
    assert "iCloud has not downloaded" in report
    project.sync()
    assert project.holding("OTHER-SIDE") == [".claude/rules/style 2.md"]


@pytest.mark.parametrize("name", ["AGENTS.md", ".agnostic-ai/AGNOSTIC_AI.md"])
def test_a_file_that_is_in_icloud_is_not_taken_for_deleted(project, name):
    project.spec("AGNOSTIC_AI.md", "Instructions.\n")
    project.sync()
    path = project / name
    path.rename(path.with_name(f".{path.name}.icloud"))
    before = project.tree()
    assert "iCloud has not downloaded" in project.sync(status=2).err
    assert project.tree() == before


def test_clean_removes_the_folders_that_finder_has_shown(project):
    project.manifest(more="builtins: [memory]")
    project.spec("skills/s/SKILL.md", SKILL)
    project.write(".codex/.DS_Store", ATTRIBUTES)
    project.sync()
    open_in_finder(project)
    project.write(".claude/._mine", "This is no file of Finder's.\n")
    project.run("clean")
    assert sorted(path.name for path in project.root.iterdir() if path.is_dir()) == [
        ".agnostic-ai",
        ".claude",
        ".codex",
    ]
    assert not project.has(".claude/skills")
    assert not project.has(".agnostic-ai/memory")


def test_finders_files_are_no_backups(project):
    project.spec("AGNOSTIC_AI.md", "Instructions.\n")
    project.sync()
    project.write("AGENTS.md", project.read("AGENTS.md").replace("Instructions", "Edited"))
    project.sync("--force")
    open_in_finder(project)
    assert [backup["files"] for backup in project.run("restore", "--json").json["backups"]] == [["AGENTS.md"]]


def test_finders_files_change_no_commands_answer(project, home):
    project.manifest(more="builtins: [memory, handoff, vault, archive, skill-hints]")
    project.spec("skills/s/SKILL.md", SKILL)
    project.spec("agents/a.md", "---\ndescription: A\n---\nAgent.\n")
    project.spec("rules/r.md", "Rule.\n")
    project.spec("memory/roles/reviewer.md", "# Reviewer\n\n- Read the tests first.\n")
    project.run("memory", "add", "Deploys go through the staging cluster")
    project.run("memory", "store", "reviewer", "notes", "The staging cluster is slow on Mondays")
    project.run("vault", "init")
    project.run("handoff", "write", stdin="## Goal\nShip staging.\n\n## Next steps\n- Test it.\n")
    project.sync()
    project.run("memory", "search", "staging")  # On a slow machine, the first search shows its progress.
    commands = ("doctor -v", "lint", "list", "sync --check", "import all --dry-run", "memory list", "memory lint")
    commands += (
        "memory search staging",
        "handoff list",
        "handoff resume",
        "archive list",
        "vault graph",
    )

    def answers():
        return {command: project.run(*command.split(), status=None) for command in commands}

    before = answers()
    open_in_finder(project)
    open_in_finder(home)
    assert answers() == before


def test_a_copy_of_the_memory_index_is_no_fact(project):
    project.manifest(more="builtins: [memory]")
    project.run("memory", "add", "Deploys go through the staging cluster")
    for name in ("MEMORY 2.md", "MEMORY (conflicted copy 2026-03-01).md"):
        project.spec(f"memory/{name}", project.read(".agnostic-ai/memory/MEMORY.md"))
    project.run("memory", "index")
    assert "MEMORY" not in project.run("memory", "list").out + project.read(".agnostic-ai/memory/MEMORY.md")
    assert project.run("memory", "lint", status=None).text.count("looks like a copy of MEMORY.md") == 2


@given(
    st.sets(
        st.lists(st.sampled_from(["a", " 2", " 3", " copy", " (1)", "/", "/SKILL.md", ".md"]), max_size=5).map("".join)
    )
)
def test_a_copy_is_never_its_own_original_and_some_file_is_always_read(paths):
    copies = stray_copies(sorted(paths))
    assert all(len(original) < len(copy) for copy, original in copies.items())
    assert not paths or paths - copies.keys()
