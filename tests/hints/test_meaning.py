"""The skill hints with semantic search on, through the hook and with the real model."""

import re

import pytest
from embedding_model import model_in
from systems import needs_semantic

from agnostic_ai.base import processes
from agnostic_ai.handlers import hints

VECTORS = ".agnostic-ai/local/state/hints-claude.vectors.json"
PARAPHRASE = "transcribe this voice memo"
OTHER_SENSE = "turn the firewall off and record the packet loss between the router and the backup gateway"

pytestmark = needs_semantic


@pytest.fixture(autouse=True)
def synced(project, monkeypatch):
    monkeypatch.setattr(hints, "MEANING_TIME_LIMIT", 120)  # A busy machine must not decide a test.
    project.manifest("claude", "builtins: [skill-hints]")
    project.spec("skills/dictation/SKILL.md", "---\ndescription: Turn recorded speech into text.\n---\nSteps.\n")
    project.sync()


def turn_on(project, home):
    project.run("memory", "semantic", "on", "--model", model_in(home))


def named(project, prompt):
    project.spec("local/state/hints-recent.json", "")
    result = project.run("hook", "hints", stdin={"prompt": prompt})
    assert result.err == ""
    return re.findall(r"\\n- (\S+) ", result.out)


def test_meaning_finds_a_paraphrase_and_rules_out_another_sense(project, home):
    assert (named(project, PARAPHRASE), named(project, OTHER_SENSE)) == ([], ["dictation"])
    turn_on(project, home)
    assert (named(project, PARAPHRASE), named(project, OTHER_SENSE)) == (["dictation"], [])


def test_the_vectors_are_kept_and_follow_the_skills(project, home):
    turn_on(project, home)
    project.spec("local/state/hints-claude.vectors.json", "damaged")
    assert named(project, PARAPHRASE) == ["dictation"]
    written = (project / VECTORS).stat().st_mtime_ns
    assert named(project, PARAPHRASE) == ["dictation"]
    assert (project / VECTORS).stat().st_mtime_ns == written
    project.spec("skills/dictation/SKILL.md", "---\ndescription: Tell a country what to do.\n---\nSteps.\n")
    project.sync()
    assert named(project, PARAPHRASE) == []
    assert "speech" not in (project / VECTORS).read_text()


def test_past_the_time_limit_words_decide_and_vectors_are_made_in_the_background(project, home, monkeypatch):
    turn_on(project, home)
    started = []
    monkeypatch.setattr(hints, "MEANING_TIME_LIMIT", 0.001)
    monkeypatch.setattr(processes, "start_detached", lambda arguments, cwd: started.append(arguments))
    assert named(project, "take this dictation") == ["dictation"]
    assert not project.has(VECTORS)
    project.run(*started[0])
    assert project.has(VECTORS)


def test_without_the_model_words_decide(project):
    project.manifest("claude", "builtins: [skill-hints]\nsearch: {semantic: true}")
    project.sync()
    assert named(project, "take this dictation") == ["dictation"]
    assert not project.has(VECTORS)
    assert not project.has(".agnostic-ai/local/state/hook-failures.jsonl")


def test_a_crash_of_the_model_is_logged_and_words_decide(project, monkeypatch):
    project.manifest("claude", "builtins: [skill-hints]\nsearch: {semantic: true}")
    project.sync()
    monkeypatch.setattr("agnostic_ai.hints.meaning.__name__", "no_such_module")
    assert named(project, "take this dictation") == ["dictation"]
    assert "matching by meaning failed" in (project / ".agnostic-ai/local/state/hook-failures.jsonl").read_text()
