"""A hand edit stays an edit once it is committed, and nothing else is taken for one."""

import pytest
from support import Project

RULE, SOURCE = ".claude/rules/style.md", ".agnostic-ai/rules/style.md"


def replace(project, name, old, new):
    assert old in project.read(name)
    project.write(name, project.read(name).replace(old, new))


@pytest.fixture
def team(project):
    project.spec("rules/style.md", "Use tabs.\n\nBe brief.\n")
    project.spec("mcps/db.yaml", "command: db-server\n")
    project.sync()
    project.commit()
    return project


@pytest.mark.parametrize("in_clone", [False, True])
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [(RULE, "tabs", "spaces"), ("AGENTS.md", "tabs", "spaces"), (".mcp.json", "db-server", "pg")],
)
def test_a_committed_edit_is_edited_and_import_takes_it(team, in_clone, name, old, new):
    replace(team, name, old, new)
    team.commit()
    if in_clone:
        team = team.clone()
    assert team.drift() == team.drift("--against", "HEAD") == {name: "edited"}
    before = team.outputs()
    assert "agnostic-ai import" in team.sync(status=1).out
    assert team.outputs() == before
    team.run("import", "all")
    team.sync()
    team.check()
    assert new in team.read(SOURCE) + team.read(".agnostic-ai/mcps/db.yaml")


def test_history_from_before_the_manifest_is_not_checked_out(tmp_path, monkeypatch):
    repo = Project(tmp_path / "lived in")
    for text in ("One.\n", "One.\nTwo.\n", "One.\nTwo.\nThree.\n"):
        repo.write(RULE, text)
        repo.commit()
    repo.run("import", "claude")
    repo.sync()
    repo.commit()
    clone = repo.clone()
    replace(clone, SOURCE, "Two.\nThree.\n", "")
    trace = tmp_path / "trace"
    monkeypatch.setenv("GIT_TRACE", str(trace))
    assert clone.drift() == {RULE: "stale"}
    assert " log " in trace.read_text()
    assert "checkout-index" not in trace.read_text()


def test_the_edit_outlives_a_later_change_of_its_source(team):
    replace(team, RULE, "tabs", "spaces")
    team.commit()
    clone = team.clone()
    replace(clone, SOURCE, "brief", "kind")
    assert clone.drift() == {RULE: "edited", "AGENTS.md": "stale"}
    clone.run("import", "all")
    clone.sync()
    assert "Use spaces.\n\nBe kind." in clone.read(RULE)


def test_an_edit_is_found_in_a_merged_branch_and_beside_other_work(team):
    team.git("checkout", "-qb", "topic")
    team.spec("skills/s/SKILL.md", "---\ndescription: S\n---\nSkill.\n")
    team.sync()
    replace(team, "AGENTS.md", "tabs", "spaces")
    team.commit()
    team.git("checkout", "-q", "main")
    replace(team, SOURCE, "brief.", "brief.\n\nBe kind.")
    team.sync()
    team.commit()
    team.git("merge", "-q", "topic")
    assert team.clone().drift() == {"AGENTS.md": "edited"}


def test_an_edit_in_the_first_commit_is_known_where_it_was_made(project):
    project.spec("rules/style.md", "Use tabs.\n")
    project.sync()
    replace(project, RULE, "tabs", "spaces")
    project.commit()
    assert project.drift() == {RULE: "edited"}


def test_an_edit_that_was_replaced_is_forgotten(team):
    replace(team, RULE, "tabs", "spaces")
    team.commit()
    team.sync("--force")
    team.commit()
    replace(team, SOURCE, "brief", "kind")
    team.commit()
    assert set(team.clone().drift().values()) == {"stale"}


@pytest.mark.parametrize("last", ["tabs", "commas"])
def test_a_late_sync_and_a_source_without_its_sync_are_stale(team, last):
    colleague = team.clone("colleague")
    colleague.sync()
    replace(team, SOURCE, "tabs", "spaces")
    team.commit()
    team.sync()
    team.commit()
    replace(team, SOURCE, "spaces", last)
    team.commit()
    colleague.git("pull", "-q")
    for checkout in (team, colleague, team.clone()):
        assert checkout.drift() == {RULE: "stale", "AGENTS.md": "stale"}
        checkout.sync()


def test_outputs_of_another_release_are_stale(team):
    """That release spelled the header otherwise, and its sync was committed with a change of the source."""
    replace(team, SOURCE, "tabs", "spaces")
    team.sync()
    replace(team, RULE, "Edit the source", "Change the source")
    team.commit()
    assert team.clone().drift() == {RULE: "stale"}


def test_a_shallow_clone_says_that_it_cannot_tell(team, tmp_path):
    replace(team, RULE, "tabs", "spaces")
    team.commit()
    team.git("clone", "-q", "--depth=1", team.root.as_uri(), str(tmp_path / "shallow"))
    shallow = Project(tmp_path / "shallow")
    assert "git fetch --unshallow" in shallow.check(status=1).out
    shallow.git("fetch", "-q", "--unshallow")
    assert shallow.drift() == {RULE: "edited"}


