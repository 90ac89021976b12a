"""Pins, the room that the indexes share, restoring, and the day's note."""

import json
from datetime import date, timedelta

import pytest
from support import only_hook

FACTS = ".agnostic-ai/memory"
FOLDERS = {"project": "memory", "personal": "local/memory"}


@pytest.fixture(autouse=True)
def enabled(project):
    project.manifest("codex", "builtins: [memory]")


def told(project):
    project.sync()
    command = only_hook(project.data(".codex/hooks.json"))
    reply = project.shell(command, {})
    return reply.json["hookSpecificOutput"]["additionalContext"] if reply.out else ""


def fill(project, scope, number, kind="project", word="x"):
    for n in range(number):
        fields = f"description: {scope} {n} {word * 110}\ntype: {kind}"
        project.spec(f"{FOLDERS[scope]}/{scope}{n:03}.md", f"---\n{fields}\n---\n{scope}{n}z\n")
    project.run("memory", "index")


def shown(project, name):
    return project.run("memory", "show", name, "--json").json["fact"]


@pytest.mark.parametrize("others", ["project", "user"])
def test_pinned_facts_and_feedback_outlast_newer_facts(project, others):
    project.run("memory", "add", "PLAIN", "--name", "plain")
    project.run("memory", "add", "PINNED", "--name", "pinned")
    project.run("memory", "add", "FEEDBACK", "--type", "feedback", "--personal")
    project.run("memory", "pin", "pinned")
    fill(project, "project", 55)
    fill(project, "personal", 55, others)
    text = told(project)
    assert [word in text for word in ("PLAIN", "PINNED", "FEEDBACK", "personal054")] == [False, True, True, True]
    project.run("memory", "unpin", "pinned")
    assert "PINNED" not in told(project)


@pytest.mark.parametrize("word", ["x", "é"])
def test_lint_and_health_name_the_lines_that_the_hook_cuts(project, word):
    fill(project, "project", 55, word=word)
    fill(project, "personal", 55, word=word)
    text = told(project)
    [load] = project.run("memory", "health", "--json").json["harnesses"]
    lines = project.read(f"{FACTS}/MEMORY.md").splitlines()
    assert load["left_out"]["project"] == [line for line in lines if line not in text] != []
    findings = project.run("memory", "lint", "--json", status=1).json["findings"]
    assert [(each["code"], each["scope"]) for each in findings] == [("over-budget", scope) for scope in FOLDERS]
    assert "share one start text" in project.run("memory", "add", "One more").err
    project.manifest("claude", "builtins: [memory]")  # Claude loads both indexes by itself.
    project.run("memory", "lint")


def test_a_pin_changes_nothing_else(project):
    project.run("memory", "add", "Deploys go through main", "--name", "a")
    before = project.tree()
    assert project.run("memory", "pin", "a", "--json").json["facts"][0]["pinned"]
    assert project.frontmatter(f"{FACTS}/a.md")["metadata"] == {"type": "project", "pinned": True}
    assert "[pinned]" in project.run("memory", "list").out
    project.run("memory", "unpin", "a")
    assert project.tree() == before


@pytest.mark.parametrize("scope", ["project", "personal", "global"])
def test_a_forgotten_fact_returns_to_its_store(project, home, scope):
    project.run("memory", "add", "Deploys go through main", "--name", "a", f"--{scope}")
    before = shown(project, "a")
    project.run("memory", "forget", "a")
    assert f"{scope}/a (forgotten)" in project.run("memory", "restore").out
    project.run("memory", "restore", "a")
    assert shown(project, "a") == before
    project.run("memory", "lint")
    assert "no earlier version" in project.run("memory", "restore", "a", status=2).err


def test_a_line_that_was_worded_by_hand_returns(project):
    project.spec("memory/a.md", "Deploys go through main\n")
    project.spec("memory/MEMORY.md", "- [Shipping](a.md): my words\n")
    project.run("memory", "forget", "a")
    project.run("memory", "restore", "a")
    assert project.read(f"{FACTS}/MEMORY.md") == "- [Shipping](a.md): my words\n"


def test_an_update_is_undone_and_so_is_the_undoing(project):
    project.run("memory", "add", "first", "--name", "a")
    for change in (["second"], ["third"], ["--expires", "1y"]):
        project.run("memory", "update", "a", *change)
    project.run("memory", "pin", "a")
    fact = project.run("memory", "restore", "a", "--json").json["fact"]
    assert (fact["text"], fact["expires"], fact["pinned"]) == ("third", None, True)
    assert project.run("memory", "restore", "a", "--json").json["fact"]["expires"]
    oldest = project.run("memory", "restore", "a", "--list", "--json").json["versions"][-1]
    project.run("memory", "restore", "a", "--version", oldest["id"])
    assert project.read(f"{FACTS}/MEMORY.md") == "- [A](a.md): first\n"
    project.run("memory", "restore", "a", "--version", "zz", status=2)


