import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Folder

from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.vault.folder import open_vault
from agnostic_ai.memory.vault.pages import parse_page
from agnostic_ai.memory.vault.upkeep import daily_notes, vault_findings

FACT = """\
    ---
    name: release
    description: Read before a release
    metadata:
      type: feedback
      expires: 2099-01-01
    ---

    Tag first, then publish.
    """


@pytest.fixture
def vault(project):
    project.run("vault", "init")
    return Folder(project / ".agnostic-ai/vault")


@pytest.fixture
def linked(vault):
    vault.write("wiki/concepts/billing.md", "---\naliases: [invoices]\n---\n# Billing\n\nWe bill by [[Stripe|card]].\n")
    vault.write(
        "wiki/entities/Stripe.md",
        """\
        # Stripe "EU"

        See [[invoices#Tax]], [why](../decisions/no%20paypal.md), ![[chart.png]] and [[gone]].
        Not links: `[[code]]`, [web](https://example.com), [code](../../../../agnostic-ai.yaml).
        ```
        [[fenced]]
        ```
        """,
    )
    vault.write("wiki/decisions/no paypal.md", "Fees.\n")
    vault.write("wiki/how-tos/alone.md", "# Alone\n\nLinks to [[alone]].\n")
    vault.write("raw/chart.png", b"\x89PNG")
    vault.write("raw/clip.md", "[[not ours]]\n")
    vault.write("daily/2026-01-02.md", "- a note\n")
    return vault


def findings(project, monkeypatch):
    monkeypatch.chdir(project.root)
    return [(code, problem.file.rpartition("/")[2], problem.line) for code, problem in vault_findings(open_stores())]


def test_init_makes_the_layout_and_changes_nothing_that_exists(project, vault):
    sections = [f"wiki/{name}" for name in ("concepts", "entities", "projects", "decisions", "how-tos")]
    assert all(map(vault.has, ["index.md", "log.md", "daily", "inbox", "raw", *sections]))
    vault.write("index.md", "mine\n")
    before = vault.tree()
    assert project.run("vault", "init", "--json").json["created"] == []
    assert vault.tree() == before


def test_the_builtin_gives_the_skill_and_never_the_pages(project, linked):
    project.manifest(more="builtins: [vault]")
    project.sync()
    assert project.frontmatter(".claude/skills/vault-filing/SKILL.md")["name"] == "vault-filing"
    assert "--in vault" in project.read("AGENTS.md")
    assert project.holding("We bill") == []


def test_index_lists_the_pages_and_keeps_the_text_around_them(project, linked):
    linked.write("index.md", linked.read("index.md") + "\nMy own line\n")
    linked.write("wiki/concepts/c#.md", "# C#\n")
    project.run("vault", "index", "--check", status=1)
    assert project.run("vault", "index", "--json").json["pages"] == 5
    contents = linked.read("index.md")
    assert "- [[wiki/concepts/billing|Billing]]: We bill by card.\n" in contents
    assert contents.endswith("My own line\n") and "clip" not in contents
    assert all(link["page"] for link in project.run("vault", "links", "index", "--json").json["links"])
    project.run("vault", "index", "--check")
    assert len(project.run("memory", "search", "card", "--json").json["hits"]) == 1


def test_links_and_backlinks(project, linked):
    project.run("vault", "index")
    found = project.run("vault", "links", "stripe", "--json").json
    pages = ["wiki/concepts/billing.md", "wiki/decisions/no paypal.md", "raw/chart.png", None]
    assert [link["page"] for link in found["links"]] == pages
    assert found["backlinks"] == [{"page": "wiki/concepts/billing.md", "line": 6}]
    assert "gone (broken)" in project.run("vault", "links", ".agnostic-ai/vault/wiki/entities/Stripe.md").out
    assert "did you mean `billing`" in project.run("vault", "links", "biling", status=2).err
    linked.write("wiki/projects/billing.md", "")
    assert "several pages" in project.run("vault", "links", "billing", status=2).err


def test_graph(project, linked):
    graph = project.run("vault", "graph", "--json").json
    assert {"from": "wiki/concepts/billing.md", "to": "wiki/entities/Stripe.md"} in graph["edges"]
    assert len(graph["edges"]) == 3
    drawing = project.run("vault", "graph").out
    assert drawing.startswith("graph LR\n") and drawing.count(" --> ") == 3
    assert '["Stripe #34;EU#34;"]' in drawing


def test_broken_links_orphans_and_daily_notes(project, linked, monkeypatch):
    assert findings(project, monkeypatch) == [("broken-link", "Stripe.md", 3), ("orphan-page", "alone.md", 1)]
    project.run("memory", "promote", "alone")
    assert findings(project, monkeypatch) == [("broken-link", "Stripe.md", 3)]
    assert daily_notes(open_vault(open_stores())) == [linked / "daily/2026-01-02.md"]


@given(st.text("[]()|#`<>!-\n\\% a.", max_size=60))
def test_any_text_is_a_page(noise):
    page = parse_page("a.md", f"[[first]]\n{noise}")
    assert page.links[0][:2] == ("first", 1)
    assert "\n" not in page.title + page.summary


