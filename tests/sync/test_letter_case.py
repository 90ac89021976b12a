"""Renames that change only the case of a name.

Each test holds on any disk. The names are one file only where the disk ignores case, as on macOS and Windows.
"""

import pytest

SKILL = "---\ndescription: S\n---\nText.\n"


@pytest.fixture
def repo(project):
    project.manifest("claude")
    project.spec("skills/Deploy/SKILL.md", SKILL)
    project.spec("skills/Deploy/Ref.md", "Reference.\n")
    project.spec("rules/Style.md", "---\nglobs: ['*.py']\n---\nStyle.\n")
    project.git("init", "-q", "-b", "main")
    return project


@pytest.fixture
def ignoring_case(repo):
    if not repo.has("AGNOSTIC-AI.yaml"):
        pytest.skip("this disk tells the case of letters apart")


def rename(path, name):
    """It takes two steps, since Wine ignores a rename that changes only the case."""
    path.rename(path.with_name("moving")).rename(path.with_name(name))


def move(repo, old, new):
    repo.git("mv", f".agnostic-ai/{old}", ".agnostic-ai/moving")
    repo.git("mv", ".agnostic-ai/moving", f".agnostic-ai/{new}")


def rename_all(repo):
    move(repo, "skills/Deploy/Ref.md", "skills/Deploy/ref.md")
    move(repo, "skills/Deploy", "skills/deploy")
    move(repo, "rules/Style.md", "rules/style.md")


def in_git(repo):
    return repo.git("ls-files", ".claude").splitlines()


def on_disk(repo):
    return [path for path in repo.outputs() if path.startswith(".claude/")]


NEW = [".claude/rules/style.md", ".claude/skills/deploy/SKILL.md", ".claude/skills/deploy/ref.md"]


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("is_clone", [False, True])
def test_the_outputs_get_the_new_names_on_disk_and_in_git(repo, is_edited, is_clone):
    repo.sync()
    repo.commit()
    if is_clone:
        repo = repo.clone()
    rename_all(repo)
    if is_edited:
        repo.spec("skills/deploy/ref.md", "Changed.\n")
    assert ".claude/skills/deploy/ref.md" in repo.drift()
    repo.sync()
    repo.check()
    repo.commit()
    assert on_disk(repo) == in_git(repo) == NEW
    assert repo.read(".claude/skills/deploy/ref.md") == repo.read(".agnostic-ai/skills/deploy/ref.md")
    repo.run("clean")
    assert not repo.has(".claude")


def test_ignored_and_personal_outputs_are_renamed_and_stay_ignored(repo):
    repo.manifest("claude", "gitignore: {enabled: true}")
    personal = repo.spec("local/commands/Mine.md", "Mine.\n")
    repo.sync()
    repo.commit()
    rename_all(repo)
    rename(personal, "mine.md")
    repo.sync()
    repo.check()
    repo.commit()
    assert (on_disk(repo), in_git(repo)) == ([".claude/commands/mine.md", *NEW], [])


def test_a_hand_edit_is_not_lost_in_a_rename(repo):
    repo.sync()
    repo.commit()
    repo.write(".claude/skills/Deploy/Ref.md", "MY-EDIT\n")
    rename_all(repo)
    assert "changed by hand" in repo.sync(status=1).out
    assert repo.holding("MY-EDIT") == [".claude/skills/Deploy/Ref.md"]


def test_a_teammates_rename_arrives(repo):
    repo.sync()
    repo.commit()
    clone = repo.clone()
    clone.sync()
    rename_all(repo)
    repo.sync()
    repo.commit()
    clone.git("fetch", "-q")
    clone.git("reset", "-q", "--hard", "origin/main")
    clone.run("clean")
    assert not clone.has(".claude")


def test_an_old_name_that_only_git_still_has_is_mended(repo):
    repo.sync()
    repo.commit()
    repo.git("config", "core.ignoreCase", "true")
    blob = repo.git("rev-parse", "HEAD:.claude/skills/Deploy/Ref.md").strip()
    repo.git("update-index", "--force-remove", ".claude/skills/Deploy/Ref.md")
    repo.git("update-index", "--add", "--cacheinfo", f"100644,{blob},.claude/skills/Deploy/REF.md")
    assert "still named .claude/skills/Deploy/REF.md" in repo.check(status=1).out
    repo.sync()
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.usefixtures("ignoring_case")
def test_a_rename_that_git_has_not_noticed_is_named_and_changes_nothing(repo):
    repo.sync()
    repo.commit()
    rename(repo / ".agnostic-ai/skills/Deploy", "deploy")
    assert "git still has this as .agnostic-ai/skills/Deploy," in repo.sync().err
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.usefixtures("ignoring_case")
def test_a_file_of_the_users_keeps_its_name_with_a_warning(repo):
    repo.manifest("codex")
    repo.spec("AGNOSTIC_AI.md", "Instructions.\n")
    repo.write("agents.md", "Mine.\n")
    repo.commit()
    assert "git has this as agents.md, so a checkout on Linux lacks it" in repo.sync().err
    assert "agents.md" in repo.git("ls-files").splitlines()


@pytest.fixture
def telling_case(repo):
    if repo.has("AGNOSTIC-AI.yaml"):
        pytest.skip("this disk ignores the case of letters")


@pytest.mark.usefixtures("telling_case")
@pytest.mark.parametrize(
    ("mine", "output"),
    [
        ("claude.md", "CLAUDE.md"),
        ("CLAUDE.MD", "CLAUDE.md"),
        (".claude/skills/deploy/skill.md", ".claude/skills/Deploy/SKILL.md"),
    ],
)
def test_a_tracked_file_that_a_mac_would_take_for_an_output_is_named(repo, mine, output):
    repo.spec("AGNOSTIC_AI.md", "Instructions.\n")
    repo.write(mine, "Mine.\n")
    repo.commit()
    assert f"{mine}: a checkout on macOS or Windows cannot hold both this and {output}" in repo.sync().err
    assert repo.read(mine) == "Mine.\n"
    (repo / mine).rename(repo / "notes.md")
    assert "cannot hold both" not in repo.sync().err


@pytest.mark.usefixtures("telling_case")
def test_two_names_are_fine_if_one_stays_out_of_git(repo):
    repo.spec("AGNOSTIC_AI.md", "Instructions.\n")
    repo.write("claude.md", "Mine.\n")
    assert "cannot hold both" not in repo.sync().err


def test_an_outputs_old_name_is_no_collision(repo):
    repo.sync()
    repo.commit()
    rename_all(repo)
    assert "cannot hold both" not in repo.sync().err + repo.sync().err


@pytest.mark.usefixtures("telling_case")
@pytest.mark.parametrize(("name", "usual"), [("claude.md", "CLAUDE.md"), ("Agents.md", "AGENTS.md")])
def test_init_and_import_name_instructions_that_linux_does_not_load(project, name, usual):
    project.write(name, "Run the tests.\n")
    project.write("docs/agents.md", "A page of the manual.\n")
    (project / "agnostic-ai.yaml").unlink()
    advice = f"{name}: on this disk, harnesses find it only under the name {usual}; rename it"
    started = project.run("init")
    assert advice in started.err
    assert "import all" in started.out
    report = project.run("import", "all").err
    assert advice in report
    assert "docs/agents.md" not in started.err + report

    (project / name).rename(project / usual)
    project.run("import", "all")
    assert "Run the tests." in project.read(".agnostic-ai/AGNOSTIC_AI.md")