@pytest.mark.parametrize(("was_committed", "scope"), [(True, "project"), (False, "personal")])
def test_a_backup_that_names_no_scope_enters_git_only_if_it_was_there(project, was_committed, scope):
    text = "---\nname: a\n---\nOld words\n"
    if was_committed:
        project.spec("memory/a.md", text)
    project.commit()
    (project / f"{FACTS}/a.md").unlink(missing_ok=True)
    project.spec("local/backups/memory/a.2026-01-05.3fa29c.md", text)
    assert project.run("memory", "restore", "a", "--json").json["fact"]["scope"] == scope


def test_a_backup_that_came_with_the_checkout_is_passed_over(project):
    project.spec("local/backups/memory/a.2026-01-05.3fa29c.personal.md", "Planted\n")
    project.commit()
    project.run("memory", "restore", "a", status=2)


def test_restore_memory_brings_the_fact_back_and_leaves_no_stray_file(project):
    project.run("memory", "add", "Deploys go through main", "--name", "x")
    project.run("memory", "forget", "x")
    assert project.run("restore", "--json").json["backups"] == []
    project.run("restore", "memory", "--dry-run")
    assert not project.has(f"{FACTS}/x.md")
    project.run("restore", "memory")
    assert shown(project, "x")["text"] == "Deploys go through main"
    assert project.outputs() == {}


def hand_off(project, goal):
    return project.run("handoff", "write", "--tool", "codex", stdin=f"## Goal\n{goal}\n## Gotchas\nPRIVATE\n")


def test_a_handoff_adds_a_line_to_the_days_note_and_the_start_text_points_to_it(project):
    project.commit()
    hand_off(project, "No vault yet")
    assert not project.has(".agnostic-ai/vault")
    project.run("vault", "init")
    assert told(project) == ""
    today, yesterday, earlier = (f"vault/daily/{date.today() - timedelta(days)}.md" for days in range(3))
    project.spec(yesterday, "")
    project.spec(earlier, "")
    hand_off(project, "Never parse [[brackets]] or [links](gone.md) twice")
    note = project.read(f".agnostic-ai/{today}")
    assert "Handoff on `main`: Never parse" in note
    assert "PRIVATE" not in note
    assert [name in told(project) for name in (today, yesterday, earlier)] == [True, True, False]
    assert project.run("memory", "consolidate", "--json").json["proposals"] == []


def test_two_branches_that_start_the_same_days_note_merge(project):
    project.run("vault", "init")
    project.commit()
    for branch in ("left", "right"):
        project.git("switch", "-qc", branch, "main")
        hand_off(project, f"Goal {branch}")
        project.commit()
    project.git("merge", "-q", "left", "-m", "merge")
    assert project.read(f".agnostic-ai/vault/daily/{date.today()}.md").count("Handoff on") == 2


def test_a_note_that_cannot_be_written_does_not_cost_the_handoff(project):
    project.run("vault", "init")
    project.spec(f"vault/daily/{date.today()}.md", b"caf\xe9")
    result = hand_off(project, "Ship")
    assert "Saved the handoff" in result.out
    assert "has no line for this handoff" in result.err


SECRETS = {
    "Rails master key: " + "3f9a1c7e" * 4: "3f9a1c7e",
    "the NAS sudo password is correct horse battery staple": "horse",
    "Connect with redis-cli -a Tr0ub4dor3x": "tr0ub4dor3x",
    "pw for the keystore is Tr0ub4dor3x": "tr0ub4dor3x",
}


@pytest.mark.parametrize("text", SECRETS)
def test_a_secret_is_refused_and_a_false_alarm_can_be_overruled(project, text):
    assert "--allow-secret" in project.run("memory", "add", text, status=2).err
    fact = project.run("memory", "add", text, "--allow-secret", "--json").json["fact"]
    assert fact["text"].startswith(text)
    assert SECRETS[text] not in json.dumps([fact["path"], project.read(f"{FACTS}/MEMORY.md")]).lower()
    project.run("memory", "store", "dev", "ops", text, "--allow-secret")
    project.run("memory", "lint")


@pytest.mark.parametrize(
    "text",
    [
        "The sudo password is in the team vault",
        "The NAS password is rotated every ninety days",
        "The password is never written to logs",
        "The admin password is hashed using bcrypt internally",
        "The password is eight characters minimum length",
        "Connect with redis-cli -a $REDIS_PASSWORD",
        "pw for the keystore is in 1Password",
        "The Rails master key is in config/master.key",
        "cache key: " + "3f9a1c7e" * 4,
    ],
)
def test_a_text_that_only_speaks_of_a_secret_is_saved(project, text):
    project.run("memory", "add", text)


def test_the_help_puts_everyday_commands_first(project):
    text = project.run("memory", "--help").out
    assert text.index("Every day:\n  add ") < text.index("Upkeep:") < text.index("  consolidate")
