"""Git commands whose harm depends on the state of the repository. No command that is judged here is run."""

import pytest
from guard_support import assert_all

pytestmark = pytest.mark.usefixtures("repository")


def start_conflict(project, verb):
    project.git("switch", "-qc", "theirs")
    project.write("src/app.py", "theirs\n")
    project.commit()
    project.git("switch", "-q", "main")
    project.write("src/app.py", "ours\n")
    project.commit()
    project.git(verb, "theirs", check=False)
    assert "<<<<<<<" in (project / "src/app.py").read_text("utf-8")


@pytest.mark.parametrize("verb", ["merge", "rebase", "cherry-pick"])
def test_an_abort_is_asked_about_once_a_conflict_is_resolved(project, verb):
    aborts = [f"git {verb} --abort", f"cd docs && git {verb} --abort", "git reset --merge"]
    assert_all(project, None, aborts)
    start_conflict(project, verb)
    assert_all(project, None, aborts)
    project.write("src/app.py", "ours and theirs\n")
    assert_all(project, "discard?", aborts)
    project.git("add", "src/app.py")
    assert_all(project, "discard?", aborts)
    assert_all(project, None, [f"git {verb} --continue"])


@pytest.mark.parametrize(("verb", "verdict"), [("merge", None), ("rebase", "discard?")])
def test_only_a_rebase_takes_other_changes_with_it(project, verb, verdict):
    start_conflict(project, verb)
    project.write("docs/guide.md", "work\n")
    assert_all(project, verdict, [f"git {verb} --abort"])


def test_a_merge_reset_drops_what_is_staged(project):
    project.write("src/app.py", "work\n")
    assert_all(project, None, ["git reset --merge"])
    project.git("add", "src/app.py")
    assert_all(project, "discard?", ["git reset --merge"])
    assert_all(project, None, ["git merge --abort"])


def test_a_restore_by_hunks_counts_if_a_pipe_answers_it(project):
    answered = ["yes | git restore -p src", "printf 'y\\nn\\n' | git checkout --patch"]
    assert_all(project, None, answered)
    project.write("src/app.py", "work\n")
    assert_all(project, "discard?", answered)
    assert_all(project, None, ["git restore -p src", "yes | git restore --staged -p", "yes | git add -p"])


def test_a_setting_counts_like_the_flag_that_it_replaces(project):
    project.write("new.py", "work\n")
    assert_all(project, "discard", ["git -c clean.requireForce=false clean -d"])
    assert_all(project, "discard?", ["git -c gc.reflogExpire=0 gc --aggressive"])
    assert_all(project, None, ["git clean -d", "git -c gc.auto=0 gc"])


def test_emptying_an_orphan_branch_is_asked_about_while_nothing_is_changed(project):
    emptying = ["git checkout --orphan pages && git rm -rf ."]
    assert_all(project, "delete?", emptying)
    assert_all(project, None, ["git worktree add --orphan -b pages ../pages"])
    project.write("src/app.py", "work\n")
    assert_all(project, "delete", emptying)


def test_the_means_of_recovery_are_asked_about(project):
    assert_all(project, "discard?", ["git prune", "git reflog delete 'main@{2}'"])
    assert_all(project, None, ["git prune -n", "git prune --expire=2.weeks.ago", "git reflog", "git remote prune up"])


def test_git_shows_nothing_of_a_file_that_it_never_had(project):
    project.write("src/local.env", "KEY=made-up\n")
    harmless = [
        "git diff .env",
        "git diff src/local.env",
        "git -C src diff HEAD -- ../.env app.py",
        "git log --all -p -- .env",
        "git show HEAD:.env",
    ]
    assert_all(project, None, harmless)
    from_disk = [
        "git diff --no-index .env.example .env",
        "git diff /dev/null .env",
        "git grep --untracked KEY src/local.env",
        "git add -f .env && git diff --cached .env",
    ]
    assert_all(project, "secret", from_disk)


def test_git_shows_a_secret_that_it_tracks_or_once_tracked(project):
    project.git("add", "-f", ".env")
    project.commit()
    project.write(".env", "KEY=another\n")
    assert_all(project, "secret", ["git diff .env"])
    project.git("rm", "-q", "--cached", ".env")
    assert_all(project, "secret", ["git diff --cached .env"])
    project.commit()
    assert_all(project, "secret", ["git log -p .env", "git diff HEAD~ .env", "cd src && git show HEAD~:.env"])
    assert_all(project, None, ["git diff .env"])


def test_a_branch_may_go_once_it_is_squashed_into_a_main_branch(project):
    project.git("switch", "-qc", "work")
    project.write("src/app.py", "work\n")
    project.commit()
    deletion = ["git switch main && git branch -D work"]
    assert_all(project, "discard?", deletion)
    project.git("switch", "-q", "main")
    project.git("merge", "--squash", "work")
    project.write("docs/guide.md", "later\n")
    project.commit()
    project.git("switch", "-q", "work")
    assert_all(project, None, deletion)
    project.write("src/changed.py", "more work\n")
    project.commit()
    assert_all(project, "discard?", deletion)


def test_a_force_push_is_judged_by_the_branch_of_its_own_repository(project):
    project.shell("git init -q inner")
    assert_all(project, "force-push", ["git -C inner switch -c topic && git push -f"])
    assert_all(project, "force-push", ["git switch -c topic && git switch - && git push -f"])
    assert_all(project, "force-push", ["git checkout src/app.py && git push -f"])
    assert_all(project, None, ["git switch -c topic && git checkout src/app.py && git push -f"])


def test_a_switch_to_the_branch_of_another_worktree_fails(project):
    project.git("switch", "-qc", "work")
    project.write("src/app.py", "work\n")
    project.commit()
    project.git("switch", "-q", "main")
    project.git("worktree", "add", "-q", ".worktrees/work", "work")
    assert_all(project, "discard", ["cd .worktrees/work; git switch main; git reset --hard main"])
    assert_all(project, "force-push", ["git switch work; git push -f"])
    assert_all(project, None, ["cd .worktrees/work; git switch main && git reset --hard main"])


def test_a_stash_saves_only_the_work_of_its_own_repository(project):
    project.shell("git init -q inner")
    project.write("src/app.py", "work\n")
    assert_all(project, "discard", ["git -C inner stash && git reset --hard"])
    assert_all(project, None, ["git -C docs stash && git reset --hard"])


def test_a_trial_repository_that_the_script_makes_has_nothing_to_lose(project):
    project.write("src/app.py", "work\n")
    trials = [
        'cd "$(mktemp -d)" && git init && date > a && git add a && git commit -m a && git reset --hard',
        "git clone https://example.com/a/lib.git && cd lib && git reset --hard v1",
        "git clone --depth 1 https://example.com/a/lib.git ../other && git -C ../other checkout .",
        "git clone . /tmp/no-such-trial && git -C /tmp/no-such-trial checkout -- .",
        'T=$(mktemp -d); git worktree add "$T"; make -C "$T"; git worktree remove --force "$T"',
    ]
    assert_all(project, None, trials)
    assert_all(
        project, "discard", ["git init /tmp/no-such-trial && git reset --hard", 'git init; git -C "$D" reset --hard']
    )


def test_a_push_to_a_name_that_is_partly_known_goes_by_its_start(project):
    assert_all(project, None, ['git push -f origin "topic/$(date +%s)"', 'git push -f origin "v$(cat VERSION)"'])
    assert_all(project, "discard?", ['git push origin ":refs/tags/$(cat VERSION)"'])
    assert_all(project, "force-push", ['git push -f origin "$(cat NAME)"', 'git push -f origin "HEAD:tr$(cat NAME)"'])
