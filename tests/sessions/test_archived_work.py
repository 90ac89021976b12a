"""The archive's records of commands, failures, edits and plans."""

import json

import pytest
from sessions.stopped import PLACES, codex, plant_limited

ARCHIVE = ".agnostic-ai/local/archive"


def shown(project, *words):
    return project.run("archive", "show", *words, "--json").json


def hits(project, *words):
    return project.run("memory", "search", *words, "--json").json["hits"]


def hook(project, session, event="Stop"):
    payload = {"hook_event_name": event, "session_id": session.session, "transcript_path": str(session.path)}
    assert not project.run("hook", "archive", "--target", "claude", stdin=payload).text


def test_import_takes_the_work_of_every_harness(project, home):
    for name in PLACES:
        plant_limited(home, name, project.root)
    rows = project.run("archive", "import", "--json").json["conversations"]
    assert [row["target"] for row in rows] == sorted(PLACES)
    for row in rows:
        kinds = [step["kind"] for step in shown(project, row["session"])["steps"]]
        assert [kind for kind in kinds if kind not in ("plan", "stop")] == ["edit", "command", "failure"]
        assert ("plan" in kinds) == (row["target"] != "pi")
    found = [hit for hit in hits(project, "AssertionError: ERROR_MARK") if "ERROR_MARK" in hit["text"]]
    assert sorted((hit["target"], hit["step"]) for hit in found) == [(name, "failure") for name in sorted(PLACES)]
    assert len(hits(project, "--file", "edited_mark.py")) == len(PLACES)
    before = project.tree()
    project.run("archive", "import")
    assert all(project.tree()[k] == before[k] for k in before if "archive" in k)


def test_a_result_that_comes_after_a_run_of_the_hook_joins_its_command(project, claude):
    session = claude().ask("Mend the build").call("Bash", command="make --> all")
    hook(project, session, "PreCompact")
    hook(project, session.result("Exit code 2\nno rule", is_error=True).reply("It fails."))
    assert [(s["turn"], s["text"]) for s in shown(project)["steps"]] == [(1, "$ make --> all\nexit 2\nno rule")]


def test_a_file_of_the_first_release_grows_and_keeps_its_numbers(project, claude):
    session = claude().ask("Why does it round down?").reply("It is cut off.")
    hook(project, session)
    path = project / ARCHIVE / "claude-one.md"
    old = path.read_text()
    assert "+ " not in old and "waiting" not in old  # With no steps, the file is as that release wrote it.
    hook(project, session.ask("Mend it").run("pytest", "1 failed", status=1).reply("## 3+ command\nMended."))
    assert path.read_text().startswith(old)
    assert [message["turn"] for message in shown(project)["messages"]] == [1, 2, 3, 4]
    last = shown(project, "one", "--last", "2")
    assert [message["text"] for message in last["messages"]] == ["Mend it", "## 3+ command\nMended."]
    assert [step["kind"] for step in last["steps"]] == ["failure"]
    session.path.write_text("\n" + session.path.read_text())
    hook(project, session.edit("a.py"))
    assert [(step["turn"], step["kind"]) for step in shown(project)["steps"]] == [(3, "failure"), (4, "edit")]


def test_a_torn_step_is_written_again(project, claude):
    session = claude().ask("Mend the build")
    hook(project, session)
    with open(project / ARCHIVE / "claude-one.md", "a", newline="\n") as file:
        file.write("\n## 1+ command\n\n$ ma")
    hook(project, session.run("make"))
    assert [step["text"] for step in shown(project)["steps"]] == ["$ make\nexit 0"]


def test_the_next_session_catches_up_on_one_that_died(project, claude):
    claude("finished", age=120).ask("From before the archive was on").reply("Done.")
    claude("dead", age=60).ask("Mend the build").call("Bash", command="make walrus")
    hook(project, claude("new"), "SessionStart")
    assert [hit["session"] for hit in hits(project, "walrus before")] == ["dead"]
    project.run("archive", "prune", "dead")
    hook(project, claude("newer"), "SessionStart")
    assert project.run("archive", "list", "--json").json["conversations"] == []


def test_what_touched_or_names_a_file_is_listed(project, claude):
    for path in ("src/money.py", "vendor/src/money.py", "src/tax.py"):
        project.write(path, "")
    project.commit()
    claude("editor", age=60).ask("Round the totals").edit("src/money.py").edit("src/money.py")
    claude("talker").ask(f"What is in {project.root}/src/money.py?").reply("And tax.py?")
    claude("other").ask("Update the vendored copy").edit("vendor/src/money.py").run("rm src/money.pyc")
    project.run("archive", "import")
    project.spec("memory/cents.md", "---\nname: cents\ndescription: Cents\n---\n`src/money.py` counts in cents.\n")
    project.run("handoff", "write", stdin="## In progress\n- Rewriting src/money.py.\n")
    found = hits(project, "--file", "src/money.py")
    assert (found[0]["session"], found[0]["step"]) == ("editor", "edit")
    assert sorted(hit.get("session", hit["source"]) for hit in found[1:]) == ["facts", "handoffs", "talker"]
    assert project.run("memory", "search", "--file", "money.py", "--json", cwd="src").json["hits"] == found
    assert [hit["session"] for hit in hits(project, "--file", "src/tax.py")] == ["talker"]
    assert [hit["source"] for hit in hits(project, "cents vendored", "--file", "src/money.py")] == ["facts"]


def test_codex_subagents_and_copied_history_stay_out(project, home):
    history = [("user", "why is the walrus total wrong"), ("assistant", "It is cut off.")]
    copied = [("session_meta", {"id": "parent"}), *history]
    codex(home, project.root, "fork", *copied, ("user", "a new question"), forked_from_id="parent")
    codex(home, project.root, "parent", *history)
    codex(home, project.root, "child", ("user", "delegated heron task"), source={"subagent": {}})
    rows = project.run("archive", "import", "--json").json["conversations"]
    assert {row["session"]: row["turns"] for row in rows} == {"parent": 2, "fork": 1}


def test_a_claude_fork_is_known_by_its_first_message(project, claude):
    for name, age in (("parent", 60), ("fork", 0)):
        session = claude(name, age=60).add("user", "why is the walrus wrong", uuid="first").reply("It is cut off.")
        session.age = age
    session.ask("a new question")
    rows = project.run("archive", "import", "--json").json["conversations"]
    assert {row["session"]: row["turns"] for row in rows} == {"parent": 2, "fork": 1}


def test_a_compressed_rollout_is_not_passed_over_in_silence(project, home):
    home.write(".codex/sessions/2026/09/01/rollout-2026-old.jsonl.zst", b"(\xb5/\xfd")
    assert "1 compressed transcript" in project.run("archive", "import", "--target", "codex").err


@pytest.mark.parametrize(("builtins", "cause"), [([], "Add `archive`"), (["archive"], "The archive is on")])
def test_an_empty_list_gives_the_true_cause(project, builtins, cause):
    project.manifest("claude", f"builtins: {json.dumps(builtins)}")
    assert cause in project.run("archive", "list").out
