"""Harnesses change their own settings files all the time, as when the user picks a model or removes a rule."""

import json

import pytest

FILE = ".claude/settings.json"


class Level:
    """A project or the home, with the flags that address it."""

    def __init__(self, repo, folder, flags):
        self.repo, self.folder, self.flags = repo, folder, flags

    def run(self, *words, status=0):
        return self.repo.run(*words, *self.flags, status=status)

    def save(self, settings):
        self.folder.write(FILE, json.dumps(settings))
        result = self.run("import", "claude", "opencode")
        self.run("sync")
        self.run("sync", "--check")
        return result


@pytest.fixture(params=["project", "home"])
def level(request, repo, home):
    if request.param == "home":
        home.spec("agnostic-ai.yaml", "targets: [claude, opencode]\n")
        return Level(repo, home, ["--global"])
    repo.manifest("claude, opencode")
    return Level(repo, repo, [])


def test_a_model_that_is_switched_back_is_taken_too(level):
    for model in ("opus", "sonnet", "opus", "sonnet"):
        level.save({"model": model})
        assert level.folder.data(FILE) == {"model": model}


def test_a_model_that_is_unset_stays_so(level):
    level.save({"model": "opus", "permissions": {"deny": ["Bash(rm:*)"]}})
    level.save({"permissions": {"deny": ["Bash(rm:*)"]}})
    assert "model" not in level.folder.data(FILE)


def test_an_allowance_that_is_narrowed_goes_from_every_harness_and_does_not_come_back_with_clean(level):
    level.save({"permissions": {"allow": ["Bash(ls:*)", "Bash(npm:*)"]}})
    narrowed = {"permissions": {"allow": ["Bash(ls:*)", "Bash(npm test:*)"]}}
    level.save(narrowed)
    assert level.folder.data(FILE) == narrowed
    assert len(level.folder.holding("npm test")) == 2
    assert level.folder.holding('"npm *"') == []
    level.run("clean")
    assert level.folder.data(FILE) == narrowed


def test_a_deleted_allowance_does_not_come_back_with_clean(level):
    level.save({"permissions": {"allow": ["Bash(ls:*)", "Bash(npm:*)"]}})
    level.save({"permissions": {"allow": ["Bash(ls:*)"]}})
    level.run("clean")
    assert level.folder.holding("npm") == []


def test_a_deleted_refusal_is_written_again(level):
    level.save({"permissions": {"deny": ["Bash(rm:*)", "Bash(sudo:*)"]}})
    assert "an output of it was deleted" in level.save({"permissions": {"deny": ["Bash(rm:*)"]}}).err
    assert level.folder.data(FILE)["permissions"]["deny"] == ["Bash(rm:*)", "Bash(sudo:*)"]


def test_a_file_that_was_written_anew_takes_no_allowance_away(level):
    level.save({"permissions": {"allow": ["Bash(ls:*)"]}})
    level.save({"theme": "dark"})
    assert level.folder.data(FILE)["permissions"] == {"allow": ["Bash(ls:*)"]}


def test_a_text_in_the_home_that_goes_back_to_an_earlier_one_is_an_edit(repo, home):
    home.spec("agnostic-ai.yaml", "targets: [claude]\n")
    first, second = '---\ndescription: "Goes"\n---\nGo.\n', "---\ndescription: Runs\nmodel: opus\n---\n\nGo.\n"
    for text in (first, second, first):
        home.write(".claude/commands/go.md", text)
        repo.run("import", "claude", "--global")
        repo.sync("--global")
        assert home.read(".claude/commands/go.md") == text


def stop_hooks(*commands):
    return {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command} for command in commands]}]}}


def test_a_removed_hook_stays_out_of_that_harness_alone(level):
    level.save(stop_hooks("ring-bell", "make tidy"))
    settings = level.folder.data(FILE) | stop_hooks("make tidy")
    assert "claude no longer gets it" in level.save(settings).err
    assert [name.rpartition("/")[2] for name in level.folder.holding("ring-bell")] == ["agnostic-ai.js"]
    level.run("clean")
    assert level.folder.holding("ring-bell") == []


def test_a_removed_server_stays_out_of_that_harness_alone_until_it_is_added_again(project):
    project.manifest("claude, codex")
    project.spec("mcps/db.yaml", "command: db-server\n")
    project.sync()
    before = project.read(".mcp.json")
    for text, files in (('{"mcpServers": {}}', []), (before, [".mcp.json"])):
        project.write(".mcp.json", text)
        project.run("import", "all")
        project.sync()
        assert project.holding("db-server") == [".codex/config.toml", *files]


def test_the_last_server_of_a_toml_file_can_be_removed(project):
    project.manifest("codex")
    project.spec("mcps/db.yaml", "command: db-server\n")
    project.sync()
    project.write(".codex/config.toml", 'model = "o9"\n')
    project.run("import", "codex")
    project.sync()
    assert project.holding("db-server") == []


def test_one_removed_command_of_several_does_not_take_the_others_along(project):
    project.manifest("claude")
    project.spec("hooks/end.yaml", "on: stop\ncommand: [ring-bell, make tidy]\n")
    project.sync()
    project.write(FILE, json.dumps(project.data(FILE) | stop_hooks("make tidy")))
    assert "an output of it was deleted" in project.run("import", "claude").err
    project.sync()
    assert project.holding("make tidy") == [FILE]


def test_an_entry_that_a_clone_never_had_was_not_removed(project):
    project.manifest("claude")
    project.spec("mcps/db.yaml", "command: db-server\n")
    project.sync()
    project.write(".mcp.json", '{"mcpServers": {}}')
    project.commit()
    clone = project.clone()
    clone.run("import", "claude")
    assert clone.read(".agnostic-ai/mcps/db.yaml") == "command: db-server\n"
