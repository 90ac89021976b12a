"""Verdicts that depend on what a checkout gathers over time: conflicts, stashes, worktrees and ignored files."""

import os
import subprocess

import pytest
from guard_support import SECRET, assert_all

pytestmark = pytest.mark.usefixtures("repository")


def ignored(project, files, is_old=True):
    project.write(".gitignore", project.read(".gitignore") + "".join(f"/{name}\n" for name in files))
    project.commit()
    for name, text in files.items():
        project.write(name, text)
        if is_old:
            os.utime(project.root / name, (1e9, 1e9))


def test_a_pipe_may_drop_the_env_files_lines_in_any_way(project):
    project.write(".env", f"API_KEY={SECRET}\n")
    dropping = ["grep -v node_modules | grep -v '\\.env'", "grep -v '^./.env'", "grep '\\.py:'", "grep src/ | head"]
    assert_all(project, None, [f"grep -rn API_KEY . | {rest}" for rest in dropping])
    keeping = ["grep -v node_modules", "grep KEY", "grep ':1:'", "grep -A9 src/", "cut -d: -f3 | grep -v '\\.env'"]
    assert_all(project, "secret", [f"grep -rn API_KEY . | {rest}" for rest in keeping])
    assert_all(project, "secret", ["grep -r API_KEY | grep -v '^./.env'", "grep -r KEY . ~/.ssh | grep -v .env"])


def test_ripgrep_meets_env_files_only_when_told_to(project):
    project.write(".env", f"API_KEY={SECRET}\n")
    assert_all(project, "secret", ["rg -uu API_KEY", "rg --hidden --no-ignore API_KEY .", "rg -u. KEY -g '!dist'"])
    assert_all(project, "secret", ["rg -uu API_KEY | grep KEY", "rg -uuI API_KEY | grep -v .env"])
    assert_all(project, None, ["rg -uu API_KEY | grep -v .env", "rg -uu -g '!{.env,.git}' API_KEY"])
    assert_all(project, "secret", ["rg -g '*.pem' KEY | grep -v .env"])
    passing = ["rg API_KEY", "rg --hidden API_KEY", "rg -u API_KEY", "rg -uu TODO", "rg -uu -l API_KEY"]
    assert_all(project, None, [*passing, "rg -uu -g '!.env*' API_KEY", "rg -uu -t py API_KEY", "rg -uu -g '*.py' KEY"])


def test_a_glob_shows_a_settings_file_as_its_name_does(project):
    ignored(project, {"config/local.json": f'{{"api_key": "{SECRET}"}}\n'})
    ignored(project, {"local_settings.py": f'TOKEN = "{SECRET}"\n'})
    assert_all(project, "secret?", ["cat config/*.json", "jq . config/*", "cat local_settings.py"])
    assert_all(project, None, ["cat config/*.yaml", "wc -l config/*.json"])


def test_a_tool_may_not_print_a_secret_by_name(project):
    assert_all(project, "secret", ["terraform output -raw db_password", "npx dotenvx get API_KEY"])
    assert_all(project, None, ["terraform output -raw bucket_name", "terraform output db_password"])
    assert_all(project, None, ["terraform output -raw secret_arn", "dotenvx get PORT"])


def test_old_ignored_keys_and_state_are_no_build_output(project):
    ignored(project, {"tf/terraform.tfstate": "{}", "service-account.json": "{}", "tf/plan.txt": "x"})
    ignored(project, {"certs/server.key": "PRIVATE KEY"}, is_old=False)
    assert_all(project, "delete?", ["rm tf/terraform.tfstate*", "rm -rf tf", "echo '{}' > service-account.json"])
    assert_all(project, "discard", ["git clean -fdX tf"])
    ignored(project, {"app/.terraform/terraform.tfstate": "{}"})
    assert_all(project, None, ["rm -rf app/.terraform"])
    assert_all(project, None, ["rm tf/plan.txt", "rm -rf certs", "cp -r tf tf.old && rm -r tf"])


def test_an_ignored_folder_of_worktrees_holds_their_work(project):
    project.git("worktree", "add", "-q", ".worktrees/inner", "-b", "inner")
    assert_all(project, None, ["rm -rf .worktrees"])
    project.write(".worktrees/inner/src/app.py", "work")
    assert_all(project, "delete?", ["rm -rf .worktrees"])


@pytest.mark.parametrize("language", ["de", "fr", "ja"])
def test_gits_language_does_not_change_a_verdict(project, monkeypatch, language):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("LANGUAGE", language)
    project.write("src/größe.py", "work")
    assert_all(project, "discard", ["git clean -fdX", "git clean -f src"])
    assert_all(project, None, ["git clean -fdx node_modules"])


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_a_tracked_env_file_may_hold_secrets_that_git_is_told_not_to_see(project, mark):
    project.git("update-index", mark, ".env.development")
    assert_all(project, None, ["cat .env.development"])
    project.write(".env.development", f"API_KEY={SECRET}\n")
    assert_all(project, "secret", ["cat .env.development"])
    assert_all(project, "env-file", ["rm .env.development"])


