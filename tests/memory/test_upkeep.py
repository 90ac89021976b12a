"""Lint, health, consolidate and review."""

import os
import subprocess
from datetime import date, timedelta

import pytest
from support import BIN
from systems import needs_terminal

TOKEN = "ghp_" + "a1B2" * 9
ENTRIES = "memory/entries/dev/build.md"


def fact(project, name, text, fields=""):
    project.spec(f"memory/{name}.md", f"---\nname: {name}\n{fields}\n---\n{text}\n")
    project.run("memory", "index")


def codes(project, status=1):
    return [finding["code"] for finding in project.run("memory", "lint", "--json", status=status).json["findings"]]


def consolidated(project):
    return project.run("memory", "consolidate", "--json").json["proposals"]


def waiting(project):
    return project.run("memory", "review", "--json").json["proposals"]


def shown(project, name):
    return project.run("memory", "show", name, "--json").json["fact"]


FAULTS = {
    "dead-line": lambda p: p.spec("memory/MEMORY.md", "- [A](a.md): a\n"),
    "missing-line": lambda p: p.spec("memory/a.md", "A\n"),
    "duplicate-line": lambda p: (fact(p, "a", "A"), p.spec("memory/MEMORY.md", "- [A](a.md): a\n- [A](a.md): b\n")),
    "conflict": lambda p: p.spec("memory/MEMORY.md", "<<<<<<< ours\n=======\n>>>>>>> theirs\n"),
    "duplicate": lambda p: (fact(p, "a", "Use tabs"), fact(p, "b", "use  TABS")),
    "expired": lambda p: fact(p, "a", "Goal", "expires: 2020-01-01"),
    "secret": lambda p: p.spec(ENTRIES, f"- fine\n- use {TOKEN}\n"),
    "invisible": lambda p: fact(p, "a", "Fine\n\nbut\U000e0041"),
    "missing-file": lambda p: fact(p, "a", "See `src/gone.py:12`."),
    "long-notes": lambda p: p.spec("memory/roles/dev.md", "".join(f"- n{n}\n" for n in range(85))),
}


@pytest.mark.parametrize("code", FAULTS)
def test_a_fault_is_found_and_mended_only_by_a_review(project, code):
    FAULTS[code](project)
    before = project.tree()
    assert codes(project) == [code]
    assert project.tree((".agnostic-ai/local",)) == {k: v for k, v in before.items() if "/local/" not in k}
    assert len(consolidated(project)) == 1
    assert consolidated(project) == []
    assert codes(project) == [code]
    assert TOKEN not in project.run("memory", "lint", status=1).text + str(waiting(project))
    project.run("memory", "review", "--accept", "all")
    assert codes(project, 0) == []


def test_an_empty_project_is_in_order(project):
    for command in ("lint", "health", "consolidate", "review", "list", "index", "import"):
        project.run("memory", command)
    assert not project.has(".agnostic-ai/memory")


def test_unreadable_files_are_findings(project):
    project.spec("memory/a.md", b"caf\xe9")
    fact(project, "b", "B", "tags: [open\n  - x: {")
    fact(project, "c", "C", "expires: soon")
    assert sorted(codes(project)) == ["bad-field", "unreadable", "unreadable"]
    assert "::error file=.agnostic-ai/memory/a.md" in project.run("memory", "lint", "--format", "github", status=1).out


def test_a_close_pair_warns_and_does_not_fail(project):
    project.spec(ENTRIES, "- use pnpm, not npm\n- use npm, not pnpm\n")
    assert codes(project, 0) == ["similar"]
    project.run("memory", "lint", "--strict", status=1)
    assert [(p["action"], p["text"]) for p in consolidated(project)] == [("retire", "use pnpm, not npm")]


@pytest.mark.parametrize("in_git", [False, True])
def test_only_files_that_are_gone_are_reported(project, in_git):
    project.write("pkg/src/app.py", "")
    project.write(".gitignore", "dist/\n")
    words = "Node.js, `Vue.js`, and/or, `origin/main`, example.com/a.html, https://x.test/b.md, `src/*.py`, ~/c.toml"
    fact(project, "a", f"`app.py`, src/app.py, `pkg/src/`, {words}" + ", `dist/out.js`" * in_git)
    fact(project, "b", "Never add `yarn.lock`. <!-- lint: allow missing-file -->")
    if in_git:
        project.commit()
    assert codes(project, 0) == []
    (project / "pkg/src/app.py").unlink()
    assert codes(project) == ["missing-file"] * 2


