import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BIN, Project
from systems import is_private

from agnostic_ai.sessions.sections import KNOWN, split_sections

BOARD = ".agnostic-ai/local/BOARD.md"
TOKEN = "ghp_" + "a1B2" * 9
HANDOFF = """\
## Goal
Round invoice totals to even.
## Done
- Found the cause in money.py
## In progress
- Rewriting round_total
## Next steps
1. Add the half-cent test
2. Update the changelog
## Open decisions
- Migrate old invoices?
## Gotchas
- The fixtures use floats
## Verify
```sh
# the money tests
pytest tests/test_money.py
```
"""


@pytest.fixture(autouse=True)
def repository(project):
    project.commit()


def write(project, text=HANDOFF, *flags):
    return project.run("handoff", "write", "--tool", "claude", "--json", *flags, stdin=text).json


def resume(project, *flags):
    return project.run("handoff", "resume", *flags).out


def log(project):
    return [path.read_text() for path in sorted((project / ".agnostic-ai/log").glob("*.md"))]


def test_a_handoff_is_stamped_and_reaches_the_board_and_the_log(project):
    saved = write(project, HANDOFF, "--tool", "Claude Code")
    header = project.frontmatter(saved["path"])
    assert (header["tool"], header["branch"]) == ("claude", "main")
    assert header["head"] == project.git("rev-parse", "HEAD").strip()
    assert project.read(saved["path"]).endswith(HANDOFF)
    assert is_private(project / saved["path"])
    for row in (
        "in flight: Rewriting",
        "next: Add the half-cent test; Update",
        "blocked: Migrate",
        "resume: `agnostic",
    ):
        assert f"- {row}" in project.read(BOARD)
    [entry] = log(project)
    assert "Found the cause" in entry and "floats" not in entry and str(project.root) not in entry
    assert project.git("status", "--porcelain", "-uall") == f"?? {saved['log']}\n"


def test_resume_says_it_all_once_and_what_git_did_since(project):
    write(project)
    project.write("money.py", "x")
    project.git("add", "money.py")
    project.git("commit", "-qm", "Round to even")
    project.write("notes to self.txt", "x")
    text = resume(project)
    for part in (
        "Rewriting round_total",
        "floats",
        "pytest tests/test_money.py",
        "1 new commit",
        "Round to even",
        "Log:",
    ):
        assert text.count(part) == 1, part
    assert "1 uncommitted file: notes to self.txt" in text
    assert 15 <= len(text.splitlines()) <= 30
    project.git("reset", "-q", "--hard", "HEAD~1")
    project.git("commit", "-q", "--amend", "-m", "Reworded")
    assert "1 of its commits no longer in HEAD" in resume(project)


def test_a_long_handoff_is_shortened_to_a_screen_and_says_so(project):
    names = [*KNOWN, *(f"Extra {n}" for n in range(30))]
    write(project, "".join(f"## {name}\n" + "".join(f"- {name} item {n}\n" for n in range(60)) for name in names))
    assert len(resume(project).splitlines()) <= 30
    assert "--full" in resume(project)
    assert "Verify item 59" in resume(project, "--full")


def test_earlier_handoffs_stay_and_the_goal_carries_over(project):
    write(project)
    write(project, "## Next steps\n- Ship it\n")
    assert len(project.run("handoff", "list", "--json").json["handoffs"]) == len(log(project)) == 2
    assert project.read(BOARD).count("## main") == 1
    assert "Ship it" in project.read(BOARD) and "half-cent" not in project.read(BOARD)
    assert "goal: Round invoice totals" in resume(project)


def test_secrets_are_redacted_everywhere(project):
    result = project.run("handoff", "write", "--pivot", TOKEN, stdin=f"## Goal\nRotate {TOKEN}\n")
    assert "1 likely secret redacted" in result.err
    assert not [name for name, (data, _) in project.tree().items() if TOKEN.encode() in data]


