"""Facts, through the commands."""

import re
import subprocess
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BIN, Project

from agnostic_ai.formats.markdown.frontmatter import markdown, parse_markdown
from agnostic_ai.memory.facts.index import parse_pointer, pointer_line
from agnostic_ai.memory.header import split_header

STORE = ".agnostic-ai/memory"
INDEX = f"{STORE}/MEMORY.md"
TOKEN = "ghp_" + "a1B2" * 9


def add(project, text, *flags, status=0):
    return project.run("memory", "add", text, *flags, status=status)


def listed(project, *flags):
    return {fact["name"]: fact for fact in project.run("memory", "list", "--json", *flags).json["facts"]}


def test_a_fact_is_a_plain_file_with_a_line_in_the_index(project):
    add(project, "Use pnpm.\n\n**Why:** speed", "--name", "use-pnpm", "--description", "Use for: installs")
    assert project.read(INDEX) == "- [Use pnpm](use-pnpm.md): Use for: installs\n"
    assert project.frontmatter(f"{STORE}/use-pnpm.md") == {
        "name": "use-pnpm",
        "description": "Use for: installs",
        "metadata": {"type": "project"},
    }
    assert "**Why:** speed" in project.run("memory", "show", "use-pnpm.md").out


def test_each_scope_has_its_own_store(project, home):
    project.commit()
    add(project, "I review on Fridays", "--personal", "--name", "fridays")
    add(project, "Answer briefly", "--global", "--name", "brief")
    assert {name: fact["scope"] for name, fact in listed(project).items()} == {"fridays": "personal", "brief": "global"}
    assert home.has(f"{STORE}/brief.md")
    assert project.git("status", "--short") == ""
    assert list(listed(Project(project.root.parent / "other"))) == ["brief"]


def test_parallel_adds_lose_nothing(project):
    command = [BIN / "agnostic-ai", "memory", "add"]
    runs = [subprocess.Popen([*command, f"The same first words, {n}"], cwd=project.root) for n in range(24)]
    assert [run.wait() for run in runs] == [0] * 24
    assert sorted(re.findall(r": The same first words, (\d+)", project.read(INDEX)), key=int) == list(
        map(str, range(24))
    )
    assert len(listed(project)) == 24


def test_a_repeat_is_not_saved_and_a_correction_is(project):
    add(project, "use pnpm, not npm")
    assert "Already saved" in add(project, "Use  PNPM, not npm").out
    clash = add(project, "use npm, not pnpm").out
    assert "new: use npm, not pnpm" in clash
    assert "old: use pnpm, not npm" in clash
    assert len(listed(project)) == 2
    project.run(*clash.rpartition("agnostic-ai ")[2].split())
    assert len(listed(project)) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        [f"the token is {TOKEN}"],
        ["fine", "--description", "DB_PASSWORD=hunter2"],
        ["fine", "--name", "../out"],
        ["fine", "--name", "MEMORY"],
        ["fine", "--expires", "2026-02-30"],
        [" \u200b "],
        ["bad \udcff byte"],
    ],
)
def test_bad_input_saves_nothing(project, arguments):
    assert TOKEN not in add(project, *arguments, status=2).text
    assert not project.has(INDEX)


def test_a_taken_name_is_not_overwritten(project):
    add(project, "one", "--name", "x")
    assert "memory update x" in add(project, "two", "--name", "X", status=2).err
    assert listed(project)["x"]["text"] == "one"


def test_an_expired_fact_is_marked_until_it_is_renewed(project):
    yesterday = (date.today() - timedelta(1)).isoformat()
    add(project, "Ship the beta", "--name", "goal", "--expires", yesterday)
    add(project, "Freeze", "--name", "freeze", "--expires", date.today().isoformat())
    for command in (["list"], ["show", "goal"], ["verify", "goal"]):
        assert project.run("memory", *command).out.count(f"[EXPIRED {yesterday}]") == 1
    project.run("memory", "verify", "goal", "--expires", "never")
    assert "EXPIRED" not in project.run("memory", "list").out
    assert "(goal.md): Ship the beta\n" in project.read(INDEX)


def test_an_update_leaves_no_trace_of_the_old_text_in_the_index(project):
    name = add(project, "Use yarn here", "--json").json["fact"]["name"]
    project.run("memory", "update", name, "--type", "user", "Use bun here")
    assert project.read(INDEX) == f"- [Bun]({name}.md): Use bun here\n"


