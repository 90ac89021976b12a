import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.sessions.archiving.suggest import parse_answer

FACT = "Totals round to even."
ANSWER = json.dumps([{"text": FACT, "reason": "The user said so"}])
MODEL = "python model.py"
SCRIPTS = {
    "model.py": """\
        import sys
        with open("requests.txt", "ab") as requests:
            requests.write(sys.stdin.buffer.read())
        print(open("answer.txt").read())
        """,
    "wait.py": """\
        import os, time
        for _ in range(600):
            if os.path.exists("go"):
                break
            time.sleep(0.1)
        """,
}
SETTING = f"memory:\n  suggest:\n    command: {MODEL}\n"
INBOX = ".agnostic-ai/local/inbox"


@pytest.fixture(autouse=True)
def conversation(project, chat):
    project.write("answer.txt", ANSWER)
    for name, script in SCRIPTS.items():
        project.write(name, script)
    chat.say("Always round to even", "Noted")
    chat.hook("archive")


def suggest(project, *flags, status=0):
    return project.run("memory", "suggest", *flags, status=status)


def queued(project):
    return [path.read_text() for path in (project / INBOX).glob("*.md")]


def test_proposals_go_to_the_queue_and_turns_are_sent_once(project, chat):
    project.spec("memory/MEMORY.md", "- [Known](known.md): INDEX_LINE\n")
    assert "Always round" in suggest(project, "--dry-run").out
    assert FACT in suggest(project, "--command", MODEL).out
    assert "INDEX_LINE" in project.read("requests.txt")
    assert len(queued(project)) == 1 and FACT in queued(project)[0]
    assert [path.name for path in (project / ".agnostic-ai/memory").iterdir()] == ["MEMORY.md"]
    assert "No new turns" in suggest(project, "--command", MODEL).out
    chat.say("One more thing")
    chat.hook("archive")
    assert "0 new proposals from 1 turn" in suggest(project, "--command", MODEL).out
    assert project.read("requests.txt").count("Always round") == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo 'I am sorry'", "no JSON array"),
        ('echo \'[{"text": "cut\'', "no JSON array"),
        ("exit 0", "no JSON array"),
        (f"{MODEL} && echo No credit>&2 && exit 3", "status 3: No credit"),
        ("python wait.py & python wait.py", "no answer within 3 seconds"),
        ("agnostic-ai memory suggest --command true", "the command failed"),
    ],
)
def test_a_command_that_fails_loses_nothing(project, command, cause):
    assert cause in suggest(project, "--command", command, "--timeout", 3, status=2).err
    assert not queued(project)
    assert "1 new proposal from 2 turns" in suggest(project, "--command", MODEL).out


def test_a_proposal_with_a_secret_is_dropped_alone(project):
    project.write("answer.txt", json.dumps([FACT, "The token is ghp_" + "a1B2" * 9]))
    assert "1 proposal left out" in suggest(project, "--command", MODEL).err
    assert len(queued(project)) == 1


def test_only_an_untracked_or_home_manifest_names_the_command(project, home):
    assert "no command is named" in suggest(project, status=2).err
    project.manifest(more=SETTING)
    assert "git tracks" in suggest(project, status=2).err
    project.write("agnostic-ai.local.yaml", SETTING)
    project.commit()
    assert "git tracks" in suggest(project, status=2).err
    assert not project.has("requests.txt")
    home.write(".agnostic-ai/agnostic-ai.yaml", SETTING)
    assert FACT in suggest(project).out


@pytest.mark.parametrize(
    ("file", "more", "starts"),
    [
        ("agnostic-ai.local.yaml", "", [12, 24]),
        ("agnostic-ai.local.yaml", "    auto: false\n", []),
        ("agnostic-ai.yaml", "", []),
    ],
)
def test_the_stop_hook_starts_it_every_twelve_turns(project, chat, monkeypatch, file, more, starts):
    project.git("init", "-q")
    project.write(file, SETTING + more)
    seen = []
    monkeypatch.setattr("agnostic_ai.handlers.archive._start_suggesting", lambda _, done: seen.append(done.turns))
    for _ in range(12):
        chat.say("Question", "Reply")
        chat.hook("archive")
        chat.hook("archive")
    assert seen == starts


def test_it_runs_detached_and_its_commands_own_hooks_stand_down(project, chat, start_chat):
    project.git("init", "-q")
    inner = start_chat("inner")
    inner.say(*["Inner"] * 12)
    project.write("payload.json", json.dumps(inner.payload("Stop")))
    command = f"python wait.py && agnostic-ai hook archive < payload.json && {MODEL}"
    project.write("agnostic-ai.local.yaml", json.dumps({"memory": {"suggest": {"command": command}}}))
    chat.say(*["More"] * 10)
    assert project.start("agnostic-ai hook archive", stdin=chat.payload("Stop")).text == ""
    assert not queued(project)
    project.write("go", "")
    for _ in range(600):
        time.sleep(0 if queued(project) else 0.05)
    assert FACT in queued(project)[0]
    assert not inner.archive.exists()


@pytest.mark.parametrize(
    "answer",
    [
        f"[1] started\nHere you are:\n```json\n{ANSWER}\n```\n",
        f"Sure.\n- {FACT}\n",
        ANSWER[1:-1],
        json.dumps({"memories": [FACT]}, indent=2),
        json.dumps({"result": ANSWER}),
    ],
)
def test_answers_are_read_as_models_give_them(answer):
    assert [proposal.text for proposal in parse_answer(answer)] == [FACT]


@given(st.lists(st.sampled_from(["[", "]", "{", "}", '"text"', '"result"', ":", ",", "1", "null", "\n", "- "])))
def test_any_answer_gives_proposals_or_none(pieces):
    assert all(proposal.text for proposal in parse_answer("".join(pieces)) or ())