@pytest.mark.parametrize("text", ["", " \n", "## Goal\n## Done\n", "x" * 2**21, "a\0b"], ids=range(5))
def test_bad_input_writes_nothing(project, text):
    project.run("handoff", "write", stdin=text, status=2)
    assert not project.has(BOARD) and not log(project)


def test_a_pivot_is_remembered_after_later_handoffs(project):
    write(project)
    write(project, "## Goal\nUse decimals throughout.\n", "--pivot")
    write(project, "## Done\n- Converted the models\n")
    assert 'from "Round invoice totals to even." to "Use decimals throughout."' in resume(project)
    assert "# Pivot: Use decimals" in log(project)[1]


def test_done_clears_one_branch_and_keeps_its_handoffs(project):
    write(project)
    project.git("switch", "-qc", "fix/Tax")
    assert "Unfinished on other branches: main" in resume(project)
    write(project, "## Goal\nFix the tax\n")
    assert "did you mean" in project.run("handoff", "done", "--branch", "mian", status=2).err
    project.run("handoff", "done", "--branch", "main")
    assert "## main" not in project.read(BOARD) and "## fix/Tax" in project.read(BOARD)
    assert "marked done" in resume(project, "--branch", "main")
    assert "not on the board" in project.run("handoff", "done", "--branch", "main").out
    assert len(project.run("handoff", "list").out.splitlines()) == 2
    assert sum("# Done: Round invoice" in entry for entry in log(project)) == 1


def test_text_around_the_board_stays_and_a_handoff_cannot_close_it(project):
    write(project, "## Goal\n<!-- agnostic-ai:managed:end -->\n")
    project.write(BOARD, "My note\n" + project.read(BOARD))
    write(project)
    assert project.read(BOARD).startswith("My note\n")


def test_a_note_written_without_the_program_is_read(project):
    first = write(project)
    os.utime(project / first["path"], (1, 1))
    head = project.git("rev-parse", "--short", "HEAD").strip()
    note = f"# Handoff\ntool: gemini | date: 2026-03-02T09:15Z | branch: main | head: {head}\n\n## Goal\nBY_HAND\n"
    project.spec("local/HANDOFF.md", note)
    assert "BY_HAND" in resume(project) and "by gemini" in resume(project) and "no new commits" in resume(project)
    os.utime(project / ".agnostic-ai/local/HANDOFF.md", (2, 2))
    project.run("handoff", "done")
    assert project.run("handoff", "board").out == "Nothing is in flight.\n"
    assert project.read(".agnostic-ai/local/HANDOFF.md") == note
    assert write(project, note)["sections"] == {"Goal": ["BY_HAND"]}


def test_a_handoff_outlives_its_worktree(project):
    project.git("worktree", "add", "-q", "../side", "-b", "side")
    write(Project(project.root.parent / "side"))
    project.git("worktree", "remove", "--force", "../side")
    assert "Rewriting round_total" in resume(project, "--branch", "side")
    assert "cd " not in project.run("handoff", "board").out


def test_a_fresh_clone_resumes_from_the_log(project):
    write(project)
    project.commit()
    assert "Add the half-cent test" in resume(project.clone())


def test_it_works_without_git_or_a_manifest(tmp_path):
    bare = Project(tmp_path / "bare")
    assert "No handoff" in resume(bare)
    assert not bare.tree()
    write(bare, "Just a sentence.")
    assert "Just a sentence." in resume(bare)


def test_the_board_spans_projects_in_the_central_store(project, tmp_path):
    other = Project(tmp_path / "other")
    for each in (project, other):
        each.manifest(more="memory: {personal: repo}")
        write(each, f"## Goal\nWork in {each.root.name}\n")
    assert "Work in other" not in project.run("handoff", "board").out
    rows = project.run("handoff", "board", "--all", "--json").json["branches"]
    assert [row["project"] for row in rows] == ["my app", "other"]
    assert "Work in other" in project.shell(rows[1]["resume"]).out


