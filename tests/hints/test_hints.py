"""The skill hints, through the hook."""

import json
import re
import threading

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import REPO, Project

from agnostic_ai.base import processes
from agnostic_ai.handlers import hints


def skill(folder, name, description, more=""):
    folder.write(f"{name}/SKILL.md", f"---\ndescription: {json.dumps(description)}\n{more}---\nSteps.\n")


@pytest.fixture(autouse=True)
def synced(project):
    project.manifest("claude, codex, copilot", "builtins: [skill-hints]")
    skill(project, ".agnostic-ai/skills/db-migration", "Write database migrations. Do not use for slow queries.")
    skill(project, ".agnostic-ai/skills/pdf", "Extract text from PDF files and merge them.")
    project.sync()


def named(project, prompt, *flags, session=None):
    result = project.run("hook", "hints", *flags, stdin={"prompt": prompt, "session_id": session or prompt})
    assert result.err == ""
    return re.findall(r"(?m)^- (\S+) ", result.json["hookSpecificOutput"]["additionalContext"]) if result.out else []


def test_a_fitting_skill_is_named_with_its_file(project):
    assert named(project, "we are migrating to postgres") == ["db-migration"]
    out = project.run("hook", "hints", "--target", "codex", stdin={"prompt": "merge these PDFs"}).out
    assert "pdf (.agents/skills/pdf/SKILL.md)" in out


@pytest.mark.parametrize("prompt", ["", "thanks", "rename this file", "/pdf merge", "$pdf", "the queries are slow"])
def test_silence(project, prompt):
    assert named(project, prompt) == []


def test_a_prompt_may_start_with_a_path(project):
    assert named(project, "/tmp/a.pdf has a typo") == ["pdf"]


def test_a_skill_is_not_suggested_twice_in_a_session(project):
    assert named(project, "merge the pdf", session="one") == ["pdf"]
    assert named(project, "now the other pdf", session="one") == []
    assert named(project, "a migration for the pdf", session="one") == ["db-migration"]
    assert named(project, "merge the pdf", session="two") == ["pdf"]


def test_the_index_follows_the_skills(project, home):
    assert named(project, "draw a zebra") == []
    skill(home, ".claude/skills/animals", "Draw a zebra.")
    assert named(project, "zebra") == ["animals"]
    skill(home, ".claude/skills/animals", "Draw a zebra.", "disable-model-invocation: true\n")
    assert named(project, "one zebra") == []
    project.write(".claude/skills/broken/SKILL.md", b"---\n\xff\xfe\0")
    project.spec("local/state/hints-claude.index", "damaged")
    assert named(project, "pdf") == ["pdf"]


def test_a_skill_for_another_harness_is_not_named(project):
    skill(project, ".agnostic-ai/skills/zebra", "Draw a zebra.", "targets: [codex]\n")
    project.sync()
    assert named(project, "zebra") == []
    assert named(project, "zebra", "--target", "codex") == ["zebra"]


def test_a_hook_in_the_home_writes_nothing_in_other_folders(tmp_path, home):
    home.spec("agnostic-ai.yaml", "targets: [claude]\nbuiltins: [skill-hints]\n")
    skill(home, ".agnostic-ai/skills/zebra", "Draw a zebra.")
    elsewhere = Project(tmp_path / "elsewhere")
    elsewhere.sync("--global")
    assert named(elsewhere, "zebra", "--global") == ["zebra"]
    assert elsewhere.tree() == {}


def test_past_the_time_limit_it_is_silent_and_indexes_in_the_background(project, monkeypatch):
    stalled, started = threading.Event(), []
    monkeypatch.setattr(hints, "TIME_LIMIT", 0.01)
    monkeypatch.setattr(processes, "start_detached", lambda arguments, cwd: started.append(arguments))
    with monkeypatch.context() as patched:
        patched.setattr(hints, "open_index", lambda *_: stalled.wait())
        assert named(project, "pdf") == []
    stalled.set()
    project.run(*started[0])
    assert project.has(".agnostic-ai/local/state/hints-claude.index")


@given(st.text())
def test_any_prompt_gets_at_most_three(project, prompt):
    assert len(named(project, prompt)) <= 3


def test_the_labelled_prompts_meet_the_aim(project):
    labelled = yaml.safe_load((REPO / "benchmarks/data/hints-development.yaml").read_text("utf-8"))
    for name, description in labelled["skills"].items():
        skill(project, f".claude/skills/{name}", description)
    hits = [name in named(project, prompt) for name, prompts in labelled["prompts"].items() for prompt in prompts]
    false = [bool(named(project, prompt)) for prompt in labelled["none"]]
    assert sum(hits) / len(hits) >= 0.9
    assert sum(false) / len(false) < 0.1


def test_a_warm_hook_loads_nothing_heavy(project):
    named(project, "warm up")
    imports = project.start("python -X importtime -m agnostic_ai hook hints", {"prompt": "pdf"})
    assert "pdf" in imports.out
    loaded = {line.split()[-1] for line in imports.err.splitlines()}
    assert not loaded & {"yaml", "sqlite3", "argparse", "agnostic_ai.model.target", "snowballstemmer.french_stemmer"}


@pytest.mark.parametrize("word", ["localise", "localize"])
def test_either_spelling_finds_a_related_word(project, word):
    skill(project, ".claude/skills/i18n", "Keep the language files in step.")
    assert named(project, f"please {word} it") == ["i18n"]


def test_the_plural_of_an_abbreviation_is_found(project):
    skill(project, ".claude/skills/artwork", "Clean up an SVG.")
    assert named(project, "these SVGs") == ["artwork"]


def test_a_word_with_another_sense_in_code_needs_a_second_word(project):
    skill(project, ".claude/skills/design-tokens", "Keep the palette in one place.")
    assert named(project, "the parser skips a token") == []
    assert named(project, "a token for this palette") == ["design-tokens"]


def test_a_topic_is_found_by_its_terms(project):
    assert named(project, "make that column nullable") == ["db-migration"]
    assert named(project, "widen that column") == []


def test_skills_that_mention_a_word_do_not_hide_the_one_named_for_it(project):
    skill(project, ".claude/skills/code-review", "Find faults in a diff.")
    for subject in ("budgets", "contracts", "essays", "menus", "routes", "lyrics"):
        skill(project, f".claude/skills/{subject}", f"Draft and review {subject}.")
    assert named(project, "review it") == ["code-review"]
