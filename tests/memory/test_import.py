"""`memory import`, from made-up stores in each tool's layout."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.memory.items import split_items


def claude(project, home):
    folder = f".claude/projects/{re.sub(r'[^A-Za-z0-9]', '-', str(project.root))}/memory"
    home.write(f"{folder}/MEMORY.md", "# Memory\n- [Tabs](feedback_tabs.md) — style\n- Said in place\n")
    home.write(f"{folder}/feedback_tabs.md", "---\nname: Tabs\ndescription: a: b\ntype: feedback\n---\nUse tabs\n")
    home.write(".claude/projects/-other/memory/x.md", "Another project's\n")
    return {"Use tabs": "personal", "Said in place": "personal"}


def codex(project, home):
    def group(name, folder):
        head = f"# Task Group: {name}\nscope: all\napplies_to: cwd={folder}; reuse_rule=any\n\n## Task 1: x\n"
        return f"{head}### keywords\n- a, b\n## Reusable knowledge\n- {name} builds with make [Task 1]\n\n"

    home.write(".codex/memories/MEMORY.md", group("Ours", project.root) + group("Theirs", f"{project.root}-2"))
    home.write(".codex/memories/memory_summary.md", "v1\n## User Profile\nA tester.\n## What's in Memory\n- topics\n")
    return {"Ours builds with make": "personal", "A tester.": "global"}


def gemini(project, home):
    home.write(".gemini/GEMINI.md", "Be kind.\n\n## Gemini Added Memories\n- Likes tea\n\n## Rules\n- Be brief\n")
    home.write(".gemini/projects.json", json.dumps({"projects": {str(project.root): "app-1"}}))
    home.write(".gemini/tmp/app-1/memory/MEMORY.md", "- Port 81\n  and 82\n")
    return {"Likes tea": "global", "Port 81\nand 82": "personal"}


def hermes(project, home):
    home.write(".hermes/memories/MEMORY.md", "Two\nlines with § inside\n§\nRuns Debian")
    home.write(".hermes/memories/USER.md", b"Night owl\r\n")
    return dict.fromkeys(["Two\nlines with § inside", "Runs Debian", "Night owl"], "global")


def openclaw(project, home):
    home.write(".openclaw/openclaw.json", "{\n// mine\nagents: {defaults: {workspace: '~/claw'}},}")
    home.write("claw/MEMORY.md", "# Long term\n\nBackups run nightly.\n")
    observed = "<!-- observed: 2026-01-01 | status: {} -->\n- {}\n"
    user = observed.format("superseded", "Likes vim") + observed.format("active", "Likes helix") + "- **Name:**\n"
    home.write("claw/USER.md", user)
    return {"Backups run nightly.": "global", "Likes helix": "global"}


@pytest.mark.parametrize("tool", [claude, codex, gemini, hermes, openclaw])
@pytest.mark.usefixtures("linux_folders")
def test_facts_wait_for_review_and_come_only_once(project, home, tool):
    expected, theirs = tool(project, home), home.tree()

    def found(command, key):
        return {each["text"]: each["scope"] for each in project.run("memory", command, "--json").json[key]}

    project.run("memory", "import", "--dry-run")
    assert found("review", "proposals") == {}
    for _ in range(2):
        project.run("memory", "import")
        assert (found("review", "proposals"), found("list", "facts")) == (expected, {})
    for _ in range(2):
        project.run("memory", "import", tool.__name__, "--accept")
        assert (found("review", "proposals"), found("list", "facts")) == ({}, expected)
    project.run("memory", "lint")
    assert home.tree((".agnostic-ai/",)) == theirs


def test_what_was_dismissed_or_forgotten_stays_away(project, home):
    claude(project, home)
    project.run("memory", "import", "claude-code", "--project")
    first, second = project.run("memory", "review", "--json").json["proposals"]
    keep, drop = (first, second) if first["name"] else (second, first)
    project.run("memory", "review", "--accept", keep["id"], "--dismiss", drop["id"])
    assert project.frontmatter(".agnostic-ai/memory/feedback-tabs.md")["metadata"]["type"] == "feedback"
    project.run("memory", "forget", "feedback-tabs")
    assert "0 saved, 2 known" in project.run("memory", "import", "claude", "--accept").out


def test_the_user_is_told_of_claudes_earlier_memory_until_it_is_imported(project, home):
    project.manifest(more="builtins: [memory]")
    project.sync()
    claude(project, home)
    [folder] = home.root.glob(".claude/projects/*app")
    start = ("hook", "memory", "--target", "claude", "--loaded", "index")
    payload = {"transcript_path": str(folder / "1.jsonl")}
    assert "memory import claude" in project.run(*start, stdin=payload).json["systemMessage"]
    project.run("memory", "import", "claude", "--accept")
    assert project.run(*start, stdin=payload).out == ""


@pytest.mark.usefixtures("linux_folders")
def test_a_secret_is_left_out_and_named_by_its_place(project, home):
    home.write(".hermes/memories/MEMORY.md", "Fine\n§\nDB_PASSWORD=hunter2")
    result = project.run("memory", "import", "hermes")
    assert "1 proposed" in result.out
    assert "MEMORY.md:3" in result.err
    assert "hunter2" not in result.text + str(project.tree())


@pytest.mark.parametrize("is_old", [False, True])
def test_cerebro_gives_entries_and_notes(project, home, is_old):
    home.write(".agent-cerebro/coder.md", "# Coder\n## Mistakes\n- [2025-02-03] Ran the wrong suite\n")
    with closing(sqlite3.connect(home / ".agent-cerebro/memory.sqlite3")) as database, database:
        database.execute("PRAGMA journal_mode=WAL")
        newer = "" if is_old else ", invalidated_at, invalidation_reason, superseded_by"
        database.execute(f"CREATE TABLE entries(id, role, category, text, embedding, tags, created_at{newer})")
        row = (1, "coder", "../Hard won", "Pin the driver", b"", '["db stuff"]', "2025-01-02T03:04:05Z")
        rows = [row] if is_old else [(*row, None, None, None), (2, *row[1:3], "Wrong", *row[4:], "2025", "no", 1)]
        database.executemany(f"INSERT INTO entries VALUES({', '.join('?' * len(rows[0]))})", rows)
    theirs = home.tree()
    for _ in range(2):
        project.run("memory", "import", "cerebro", "--accept")
    kept = project.run("memory", "list", "--role", "coder", "--json").json
    [entry], [note] = kept["entries"], kept["notes"]
    assert [entry[key] for key in ("text", "category", "date")] == ["Pin the driver", "hard-won", "2025-01-02"]
    assert (entry["tags"], note["text"], note["date"]) == (["db-stuff"], "Ran the wrong suite", "2025-02-03")
    assert home.tree(without=".agnostic-ai/local/") == theirs


@pytest.mark.usefixtures("linux_folders")
def test_bad_input_is_named_and_does_not_stop_the_other_sources(project, home):
    home.write(".agent-cerebro/memory.sqlite3", "not a database, though long enough to be read as one")
    hermes(project, home)
    result = project.run("memory", "import", status=2)
    assert "no agent-cerebro store" in result.err
    assert "hermes: 3 proposed" in result.out
    assert "did you mean `hermes`" in project.run("memory", "import", "hermse", status=2).err
    project.run("memory", "import", "claude", "--from", "nowhere", status=2)


@given(st.lists(st.sampled_from(["- {}", "  {}", "{}", "", "# Title", "```", "1. {}", "---"]), max_size=12))
def test_splitting_loses_and_repeats_no_statement(shapes):
    lines = [shape.format(f"w{number}_") for number, shape in enumerate(shapes)]
    found = "\n".join(item.text for item in split_items("\n".join(lines)))
    assert re.findall(r"w\d+_", found) == re.findall(r"w\d+_", "\n".join(lines))


def test_a_list_item_keeps_its_heading(project, tmp_path):
    index = tmp_path / "MEMORY.md"
    index.write_text("# Project Memory\n\n- Prices are in cents\n\n## Never do:\n\n- Run the migration by hand\n")
    project.run("memory", "import", "claude", "--from", str(index), "--accept")
    lines = project.read(".agnostic-ai/local/memory/MEMORY.md").splitlines()
    assert [line.partition("): ")[2] for line in lines] == [
        "Prices are in cents",
        "Never do: Run the migration by hand",
    ]
    assert "2 known already" in project.run("memory", "import", "claude", "--from", str(index), "--accept").out