def test_promote_adds_one_line_and_demote_removes_it(project, linked):
    project.run("memory", "promote", "billing")
    project.run("memory", "promote", "invoices", "--description", "before you touch invoices")
    line = "- [Billing](../vault/wiki/concepts/billing.md): before you touch invoices\n"
    assert project.read(".agnostic-ai/memory/MEMORY.md") == line
    project.run("memory", "demote", "billing")
    assert project.read(".agnostic-ai/memory/MEMORY.md") == ""
    assert linked.has("wiki/concepts/billing.md")


def test_demote_moves_a_fact_with_all_its_fields(project, vault):
    project.spec("memory/release.md", FACT)
    project.spec("memory/MEMORY.md", "- [Release](release.md): x\n- [Other](other.md): y\n")
    project.run("memory", "demote", "release")
    assert not project.has(".agnostic-ai/memory/release.md")
    assert project.read(".agnostic-ai/memory/MEMORY.md") == "- [Other](other.md): y\n"
    assert set(vault.frontmatter("wiki/how-tos/release.md")) == {"name", "description", "type", "expires"}
    assert "release" in vault.read("log.md") and "Read before a release" in vault.read("index.md")
    (hit,) = project.run("memory", "search", "publish", "--json").json["hits"]
    assert hit["source"] == "vault"


def test_demote_adds_to_a_page_that_exists(project, linked):
    project.spec("memory/release.md", FACT)
    before = linked.read("wiki/concepts/billing.md")
    project.run("memory", "demote", "release", "--to", "billing")
    added = linked.read("wiki/concepts/billing.md").removeprefix(before)
    assert added == "\n## Release\n\nRead before a release\n\nTag first, then publish.\n\nHolds until 2099-01-01.\n"


@pytest.mark.parametrize("place", ["raw", "raw/clip.md", "../out.md", "..", "wiki/../../x.md", "index", "nowhere"])
def test_demote_refuses_a_place_that_is_not_for_facts(project, linked, place):
    project.spec("memory/release.md", FACT)
    before = project.tree()
    project.run("memory", "demote", "release", "--to", place, status=2)
    assert project.tree() == before


def test_a_personal_fact_enters_a_tracked_vault_only_when_asked(project, vault):
    project.spec("local/memory/release.md", FACT)
    assert "--share" in project.run("memory", "demote", "release", status=2).err
    project.run("memory", "demote", "release", "--share", "--to", "decisions")
    assert vault.has("wiki/decisions/release.md")


def test_a_vault_outside_the_project_stays_out_of_tracked_files(project, home):
    home.write("notes/heron.md", "# Heron\n\nA bird.\n")
    manifest = project.read("agnostic-ai.yaml")
    project.run("vault", "init", "~/notes")
    assert project.read("agnostic-ai.yaml") == manifest
    assert project.run("vault", "path").out == f"{home / 'notes'}\n"
    assert (
        project.run("memory", "search", "bird", "--json").json["hits"][0]["path"]
        == (home / "notes/heron.md").as_posix()
    )
    assert project.run("memory", "promote", "heron", "--json").json["scope"] == "personal"
    assert not project.has(".agnostic-ai/memory")


def test_a_vault_elsewhere_in_the_project_is_named_in_the_manifest(project):
    project.manifest(more="# ours\n")
    project.run("vault", "init", "docs/wiki")
    assert project.data("agnostic-ai.yaml")["vault"] == {"path": "docs/wiki"}
    assert "# ours" in project.read("agnostic-ai.yaml")


def test_one_vault_for_all_projects(project, home):
    project.run("vault", "init", "--global", "~/notes")
    assert project.run("vault", "path").out == f"{home / 'notes'}\n"


@pytest.mark.parametrize("way", ["~/notes", "../home/notes", "link", "default"])
def test_the_repository_alone_cannot_point_the_vault_outside(project, home, way, monkeypatch):
    home.write("notes/diary.md", "heron\n")
    project.spec("memory/release.md", FACT)
    (project / (".agnostic-ai/vault" if way == "default" else "link")).symlink_to(home / "notes")
    project.manifest(more="" if way == "default" else f"vault: {{path: {way}}}")
    before = home.tree()
    for command in (["vault", "init"], ["vault", "index"], ["vault", "graph"], ["memory", "demote", "release"]):
        assert "outside the project" in project.run(*command, status=2).err
    result = project.run("memory", "search", "heron")
    assert result.out == "" and "vault init" in result.err
    assert [code for code, *_ in findings(project, monkeypatch)] == ["vault-outside"]
    assert home.tree(without=".agnostic-ai/local/") == before
    project.run("vault", "init", home / "notes")
    assert "diary.md" in project.run("memory", "search", "heron").out


def test_a_link_in_the_vault_is_not_written_through(project, vault, home):
    home.write("private.md", "mine\n")
    (vault / "index.md").unlink()
    (vault / "index.md").symlink_to(home / "private.md")
    assert "leads out of the vault" in project.run("vault", "index", status=2).err
    assert home.read("private.md") == "mine\n"


def test_without_a_vault(project, monkeypatch):
    assert "vault init" in project.run("vault", "index", status=2).err
    assert findings(project, monkeypatch) == []


def test_a_folder_of_sources_counts_in_either_case(project, vault, monkeypatch):
    (vault / "raw").rename(vault / "Raw")
    vault.write("Raw/clip.md", "See [[not ours]].\n")
    assert findings(project, monkeypatch) == []
    project.run("vault", "index")
    assert "clip" not in vault.read("index.md")
