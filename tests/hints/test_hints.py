"""The skill hints, through the hook."""

import json
import re
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Project

from agnostic_ai.base import processes
from agnostic_ai.handlers import hints
from agnostic_ai.hints.index import SkillIndex


def skill(folder, name, description, more="", body="Steps."):
    folder.write(f"{name}/SKILL.md", f"---\ndescription: {json.dumps(description)}\n{more}---\n{body}\n")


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


@pytest.mark.parametrize(
    "prompt",
    [
        "<task-notification>\n<summary>Merge the PDF files</summary>\n</task-notification>\nRead the PDF.",
        '<teammate-message teammate_id="one">Merge the PDF files.</teammate-message>',
        "<agnostic-ai-work-state>Merge the PDF files.</agnostic-ai-work-state>\nContinue the work of codex session 1.",
        "<system_instruction>The user has attached these files.\n- merge.pdf\n</system_instruction>\nthanks",
    ],
)
def test_only_the_users_words_get_a_hint(project, prompt):
    assert named(project, prompt) == []


def test_a_front_ends_setup_does_not_hide_the_request(project):
    setup = "<system_instruction>You are working inside Conductor. Write migrations.</system_instruction>"
    assert named(project, f"{setup}\n\nmerge these PDFs") == ["pdf"]


def test_a_prompt_may_start_with_a_path(project):
    assert named(project, "/tmp/a.pdf has a typo") == ["pdf"]


def test_a_skill_is_not_suggested_twice_in_a_session(project):
    assert named(project, "merge the pdf", session="one") == ["pdf"]
    assert named(project, "now the other pdf", session="one") == []
    assert named(project, "write a migration for the pdf", session="one") == ["db-migration"]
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


def test_a_warm_hook_loads_nothing_heavy(project):
    named(project, "warm up")
    imports = project.start("python -X importtime -m agnostic_ai hook hints", {"prompt": "pdf"})
    assert "pdf" in imports.out
    loaded = {line.split()[-1] for line in imports.err.splitlines()}
    assert not loaded & {"yaml", "sqlite3", "argparse", "agnostic_ai.model.target", "snowballstemmer.french_stemmer"}
    assert not loaded & {"subprocess", "numpy", "agnostic_ai.hints.vocabulary"}


@pytest.mark.parametrize("word", ["localise", "localize"])
def test_either_spelling_finds_a_related_word(project, word):
    skill(project, ".claude/skills/i18n", "Keep the language files in step.")
    assert named(project, f"please {word} it") == ["i18n"]


def test_the_plural_of_an_abbreviation_is_found(project):
    skill(project, ".claude/skills/artwork", "Clean up an SVG.")
    assert named(project, "clean these") == []
    assert named(project, "clean these SVGs") == ["artwork"]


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


LOG = "\n".join(f"2026-01-01T10:00:{n:02} level=warn job=pdf.merge id={n} retry=true" for n in range(40))
CHAT = (
    "The worker wakes up, reads the queue and hands each job to a thread, which is fine until the second worker starts "
    "and both take the same job, so the customer gets two receipts, one of them as a PDF, and support gets a call. "
    "I would rather lock the row first, but tell me if you see a simpler way to keep the workers apart."
)


@pytest.mark.parametrize("paste", [LOG, f"```\nmerge the PDF files and extract the text\n{CHAT}\n```", CHAT])
@pytest.mark.parametrize("layout", ["{request}\n\n{paste}", "{paste}\n\n{request}", "Hi!\n\n{request}\n\n{paste}"])
def test_the_request_counts_and_what_is_pasted_does_not(project, layout, paste):
    assert named(project, layout.format(request="Why does this happen?", paste=paste)) == []
    assert named(project, layout.format(request="Write a migration for this.", paste=paste)) == ["db-migration"]


def test_a_request_is_found_after_a_huge_paste(project):
    assert named(project, "\n".join([LOG] * 500) + "\nWrite a migration for this.") == ["db-migration"]


@pytest.mark.parametrize("prompt", ["see https://example.com/pdf", "look in src/pdf/merge/main.go"])
def test_addresses_and_folders_are_no_evidence(project, prompt):
    assert named(project, prompt) == []


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("commit this", ["commit-message"]),
        ("looks good. can you commit and open a PR?", ["commit-message", "pull-request"]),
        ("nice, now try to commit everything", ["commit-message"]),
        ("that was the last one so please commit it", ["commit-message"]),
        ("commit hashes are hard to read", []),
        ("which commit added the flag?", []),
        ("we only commit when a file has changed, right?", []),
    ],
)
def test_an_everyday_word_names_a_skill_only_as_an_order(project, prompt, expected):
    skill(project, ".claude/skills/commit-message", "Write a commit message for the staged changes.")
    skill(project, ".claude/skills/pull-request", "Open a pull request with a summary.")
    assert sorted(named(project, prompt)) == expected