def test_an_update_keeps_what_the_user_wrote(project):
    fact = (
        "---\r\nname: a  # mine\r\ndescription: old\r\ntype: user\r\ntags: [x, y]\r\n---\r\nBody\r\n\r\n---\r\nMore\r\n"
    )
    project.spec("memory/a.md", b"\xef\xbb\xbf" + fact.encode())
    project.spec("memory/MEMORY.md", "# Ours\n- [My title](a.md) — my hook\n- [B](b.md): b\n")
    project.run("memory", "update", "a", "--type", "feedback")
    saved = (project / f"{STORE}/a.md").read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf---\r\nname: a  # mine\r\ndescription: old\r\ntype: feedback\r\ntags: [x, y]")
    assert saved.endswith(b"Body\r\n\r\n---\r\nMore\r\n")
    assert "- [My title](a.md) — my hook\n" in project.read(INDEX)
    project.run("memory", "update", "a", "--description", "new")
    assert project.read(INDEX) == "# Ours\n- [My title](a.md): new\n- [B](b.md): b\n"


def test_frontmatter_that_is_not_quite_yaml_can_be_updated(project):
    project.spec("memory/a.md", "\n---\ndescription: Use for: tests\nmetadata: mine\n---\nBody")
    project.run("memory", "verify", "a")
    saved = {"description": "Use for: tests", "metadata": "mine", "checked": date.today().isoformat()}
    assert project.frontmatter(f"{STORE}/a.md") == saved


def test_a_forgotten_fact_can_be_got_back(project):
    add(project, "Only here", "--name", "x", "--personal")
    assert "did you mean `x`" in project.run("memory", "forget", "X-", status=2).err
    [gone] = project.run("memory", "forget", "x", "--json").json["facts"]
    assert listed(project) == {}
    assert project.read(".agnostic-ai/local/memory/MEMORY.md") == ""
    assert "Only here" in project.read(gone["backup"])


def test_the_index_is_rebuilt_after_a_conflict(project):
    for name in "abc":
        project.spec(f"memory/{name}.md", f"Fact {name}\n")
    lines = ["# Ours", "<<<<<<< HEAD", "- [A](a.md): mine", "=======", "- [A](a.md): theirs", "- [B](b.md): b"]
    project.spec("memory/MEMORY.md", "\n".join([*lines, ">>>>>>> other", "- [X](x.md): x", "- [W](https://w.test): w"]))
    project.run("memory", "index")
    kept = ["# Ours", "- [A](a.md): mine", "- [B](b.md): b", "- [W](https://w.test): w", "- [C](c.md): Fact c"]
    assert project.read(INDEX).splitlines() == kept
    assert "up to date" in project.run("memory", "index").out


@pytest.mark.parametrize("place", ["checkout", "repo"])
def test_a_personal_fact_outlives_its_worktree(project, place):
    project.manifest(more=f"memory: {{personal: {place}}}")
    project.commit()
    project.git("worktree", "add", "-q", "../linked")
    add(Project(project.root.parent / "linked"), "I prefer small commits", "--personal", "--name", "small")
    project.git("worktree", "remove", "--force", "../linked")
    assert list(listed(project)) == ["small"]


@pytest.mark.parametrize("link", ["memory", "memory/MEMORY.md", "local"])
def test_a_link_out_of_the_project_is_neither_read_nor_written(project, home, link):
    for name in ("MEMORY.md", "fact.md", "memory/fact.md"):
        home.write(f"private/{name}", "PRIVATE\n")
    path = project / f".agnostic-ai/{link}"
    path.parent.mkdir(parents=True)
    path.symlink_to(home / ("private/MEMORY.md" if link.endswith(".md") else "private"))
    before = home.tree()
    add(project, "new", *["--personal"] * (link == "local"), status=2)
    assert "PRIVATE" not in project.run("memory", "list").text + project.run("hook", "memory", "--target", "codex").text
    assert home.tree(without=".agnostic-ai/local/") == before


@given(st.text(min_size=1), st.text(min_size=1))
def test_the_quick_frontmatter_reader_agrees_with_yaml(name, kind):
    text = markdown({"name": name, "metadata": {"type": kind}}, "Body")
    assert split_header(text, "f")[:2] == (parse_markdown(text, "f").fields, "Body")


@given(st.text("ab[]\\()", min_size=1), st.from_regex(r"a[a ()%<>]{0,5}\.md", fullmatch=True), st.text("a[]():"))
def test_an_index_line_reads_back(title, target, hook):
    assert parse_pointer(pointer_line(title, target, hook))[1:] == (title, target, hook)


def test_show_prints_any_file_of_the_memory_and_no_other(project, home):
    project.run("vault", "init", "--global")
    page = home.spec("vault/wiki/queue.md", "# Queue\n\nPAGE_BODY\n")
    handoff = project.run("handoff", "write", "--json", "--text", "## Goal\nHANDOFF_BODY").json["path"]
    for name in ("queue", "wiki/queue.md", page, "~/.agnostic-ai/vault/wiki/queue.md"):
        assert "PAGE_BODY" in project.run("memory", "show", name).out
    assert "HANDOFF_BODY" in project.run("memory", "show", handoff, "--json").json["files"][0]["text"]
    project.write("notes.md", "OTHER\n")
    for name in ("notes.md", project / "notes.md", "../../notes.md", ""):
        project.run("memory", "show", name, status=2)
    project.run("memory", "show", status=2)
