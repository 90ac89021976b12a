"""Every index reaches a real harness exactly once, by whichever way it comes."""

import pytest

HARNESSES = ["claude", "codex", "opencode"]
MANIFEST = f"targets: [{', '.join(HARNESSES)}]\nbuiltins: [memory]\n"
MARKS = ["TEAM_MARK", "PERSONAL_MARK", "GLOBAL_MARK", "[EXPIRED 2020-01-01]", "1 memory proposal waiting"]


def remember(project):
    project.run("memory", "add", "TEAM_MARK", "--name", "team", "--expires", "2020-01-01")
    project.run("memory", "add", "PERSONAL_MARK", "--name", "mine", "--personal")
    project.run("memory", "add", "GLOBAL_MARK", "--name", "everywhere", "--global")
    project.spec("local/inbox/idea.md", "An idea\n")


def assert_once(session, marks=MARKS):
    assert {mark: session.first.count(mark) for mark in marks} == dict.fromkeys(marks, 1)


@pytest.mark.parametrize("name", HARNESSES)
@pytest.mark.parametrize("synced", ["project", "home", "both"])
def test_each_index_arrives_once(project, home, harness, name, synced):
    project.write("agnostic-ai.yaml", MANIFEST if synced != "home" else f"targets: [{name}]\n")
    project.spec("local/rules/mine.md", "LOCAL_RULE_MARK\n")
    project.commit()
    project.sync()
    if synced != "project":
        home.spec("agnostic-ai.yaml", MANIFEST)
        project.sync("--global")
    remember(project)
    assert_once(harness(name), [*MARKS, "LOCAL_RULE_MARK"])


def test_claude_gets_the_personal_index_when_its_own_memory_is_elsewhere(project, home, harness):
    project.write("agnostic-ai.yaml", MANIFEST)
    project.write(".claude/settings.local.json", f'{{"autoMemoryDirectory": "{home / "mine"}"}}')
    project.sync()
    remember(project)
    assert_once(harness("claude"))


def test_claude_gets_the_newest_personal_facts_past_its_own_cap(project, harness):
    project.write("agnostic-ai.yaml", MANIFEST)
    project.sync()
    project.spec("local/memory/MEMORY.md", "".join(f"- [Fact](f{n}.md): MARK_{n}_\n" for n in range(210)))
    session = harness("claude")
    assert_once(session, [f"MARK_{n}_" for n in range(210) if n != 200])
    assert session.first.count("\\n- [Fact](f200.md)") == 1  # its own warning quotes the first line that it cut


def test_claude_in_a_subfolder_is_served_by_the_home_hook(project, home, harness):
    project.write("agnostic-ai.yaml", MANIFEST)
    project.write("src/a.txt", "")
    project.commit()
    home.spec("agnostic-ai.yaml", MANIFEST)
    project.sync()
    project.sync("--global")
    remember(project)
    assert_once(harness("claude", cwd="src"))


@pytest.mark.parametrize("name", ["copilot", "factory", "qwen", "pi", "hermes", "openclaw"])
def test_the_homes_start_hook_gives_the_rule_beside_the_index(project, home, harness, name):
    (project / "agnostic-ai.yaml").unlink()
    project.commit()
    home.spec("agnostic-ai.yaml", f"targets: [{name}]\nbuiltins: [memory]\n")
    project.sync("--global")
    remember(project)
    assert_once(harness(name), ["Propose each fact", "TEAM_MARK"])