@pytest.mark.parametrize("name", [RULE, "AGENTS.md"])
def test_a_switch_to_a_branch_that_was_never_synced_is_stale(team, name):
    team.git("checkout", "-qb", "topic")
    replace(team, SOURCE, "tabs", "spaces")
    team.commit()
    team.git("checkout", "-q", "main")
    replace(team, SOURCE, "tabs", "commas")
    team.sync()
    team.commit()
    team.git("checkout", "-q", "topic")
    assert team.drift()[name] == "stale"


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("name", [RULE, "AGENTS.md"])
def test_taking_back_an_earlier_change_is_an_edit(team, name, is_committed):
    replace(team, SOURCE, "Be brief.", "Be brief.\n\nRun the QA mode.")
    team.sync()
    team.commit()
    replace(team, name, "\n\nRun the QA mode.", "")
    if is_committed:
        team.commit()
    assert team.drift() == {name: "edited"}
    team.run("import", "all")
    team.sync()
    assert not team.holding("QA mode") and "QA mode" not in team.read(SOURCE)


def test_an_output_that_was_checked_out_again_is_only_stale(team):
    replace(team, SOURCE, "tabs", "spaces")
    team.sync()
    team.git("checkout", "--", RULE)
    assert team.drift() == {RULE: "stale"}


KEPT_EDITS = [
    (".github/instructions/a.instructions.md", "---\napplyTo: 'a/**, b/**'\n---\nText.\n", "b/**", "b/**, new/**"),
    (".claude/skills/a/SKILL.md", "---\nname: a\ndescription: A\n---\nText.\n", "---\nText.", "# Why\n---\nThe new."),
    (".cursor/rules/a.mdc", "---\ndescription: A\nglobs:\n---\nText.\n", "A\nglobs:", "The new\nglobs: []"),
    (".mcp.json", '{"mcpServers": {"a": {"command": "old", "env": {}}}}\n', '"old", "env": {}', '"new"'),
]


@pytest.mark.parametrize("where", ["here", "clone", "uncommitted", "second"])
@pytest.mark.parametrize(("name", "text", "old", "new"), KEPT_EDITS)
def test_an_edit_of_a_kept_file_is_taken_though_it_changes_the_spelling_too(tmp_path, name, text, old, new, where):
    repo = Project(tmp_path / "lived in")
    repo.write(name, text)
    repo.commit()
    repo.run("import", "all")
    repo.sync()
    repo.commit()
    if where == "second" and name.endswith((".md", ".mdc")):
        replace(repo, name, "Text.", "Text.\nMore.")
        repo.run("import", "all")
        repo.sync()
    replace(repo, name, old, new)
    edited = repo.read(name)
    if where in ("here", "clone"):
        repo.commit()
    if where == "clone":
        repo = repo.clone()
    assert repo.drift() == {name: "edited"}
    repo.run("import", "all")
    repo.sync()
    repo.check()
    assert repo.read(name) == edited


@pytest.mark.parametrize("is_committed", [False, True])
def test_an_edit_that_was_imported_does_not_stop_a_later_change_of_its_lines(team, is_committed):
    replace(team, RULE, "tabs", "spaces")
    team.commit()
    team.run("import", "all")
    team.sync()
    team.commit()
    clone = team.clone()
    replace(clone, SOURCE, "spaces", "two spaces")
    replace(clone, SOURCE, "Use two", "Take two")
    if is_committed:
        clone.commit()
    assert clone.drift() == {RULE: "stale", "AGENTS.md": "stale"}


def test_a_clone_takes_a_committed_change_of_a_hook_s_command_for_an_edit(team):
    team.spec("hooks/tidy.yaml", "on: stop\ncommand: make tidy\ntarget: claude\n")
    team.sync()
    team.commit()
    replace(team, ".claude/settings.json", "make tidy", "make tidy-all")
    team.commit()
    clone = team.clone()
    clone.run("import", "all")
    clone.sync()
    assert "command: make tidy-all" in clone.read(".agnostic-ai/hooks/tidy.yaml")
    assert clone.read(".claude/settings.json").count("make tidy") == 1


def test_taking_back_an_earlier_change_is_an_edit_in_an_ignored_output(team):
    team.git("rm", "-q", "--cached", RULE)
    team.write(".gitignore", f"{RULE}\n")
    team.commit()
    replace(team, SOURCE, "Be brief.", "Be brief.\n\nRun the QA mode.")
    team.sync()
    replace(team, RULE, "\n\nRun the QA mode.", "")
    assert team.drift() == {RULE: "edited"}


@pytest.mark.parametrize("reformatted", ["One.\n\nTwo.\n", "Two.\nOne.\n"])
def test_a_late_sync_that_only_moves_lines_is_no_edit(team, reformatted):
    team.spec("rules/style.md", "One.\nTwo.\n")
    team.sync()
    team.spec("rules/style.md", reformatted)
    team.commit()
    team.sync()
    team.commit()
    clone = team.clone()
    clone.spec("rules/style.md", f"{reformatted}Three.\n")
    assert set(clone.drift().values()) == {"stale"}
