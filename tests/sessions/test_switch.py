"""Which session `switch` takes, how it starts a harness, and what it says when it cannot."""

import json
import shutil
import sys

import pytest
from sessions.stopped import PLACES, codex, plant_limited

RECORDER = f"#!{sys.executable}\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\nsys.exit(7)\n"


def taken(project, *flags, cwd="."):
    return project.run("switch", "--json", *flags, cwd=cwd).json["session"]


@pytest.mark.parametrize(
    ("words", "program", "expected"),
    [
        ("claude -- --allowedTools Bash", "claude", "PROMPT --allowedTools Bash"),
        ("codex", "codex", "PROMPT"),
        ("codex -- exec --json", "codex", "exec PROMPT --json"),
        ("gemini -- -m pro", "gemini", "-m pro -i PROMPT"),
        ("copilot -- -p", "copilot", "-p PROMPT"),
        ("opencode", "opencode", "--prompt PROMPT"),
        ("droid", "droid", "PROMPT"),
    ],
)
def test_the_harness_is_started_with_the_work_state(project, home, claude, words, program, expected):
    claude().ask("Round the totals to even")
    shutil.rmtree(project.root)  # No set-up is needed, and none is left behind.
    project.root.mkdir()
    home.write(f"bin/{program}", RECORDER, mode=0o755)
    result = project.shell(f'PATH="$HOME/bin:$PATH" agnostic-ai switch {words}')
    assert result.status == 7 and "Took claude session one" in result.err
    assert ["PROMPT" if "Round the totals" in word else word for word in result.json] == expected.split()
    assert project.tree() == {}


def test_the_latest_session_of_this_worktree_is_taken(project, home, claude):
    project.commit()
    project.git("worktree", "add", "-q", "nested")
    project.write("src/a.py", "")
    old = claude("old", age=900).ask("An older task")
    claude("below", age=600, cwd="src").ask("A task begun in a subfolder")
    claude("nested", age=300, cwd="nested").ask("A task in another worktree")
    claude("empty", age=100).ask("hi").reply("Hello.").ask("/exit")
    codex(home, f"{project.root}-other", "other", ("user", "Another project's task"))
    codex(home, project.root, "child", ("user", "A delegated task"), thread_source="subagent")
    old.path.touch()  # Closing a session changes its file.
    assert taken(project) == taken(project, cwd="src") == taken(project, "--session", "bel") == "below"
    assert taken(project, cwd="nested") == taken(project, "--session", "nested") == "nested"
    assert [row["session"] for row in project.run("switch", "--list", "--json").json["sessions"]] == ["below", "old"]
    codex(home, project.root, "latest", ("user", "The newest task"))
    assert (taken(project), taken(project, "--from", "claude")) == ("latest", "below")
    assert "The newest task" in project.run("switch", "--list").out.split("\n")[0]


def test_the_goal_survives_a_second_switch(project, home, claude):
    claude(age=600).ask("Round the totals, GOAL_MARK").edit("first.py")
    claude("unrelated", age=300).ask("Explain the licence").reply("It is MIT.")
    home.write("bin/codex", RECORDER, mode=0o755)
    [prompt] = project.shell('PATH="$HOME/bin:$PATH" agnostic-ai switch codex --session one').json
    codex(home, project.root, "second", ("user", prompt), ("assistant", "On it."), ("user", "Mind negative totals too"))
    text = project.run("switch", "--print").out
    assert (text.count("GOAL_MARK"), text.count("first.py"), text.count("negative totals")) == (1, 1, 1)
    assert "taken over from claude" in text and "licence" not in text


def test_the_goal_survives_a_session_that_was_told_to_continue(project, claude):
    claude(age=600).ask("Round the totals, GOAL_MARK").tasks(Tax="pending")
    claude("two").ask("continue").edit("second.py")
    work = project.run("switch", "--json").json
    assert (work["session"], work["request"]) == ("two", "Round the totals, GOAL_MARK")


def test_a_new_task_that_says_resume_is_not_passed_over(project, claude):
    claude(age=600).ask("Round the totals").reply("Done.")
    claude("two").ask("The resume upload rejects large PDF files")
    assert project.run("switch", "--json").json["request"] == "The resume upload rejects large PDF files"


def test_stale_outputs_are_named_and_left_alone(project, claude):
    claude().ask("Round the totals")
    project.manifest()
    project.spec("AGNOSTIC_AI.md", "Old\n")
    project.sync()
    assert "stale" not in project.run("switch", "--print").err
    project.spec("AGNOSTIC_AI.md", "New\n")
    assert "the outputs are stale" in project.run("switch", "--print").err
    assert project.holding("New") == []
    project.write("agnostic-ai.yaml", "targets: [")
    result = project.run("switch", "--print")
    assert "Round the totals" in result.out and "does not load" in result.err


def test_what_stands_in_the_way_is_said(project, home, claude, monkeypatch):
    monkeypatch.setenv("PATH", str(home / "bin"))

    def refusal(*words):
        return project.run("switch", *words, status=2).err

    assert "no harness to switch to" in refusal()
    assert "no session with any work began in" in refusal("codex")
    claude("ab1").ask("Round the totals")
    claude("ab2").ask("Round the tax")
    assert "`codex` is not on PATH" in refusal("codex")
    assert "switch --print" in refusal("zed")
    assert "cannot be read yet" in refusal("--print", "--from", "zed")
    assert "fits 2 sessions" in refusal("--print", "--session", "ab")
    assert "no session has the id" in refusal("--print", "--session", "zz")
    assert "no such file" in refusal("--print", "--session", "gone.jsonl")
    assert "damaged" in refusal("--print", "--session", home.write("junk.jsonl", b"\0\xff junk"))


def test_damage_is_reported_and_the_rest_is_read(project, home, claude):
    session = claude(age=60).ask("Round the totals")
    with open(session.path, "a") as file:
        file.write('{"type": "assistant", "mess')
    claude("junk").path.write_bytes(b"\0\0\0 junk\n")
    home.write(PLACES["opencode"], "no database")
    result = project.run("switch", "--print")
    assert "Round the totals" in result.out and "half-written" in result.out
    assert all(words in result.err for words in ("half-written", "junk.jsonl is damaged", "opencode's sessions"))


@pytest.mark.parametrize("name", [name for name in PLACES if name != "opencode"])
def test_a_transcript_that_is_cut_anywhere_gives_its_request(project, home, name):
    path = plant_limited(home, name, project.root)
    whole = path.read_bytes()
    for end in range(whole.index(b"\n", whole.rindex(b"CONSTRAINT_MARK")), len(whole), 1499):
        path.write_bytes(whole[:end])
        assert "CONSTRAINT_MARK" in json.loads(project.run("switch", "--json").out)["request"]
