"""An alias in git's settings is judged as the command that it stands for. No command that is judged here is run."""

import pytest
from guard_support import assert_all

pytestmark = pytest.mark.usefixtures("repository")


def define(project, **aliases):
    for name, text in aliases.items():
        project.git("config", f"alias.{name}", text)


def test_an_alias_is_stopped_only_if_work_would_go(project):
    define(project, undo="reset --hard", co="checkout")
    commands = ["git undo", "git UNDO", "git co -- .", "git -C src co .", "cd docs && git --no-pager undo"]
    assert_all(project, None, commands)
    project.write("src/app.py", "work\n")
    assert_all(project, "discard", commands)
    assert_all(project, "discard?", ["git co src/app.py"])
    assert_all(project, None, ["git co -b topic", "git -C docs co .", "git unknown --hard"])


def test_an_alias_of_the_home_counts(project, home):
    home.write(".gitconfig", "[alias]\n\tpf = push --force-with-lease\n\tcn = commit --no-verify\n")
    assert_all(project, "force-push", ["git pf", "git pf origin main"])
    assert_all(project, None, ["git pf origin topic"])
    assert_all(project, "commit-hooks?", ["git cn -m x"])


def test_an_alias_may_hold_flags_quotes_and_another_alias(project):
    define(project, rh="reset '--hard'", undo="-c color.ui=never rh HEAD")
    project.write("src/app.py", "work\n")
    assert_all(project, "discard", ["git undo"])


def test_an_alias_that_git_would_not_follow_passes(project):
    define(project, status="reset --hard", one="two --hard", two="one", open="reset --hard '")
    project.write("src/app.py", "work\n")
    assert_all(project, None, ["git status", "git one", "git open", "ssh server git two"])


def test_a_shell_alias_starts_at_the_top_and_gets_the_arguments(project):
    define(project, env="!cat .env", put='!f() { git push --force origin "$1"; }; f')
    assert_all(project, "secret", ["cd docs && git env"])
    assert_all(project, "force-push", ["git put main"])
    assert_all(project, None, ["git put topic"])


def test_an_alias_saves_work_as_its_command_does(project):
    define(project, ci="commit", save="stash push", st="status")
    project.write("src/app.py", "work\n")
    assert_all(project, None, ["git save && git reset --hard", "git ci -am x && git reset --hard"])
    assert_all(project, "discard", ["git st && git reset --hard", "git ci -am x; git reset --hard"])


def test_an_alias_lists_files_as_its_command_does(project):
    define(project, others="ls-files --others --exclude-standard")
    assert_all(project, None, ["git others | xargs rm"])
    project.write("notes.md", "work\n")
    assert_all(project, "delete?", ["git others | xargs rm"])


def test_the_manifest_allows_an_alias_by_its_command(project):
    define(project, undo="reset --hard")
    project.write("src/app.py", "work\n")
    project.manifest("claude", "builtins: [guards]\nguards: {allow: {commands: [git reset]}}")
    project.sync()
    assert_all(project, None, ["git undo"])
    assert_all(project, "discard", ["git checkout ."])