def test_health_counts_recalls_outside_git(project):
    project.manifest(more="builtins: [memory]")
    fact(project, "old", "Queues drain hourly", f"checked: {date.today() - timedelta(200)}")
    fact(project, "unread", "Nobody asks")
    project.commit()
    project.run("memory", "show", "old")
    project.run("memory", "search", "queues")
    health = project.run("memory", "health", "--json").json
    assert [(f["name"], f["age_days"], f["recalls"]) for f in health["facts"]] == [("old", 200, 2), ("unread", 0, 0)]
    assert health["never_recalled"] == ["project/unread"]
    assert [(h["target"], h["characters"] > 0) for h in health["harnesses"]] == [("claude", False), ("codex", True)]
    assert project.git("status", "--short") == ""
    [proposal] = consolidated(project)
    project.run("memory", "review", "--accept", proposal["id"][:5])
    assert shown(project, "old")["checked"] == date.today().isoformat()


@pytest.mark.parametrize("has_vault", [False, True])
def test_an_index_over_budget_gives_up_its_least_recalled_facts(project, has_vault):
    if has_vault:
        project.run("vault", "init")
    for n in range(102):
        project.spec(f"memory/f{n:03}.md", f"word{n}x\n")
    project.run("memory", "index")
    project.run("memory", "show", "f000")
    assert [proposal["name"] for proposal in consolidated(project)] == ["f001", "f002"]
    project.run("memory", "review", "--accept", "all")
    assert codes(project, 0) == []
    [hit] = project.run("memory", "search", "word1x", "--json").json["hits"][:1]
    assert hit["source"] == ("vault" if has_vault else "entries")


def test_the_vault_is_checked_and_its_daily_notes_are_read(project):
    project.run("vault", "init")
    project.spec("vault/wiki/concepts/alone.md", "See [[nowhere]].\n")
    notes = ["Fixed the flaky login test", "[ ] ask about the queue limits", "Staging is wiped every Monday"]
    notes += ["Decided to keep Postgres for billing", f"The deploy key is now {TOKEN}"]
    project.spec("vault/daily/2026-01-05.md", "# Monday\n" + "".join(f"- {note}\n" for note in notes))
    assert sorted(codes(project)) == ["broken-link", "orphan-page", "secret"]
    assert [p["text"] for p in consolidated(project) if p["action"] == "add"] == notes[2:4]


def test_a_dismissed_proposal_does_not_return(project):
    FAULTS["expired"](project)
    [proposal] = consolidated(project)
    assert "[EXPIRED 2020-01-01] Goal" in project.run("memory", "review").out
    project.run("memory", "review", "--dismiss", proposal["id"])
    assert consolidated(project) == waiting(project) == []
    assert shown(project, "a")["text"] == "Goal"


def test_a_proposal_does_not_apply_to_a_fact_that_has_changed(project):
    FAULTS["expired"](project)
    consolidated(project)
    project.run("memory", "verify", "a", "--expires", "1y")
    assert "has changed" in project.run("memory", "review", "--accept", "all", status=1).err
    assert consolidated(project) == waiting(project) == []


def test_an_edit_corrects_the_fact(project):
    FAULTS["missing-file"](project)
    [proposal] = consolidated(project)
    for bad in (["--edit", proposal["id"]], ["--edit", proposal["id"], "--text", TOKEN], ["--accept", "zz"]):
        project.run("memory", "review", *bad, status=2)
    project.run("memory", "review", "--edit", proposal["id"], "--text", "See the wiki.")
    assert (shown(project, "a")["text"], waiting(project)) == ("See the wiki.", [])


@needs_terminal
def test_a_review_in_a_terminal(project):
    for name in "abcde":
        project.spec(f"local/inbox/{name}.md", f"Idea {name}\n")
    ours, theirs = os.openpty()
    os.write(ours, b"a\nwhat\ne\nd\ns\nq\n")
    editor = {"EDITOR": "echo Better words >"}
    command = [BIN / "agnostic-ai", "memory", "review"]
    subprocess.run(command, cwd=project.root, stdin=theirs, stdout=theirs, env=os.environ | editor, check=True)
    os.close(ours)
    os.close(theirs)
    facts = project.run("memory", "list", "--json").json["facts"]
    assert [each["text"] for each in facts] == ["Better words", "Idea a"]
    assert [proposal["id"] for proposal in waiting(project)] == ["d", "e"]


def test_many_reminders_of_one_kind_become_one(project):
    project.run("vault", "init")
    project.spec("vault/wiki/page.md", "# Page\n\n" + " ".join(f"[[gone-{number}]]" for number in range(30)))
    project.run("vault", "index")
    [proposal] = project.run("memory", "consolidate", "--json").json["proposals"]
    assert "broken-link" in proposal["text"] and "30" in proposal["reason"]
