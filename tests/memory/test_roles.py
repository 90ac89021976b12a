"""Role notes and long-term entries."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.memory.entries.store import fold, parse_entries
from agnostic_ai.memory.similar import CLOSE, close_pairs, overlap, words

NOTES = ".agnostic-ai/memory/roles/dev.md"


def store(project, text, *flags):
    return project.run("memory", "store", "dev", "build", text, "--json", *flags).json


def texts(project, kind="entries", *flags):
    return [entry["text"] for entry in project.run("memory", "list", "--role", "dev", "--json", *flags).json[kind]]


def test_a_correction_is_kept_and_the_clash_is_shown(project):
    old = store(project, "use pnpm, not npm")["entry"]["id"]
    shown = project.run("memory", "store", "dev", "build", "use npm, not pnpm").out
    assert f"new: use npm, not pnpm\n  old: use pnpm, not npm  ({old})" in shown
    assert texts(project) == ["use pnpm, not npm", "use npm, not pnpm"]
    project.run(*shown.rpartition("agnostic-ai ")[2].split())
    assert texts(project) == ["use npm, not pnpm"]


@pytest.mark.parametrize(
    ("old", "new", "is_shown"),
    [
        ("The API listens on port 8080", "The API listens on port 9090", True),
        ("Never squash merges", "Always squash when merging", True),
        ("数据库每周一重置", "数据库每周五重置", True),
        ("The API listens on port 8080", "The docs are built on Fridays", False),
    ],
)
def test_what_counts_as_similar(project, old, new, is_shown):
    store(project, old)
    assert bool(store(project, new)["similar"]) == is_shown


def test_a_repeat_is_not_stored_again(project):
    first = store(project, "Café opens at nine")
    again = store(project, " CAFE\u0301  opens\nat nine")
    assert (again["stored"], again["entry"]["id"]) == (False, first["entry"]["id"])
    assert project.run("memory", "store", "ops", "build", "Café opens at nine", "--json").json["stored"]


def test_superseding_appends_and_can_be_undone(project):
    first = store(project, "tabs", "--tags", "style")["entry"]
    before = project.read(first["path"])
    second = project.run("memory", "supersede", first["id"], "spaces", "--json").json["entry"]
    assert (texts(project), second["tags"]) == (["spaces"], ["style"])
    project.run("memory", "supersede", first["id"], "again", status=2)
    third = store(project, "tabs", "--supersede", second["id"])["entry"]
    assert texts(project) == ["tabs"]
    project.run("memory", "supersede", third["id"], "--reason", "a formatter decides")
    assert texts(project) == []
    assert texts(project, "entries", "--all") == ["tabs", "spaces", "tabs"]
    assert project.read(first["path"]).startswith(before)


def test_notes_overflow_into_the_entries(project):
    project.write(NOTES, "# Dev\n\nRead me first.\n\n- by hand\n")
    notes = [f"lesson {n}" for n in range(90)]
    for note in [*notes, "LESSON  89"]:
        project.run("memory", "note", "Dev", note)
    assert project.read(NOTES).count("\n") == 80
    assert project.read(NOTES).startswith("# Dev\n\nRead me first.\n\n- by hand\n")
    assert texts(project) + texts(project, "notes")[1:] == notes


def test_a_long_file_of_prose_loses_no_line(project):
    project.write(NOTES, "".join(f"line {n}\n" for n in range(100)))
    project.run("memory", "note", "dev", "newest")
    kept = project.read(NOTES).splitlines()
    assert len(kept) == 80
    assert sorted(kept[:-1] + texts(project)[0].split("\n")) == sorted(f"line {n}" for n in range(100))


@pytest.mark.parametrize(
    "arguments",
    [("note", "../x", "t"), ("store", "dev", "a/b", "t"), ("note", "dev", "API_KEY=abcd1234"), ("supersede", "nope")],
)
def test_bad_input_stores_nothing(project, arguments):
    project.run("memory", *arguments, status=2)
    assert not project.has(".agnostic-ai/memory")


def test_an_agent_is_told_where_its_notes_are(project):
    project.spec("agents/checker.md", "---\ndescription: Checks\nrole: Dev\n---\nCheck it.\n")
    assert "role" not in project.sync("-v").text
    assert project.holding(NOTES) == [".claude/agents/checker.md", ".codex/agents/checker.toml"]
    assert "role" not in project.frontmatter(".claude/agents/checker.md")


@given(
    st.lists(st.sampled_from(["a", "\n", "<br>", "&lt;", "&amp;", "&", "<", " <!-- id:1 -->", "- ", "[2020-01-01]"]))
)
def test_any_text_survives_as_one_line(pieces):
    text = "x" + "".join(pieces) + "x"
    [entry] = parse_entries(f"- [2026-01-01] {fold(text)} <!-- id:abc -->\n", Path("r/c.md"))
    assert (entry.text, entry.id) == (text, "abc")


@given(st.lists(st.lists(st.sampled_from([f"w{n}" for n in range(9)]), min_size=1).map(" ".join), max_size=12))
def test_the_quick_pairing_misses_no_close_text(lines):
    close = {b for b in range(len(lines)) for a in range(b) if overlap(words(lines[a]), words(lines[b])) >= CLOSE}
    assert {later for _, later in close_pairs(lines)} == close


def test_import_knows_the_role_paragraph_of_the_first_release(project):
    paragraph = (
        "Your notes from earlier sessions are in `.agnostic-ai/memory/roles/dev.md` at the project root: read them "
        'first, if the file exists. Add a lesson with `agnostic-ai memory note dev "TEXT"`, and find older ones with '
        '`agnostic-ai memory search --role dev "WORDS"`.'
    )
    project.write(".claude/agents/coder.md", f"---\nname: coder\ndescription: Codes\n---\nCode.\n\n{paragraph}\n")
    project.run("import", "claude")
    assert project.frontmatter(".agnostic-ai/agents/coder.md")["role"] == "dev"
    assert "Your notes" not in project.read(".agnostic-ai/agents/coder.md")