@pytest.mark.parametrize(
    ("prompt", "is_report"),
    [
        ("the basket total is broken since Monday", True),
        ("any idea why the nightly job is failing?", True),
        ("the preview doesn't load", True),
        ("I keep getting this odd error", True),
        ("if the upload fails, try once more", False),
        ("make sure that it fails without a token", False),
        ("add a failing example to the guide", False),
        ('rename the label "upload failed"', False),
        ("show errors in red", False),
    ],
)
def test_a_report_of_trouble_names_the_skill_for_any_trouble(project, prompt, is_report):
    skill(project, ".claude/skills/systematic-debugging", "Find the cause before proposing a change.")
    skill(project, ".claude/skills/debug-kubernetes", "Inspect pods with kubectl.")
    assert named(project, prompt) == (["systematic-debugging"] if is_report else [])


CONTENTS = ["lunch is at noon", "the old cluster in Oslo goes away once the billing team has moved its last jobs"]


@pytest.mark.parametrize("content", CONTENTS)
@pytest.mark.parametrize(
    ("name", "description", "order"),
    [
        ("summarizer", "Keep it short.", "summarize why"),
        ("i18n", "Translate the interface.", "can you translate the notice that"),
        ("notebook", "Keep facts. Use when asked to memorize or recite something.", "please recite that"),
    ],
)
def test_a_verb_names_its_skill_whatever_follows(project, name, description, order, content):
    skill(project, f".claude/skills/{name}", description)
    assert named(project, f"{order} {content}") == [name]


def test_a_verb_that_a_description_ties_to_an_object_names_no_skill(project):
    skill(project, ".claude/skills/tidying", "Flatten or shorten deep class hierarchies.")
    assert named(project, f"flatten it when {CONTENTS[1]}") == []


def test_an_order_to_make_a_thing_names_its_skill(project):
    skill(project, ".claude/skills/unit-tests", "Write unit tests with fixtures.")
    skill(project, ".claude/skills/flaky-tests", "Find tests that fail now and then.")
    assert named(project, "add a test for the empty case") == ["unit-tests"]
    assert named(project, "delete the test for the empty case") == []


@pytest.mark.parametrize("mention", ['"write a migration"', "`write a migration`", "WRITE_MIGRATION"])
def test_what_is_quoted_or_code_is_no_request(project, mention):
    assert named(project, f"move {mention} to the top of the menu") == []


def test_the_body_of_a_skill_counts(project):
    prompt = "the sourdough starter smells of acetone"
    skill(project, ".claude/skills/baking", "Bake bread.")
    assert named(project, prompt) == []
    skill(project, ".claude/skills/baking", "Bake bread.", body="Feed a sourdough starter that smells of acetone.")
    assert named(project, prompt) == ["baking"]


def test_the_builtins_skills_are_found(project):
    project.manifest("claude", "builtins: [skill-hints, handoff, memory, workflow]")
    project.sync()
    assert named(project, "I hit the rate limit, pick this up") == ["handoff"]
    assert named(project, "add a rate limit to the API") == []
    assert named(project, "remember that we use pnpm") == ["shared-memory"]
    assert named(project, "please remember that deploys go out on Tuesdays") == ["shared-memory"]
    assert named(project, "prune the old branches") == []


@pytest.mark.parametrize("name", ["the", "7", "\u65e5\u672c\u8a9e"])
def test_a_skill_with_no_telling_word_does_no_harm(project, name):
    skill(project, f".claude/skills/{name}", "", body="")
    assert named(project, "merge the pdf") == ["pdf"]


@given(st.sets(st.text("ab:\u00e9", min_size=1, max_size=4)), st.text("ab:\u00e9", min_size=1, max_size=4))
def test_the_index_finds_each_of_its_terms_and_no_other(terms, asked):
    positions = {term: position for position, term in enumerate(sorted(terms))}
    lines = [f"{term}\t{position} 1.5" for term, position in positions.items()]
    index = SkillIndex("\n".join(['{"skills": [], "fullness": [], "for_trouble": []}', *lines, ""]).encode())
    for term, position in positions.items():
        assert index.weights(term) == {position: 1.5}
    assert bool(index.weights(asked)) == (asked in terms)
