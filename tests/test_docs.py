"""The manual works as typed."""

import re
from datetime import UTC, datetime

import pytest
from support import REPO, Project

from agnostic_ai.source.manifest import builtin_names, builtin_summary

PAGES = [REPO / "README.md", *sorted((REPO / "docs").glob("*.md"))]


def test_the_getting_started_commands(tmp_path):
    project = Project(tmp_path / "shop")
    project.write("CLAUDE.md", "Run the tests before you commit.\n")
    project.commit()
    before = project.outputs()
    *steps, leave = re.findall(r"(?ms)^```sh\n(.*?)^```", (REPO / "docs/getting-started.md").read_text("utf-8"))

    result = project.shell("set -e\n" + "".join(steps))

    assert result.status == 0, result.text
    assert "Test the totals" in result.out
    assert project.holding("Run the tests before") == ["AGENTS.md", "CLAUDE.md"]
    assert "release branch" in project.run("hook", "memory", "--target", "gemini").out
    assert project.shell(leave).status == 0
    assert project.outputs() == before


def test_the_readme_shows_real_output(tmp_path, home):
    readme = (REPO / "README.md").read_text("utf-8")
    project = Project(tmp_path / "new")
    project.write("agnostic-ai.yaml", re.search(r"(?s)```yaml\n(.*?)```", readme)[1])
    project.git("init", "-q")
    folder = str(project.root.resolve())
    sample = (REPO / "docs/demo-session.jsonl").read_text("utf-8").replace("NOW", datetime.now(UTC).isoformat())
    home.write(f".claude/projects/{re.sub(r'[^A-Za-z0-9]', '-', folder)}/demo.jsonl", sample.replace("PROJECT", folder))
    session = "".join(re.findall(r"(?s)```console\n(.*?)```", readme))
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session):
        printed = project.shell(f"{command} 2>&1").out
        assert re.fullmatch(re.escape(shown).replace(re.escape("...\n"), r"(?:.*\n)+"), printed), printed


def anchors(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", prose)]


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / (path or page.name)
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)]+)", prose)
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_builtin():
    readme = (REPO / "README.md").read_text("utf-8")
    assert [name for name in builtin_names() if f") | {builtin_summary(name)} |" not in readme] == []


def test_the_readme_lists_every_page():
    readme = (REPO / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
