"""Secrets in files whose names do not say so, and other leaks that people have reported."""

import json

import pytest
from guard_support import SECRET, assert_all

pytestmark = pytest.mark.usefixtures("repository")

CONFIG = f"port: 3000\nmail:\n  api_key: {SECRET}\n"


def ignore(project, *patterns):
    project.write(".gitignore", project.read(".gitignore") + "".join(f"{pattern}\n" for pattern in patterns))
    project.commit()


def test_an_ignored_settings_file_is_judged_by_what_is_printed_of_it(project):
    ignore(project, "config/", "*.tfvars")
    project.write("config/app.yaml", CONFIG)
    project.write("terraform.tfvars", f'tunnel_token = "{SECRET}"\n')
    project.write("config/plain.yaml", "port: 3000\nmax_tokens: 4096\napi_key: ${MAIL_KEY}\n")
    shown = [
        "cat config/app.yaml",
        "sed -n '1,9p' terraform.tfvars",
        "grep key config/app.yaml",
        "yq . config/app.yaml",
    ]
    assert_all(project, "secret?", [*shown, "cat config/app.yaml | tail -1"])
    hidden = ["head -2 config/app.yaml", "cat config/app.yaml | grep port", "yq .port config/app.yaml"]
    assert_all(
        project, None, [*hidden, "cat config/plain.yaml", "wc -l config/app.yaml", "cp config/app.yaml config/b.yaml"]
    )


def test_a_file_that_git_has_or_will_have_may_be_read(project):
    project.write("compose.yaml", CONFIG)
    project.commit()
    project.write("fixture.yaml", CONFIG)
    project.write("node_modules/a/config.yaml", CONFIG)
    assert_all(project, None, ["cat compose.yaml", "cat fixture.yaml", "cat node_modules/a/config.yaml"])


def test_a_harnesss_settings_in_the_home_may_hold_a_key(project, home):
    file = home.write(".claude/settings.json", json.dumps({"env": {"MAIL_API_KEY": SECRET}, "model": "a"}, indent=2))
    assert_all(project, "secret?", ["cat ~/.claude/settings.json", "python3 -m json.tool ~/.claude/settings.json"])
    assert_all(project, None, ["jq .model ~/.claude/settings.json"])
    call = {"hook_event_name": "PreToolUse", "tool_name": "Read", "tool_input": {"file_path": str(file)}}
    reply = project.run("hook", "guard", "--target", "claude", stdin=call)
    assert reply.json["hookSpecificOutput"]["permissionDecision"] == "ask"
    assert SECRET not in reply.text


def test_a_path_that_the_manifest_allows_may_be_read(project):
    ignore(project, "local.yaml")
    project.write("local.yaml", CONFIG)
    project.manifest("claude, codex", "builtins: [guards]\nguards: {allow: {paths: [local.yaml]}}")
    assert_all(project, None, ["cat local.yaml"])


def test_the_address_of_a_remote_may_hold_a_token(project):
    shown = ["git remote -v", "git remote get-url origin", "git config -l", "git config --get remote.origin.url"]
    project.git("remote", "add", "origin", "https://ada@example.com/shop.git")
    assert_all(project, None, [*shown, "cat .git/config"])
    project.git("remote", "set-url", "origin", f"https://ada:{SECRET}@example.com/shop.git")
    assert_all(project, "secret?", [*shown, "cat .git/config", "git remote -v | head -1"])
    hidden = [
        "git remote",
        "git remote -v | sed 's|//.*@|//|'",
        "git config -l | grep user.name",
        "git config user.name",
    ]
    assert_all(project, None, [*hidden, 'git clone "$(git remote get-url origin)" /tmp/trial'])


def test_only_the_remote_that_is_printed_counts(project):
    project.git("remote", "add", "origin", "https://example.com/shop.git")
    project.git("remote", "add", "fork", f"https://ada:{SECRET}@example.com/shop.git")
    shown = [
        "git remote -v | grep fetch",
        "git remote show fork",
        "git -C src remote -v",
        "git --no-pager config list",
        "git config --get-regexp '^remote'",
        'for name in $(git remote); do git remote get-url "$name"; done',
    ]
    assert_all(project, "secret?", shown)
    hidden = ["git remote get-url origin", "git remote -v | grep origin", "git config remote.origin.url"]
    assert_all(project, None, [*hidden, "git remote get-url missing", "git config --global -l"])


def test_the_guard_changes_no_setting_of_git(project):
    project.git("remote", "add", "fork", f"https://ada:{SECRET}@example.com/shop.git")
    before = project.read(".git/config")
    changes = [
        "git config remote.fork.url https://example.com/shop.git",
        "git config --unset remote.fork.url",
        "git config unset remote.fork.url",
        "git config --remove-section remote.fork",
        "git remote -v remove fork",
    ]
    assert_all(project, None, changes)
    assert project.read(".git/config") == before


def test_a_repository_in_the_project_has_its_own_remotes(project):
    project.git("clone", "-q", ".", "vendor/library")
    project.git("-C", "vendor/library", "remote", "set-url", "origin", f"https://ada:{SECRET}@example.com/shop.git")
    assert_all(project, "secret?", ["cd vendor/library && git remote -v", "git -C vendor/library remote -v"])
    assert_all(project, None, ["git remote -v"])


def test_the_users_own_settings_of_git_may_hold_a_token(project, home):
    project.git("remote", "add", "origin", "https://example.com/shop.git")
    shown = ["git config --global --list", "git config -l", "git remote -v", "cat ~/.gitconfig"]
    project.git("config", "--global", "user.signingkey", "3AA5C34371567BD2")
    assert_all(project, None, shown)
    project.git("config", "--global", f"url.https://ada:{SECRET}@example.com/.insteadOf", "https://example.com/")
    assert_all(project, "secret?", shown)
    assert_all(project, None, ["git config --local -l", "git config remote.origin.url", "git config -l --name-only"])


def test_a_token_in_a_setting_of_git_is_known_by_its_name(project):
    project.git("config", "forge.token", SECRET)
    assert_all(project, "secret?", ["git config forge.token", "git config get forge.token", "git config -l"])
    assert_all(project, None, ["TOKEN=$(git config forge.token) make release", "git config forge.user"])


def test_backticks_in_a_message_may_send_the_environment_away(project):
    assert_all(project, "secret", ['gh issue create --title Docs --body "The guide leaves out `env` and more."'])
    assert_all(project, None, ["gh issue create --title Docs --body 'The guide leaves out `env` and more.'"])


def test_git_clean_takes_the_whole_ignored_folder_above_a_path(project):
    ignore(project, "config/")
    for name in ("config/deploy.sh", "config/skills/a.md", "node_modules/b/c.js"):
        project.write(name, "work\n")
    assert_all(project, "discard", ["git clean -fdX -- config/skills"])
    assert_all(project, None, ["git clean -fdX -- config", "git clean -fdX -- node_modules/b"])
    project.git("clean", "-fdX", "--", "config/skills")
    assert not project.has("config/deploy.sh")


def test_an_ignored_env_file_of_another_name_may_not_be_forced_into_git(project):
    ignore(project, "env/")
    project.write("env/env.test", f"DB_PASSWORD={SECRET}\n")
    project.write("env/env.local", "PORT=3000\n")
    assert_all(project, "secret?", ["git add -f env/env.test"])
    assert_all(project, None, ["git add -f env/env.local"])