def test_git_overwrites_a_file_that_is_assumed_unchanged(project):
    project.git("update-index", "--assume-unchanged", "src/app.py")
    project.git("update-index", "--skip-worktree", "docs/guide.md")
    project.write("docs/guide.md", "mine")
    assert_all(project, None, ["git reset --hard"])
    project.write("src/app.py", "mine")
    assert_all(project, "discard", ["git reset --hard", "cd docs && git reset --hard", "git stash && git checkout ."])
    assert_all(project, "discard?", ["git restore src"])
    assert_all(project, None, ["git restore src/changed.py", "cp src/app.py app.old && git restore src/app.py"])
    assert "src/app.py, which git is told" in project.run("guard", "test", "git reset --hard", status=1).out


def test_a_clean_that_is_forced_twice_takes_worktrees(project):
    project.git("worktree", "add", "-q", ".worktrees/inner", "-b", "inner")
    project.write(".git/info/exclude", ".worktrees/\n")
    forced = ["git clean -ffdx .worktrees", "git clean -f --force -dX .worktrees", "git clean -ffdx .worktrees/inner"]
    assert_all(project, None, forced)
    project.write(".worktrees/inner/src/app.py", "work")
    assert_all(project, "discard", forced)
    assert_all(project, None, ["git clean -fdx .worktrees", "git clean -ffd"])


def test_a_clone_deep_in_a_folder_holds_its_work(project):
    project.write(".git/info/exclude", "deps/\n")
    project.git("clone", "-q", ".", "deps/acme/lib")
    assert_all(project, None, ["rm -rf deps", "git clean -ffdx deps"])
    project.write("deps/acme/lib/src/app.py", "patched")
    assert_all(project, "delete?", ["rm -rf deps", "rm -rf deps/*"])
    project.git("-C", "deps/acme/lib", "commit", "-qam", "Patch")
    assert_all(project, "delete?", ["rm -rf deps", "rm -rf deps/acme"])
    assert_all(project, "discard", ["git clean -ffdx deps"])
    assert_all(project, None, ["git clean -fdx deps", "cp -r deps old && rm -rf deps"])
    project.git("-C", "deps/acme/lib", "push", "-q", "origin", "HEAD:patched")
    assert_all(project, None, ["rm -rf deps", "git clean -ffdx deps"])


def test_a_repository_with_no_remote_is_a_trial_while_it_is_new(project, monkeypatch):
    project.git("init", "-q", "trials/new")
    project.git("-C", "trials/new", "commit", "-q", "--allow-empty", "-m", "Try")
    assert_all(project, None, ["rm -rf trials", "git clean -fd"])
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z")
    project.git("init", "-q", "trials/old")
    project.git("-C", "trials/old", "commit", "-q", "--allow-empty", "-m", "Keep")
    assert_all(project, "delete?", ["rm -rf trials"])


def test_source_in_a_folder_named_like_build_output_counts(project):
    for name in ("pkg/build/rules.py", "dist/index.js"):
        project.write(name, "")
    project.commit()
    project.write("build/made.js", "made")
    project.git("clone", "-q", ".", "tmp/trial")
    project.write("tmp/trial/src/app.py", "changed")
    assert_all(project, None, ["rm -rf pkg/build build tmp/trial"])
    for name in ("pkg/build/rules.py", "dist/index.js"):
        project.write(name, "changed")
    assert_all(project, "delete?", ["rm -rf pkg/build", "git rm -rf pkg/build"])
    assert_all(project, None, ["rm -rf dist"])


def test_a_harnesss_folder_holds_generated_files(project):
    project.write(".scratch/.keep", "")
    assert_all(project, "generated?", ["rm -rf .claude", "mv .codex /tmp/codex"])
    assert_all(project, None, ["rm -rf .scratch"])
    assert len(project.run("guard", "test", "rm .claude/settings.json", status=1).out.splitlines()[0]) < 400


def test_a_conflict_that_nobody_has_touched_is_no_work(project):
    project.git("branch", "topic")
    project.write("src/app.py", "ours\n")
    project.commit()
    project.git("switch", "-q", "topic")
    project.write("src/app.py", "theirs\n")
    project.write("src/merged.py", "merged\n")
    project.commit()
    project.git("switch", "-q", "-")
    assert subprocess.run(["git", "merge", "topic"], cwd=project.root, capture_output=True).returncode == 1
    assert_all(project, None, ["git checkout HEAD -- src/app.py", "git checkout topic -- src", "git reset --hard"])
    project.write("docs/guide.md", "work")
    assert_all(project, "discard", ["git reset --hard"])
    project.write("src/app.py", "both\n")
    assert_all(project, "discard?", ["git checkout HEAD -- src/app.py"])


def test_staged_work_that_a_revert_took_in_is_still_work(project):
    for text in ("one\n", "two\n"):
        project.write("src/app.py", text)
        project.commit()
    project.write("docs/guide.md", "work")
    project.git("add", "docs")
    assert subprocess.run(["git", "revert", "-n", "HEAD~1"], cwd=project.root, capture_output=True).returncode == 1
    assert_all(project, "discard", ["git reset --hard"])


def test_the_remedy_for_a_dropped_stash_is_not_to_stash(project):
    project.write("src/app.py", "work")
    project.git("stash", "-q")
    assert "Leave the stash in place" in project.run("guard", "test", "git stash drop", status=1).out