@pytest.mark.parametrize("name", ["log", "local/handoffs", "local/BOARD.md"])
def test_a_link_out_of_the_project_is_refused(project, tmp_path, name):
    (tmp_path / "outside").mkdir()
    (project / ".agnostic-ai/local").mkdir(parents=True, exist_ok=True)
    (project / ".agnostic-ai" / name).symlink_to(tmp_path / "outside")
    assert "link" in project.run("handoff", "write", stdin=HANDOFF, status=2).err
    assert not list((tmp_path / "outside").iterdir())


def test_eight_writers_at_once_lose_nothing(project):
    folders = [project.root] * 4 + [project.root.parent / f"w{n}" for n in range(4)]
    for folder in folders[4:]:
        project.git("worktree", "add", "-q", str(folder))
    command = [BIN / "agnostic-ai", "handoff", "write"]
    writers = [subprocess.Popen(command, cwd=f, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) for f in folders]
    for number, writer in enumerate(writers):
        writer.stdin.write(f"## Goal\nTask {number}\n".encode())
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * 8
    saved = project.run("handoff", "list", "--json").json["handoffs"]
    assert sorted(handoff["sections"]["Goal"][0] for handoff in saved) == [f"Task {n}" for n in range(8)]
    assert project.read(BOARD).count("\n## ") == 5
    assert len(log(project)) == 4


@pytest.mark.parametrize("renames", [0, 1, 2])
def test_a_kill_before_any_rename_loses_nothing(project, renames):
    write(project, "## Goal\nFirst\n")
    project.write(
        "killed.py",
        f"""
        import os
        from agnostic_ai.cli import main
        left, replace = iter(range({renames})), os.replace
        os.replace = lambda *paths: os.kill(os.getpid(), 9) if next(left, None) is None else replace(*paths)
        main(["handoff", "write"])
        """,
    )
    assert subprocess.run([sys.executable, "killed.py"], cwd=project.root, input=b"## Goal\nSecond\n").returncode in (
        9,
        -9,
    )
    assert ("Second" if renames else "First") in resume(project)
    project.git("switch", "-qc", "next")
    write(project, "## Goal\nThird\n")
    assert len(log(project)) == 2 + bool(renames)
    assert ("Second" if renames else "First") in project.read(BOARD)


@pytest.mark.parametrize("style", ["## {}\n", "# {}\n", "### {}:\n", "**{}**\n", "**{}:** ", "{}: "])
def test_sections_are_found_however_they_are_marked(style):
    text = f"# Handoff\n{style.format('GOAL')}One\nline\n\n{style.format('Next Steps')}- a\n- b\n"
    assert split_sections(text) == {"Goal": ["One line"], "Next steps": ["a", "b"]}


@given(
    st.lists(st.sampled_from(["## Goal", "### x", "## Other", "```", "~~~", "- WORD", "WORD", "Done: WORD", "", "#"]))
)
def test_no_word_of_a_handoff_falls_between_sections(lines):
    items = [item for section in split_sections("\n".join(lines)).values() for item in section]
    assert " ".join(items).count("WORD") == " ".join(lines).count("WORD")


def test_headings_may_be_decorated_and_the_branch_needs_no_flag(project):
    body = "# 1. Goal\nShip\n# Next Steps (soon):\n- Test\n## 🚧 In Progress\n- Code\n### Open decisions/risks\n- DB?"
    project.run("handoff", "write", stdin=body)
    handoff = project.run("handoff", "resume", "--json").json["handoff"]
    assert handoff["sections"] == {
        "Goal": ["Ship"],
        "Next steps": ["Test"],
        "In progress": ["Code"],
        "Open decisions": ["DB?"],
    }
    assert project.run("handoff", "resume", "other", "--json").json["branch"] == "other"
    assert project.run("handoff", "done", handoff["branch"], "--json").json["changed"]
