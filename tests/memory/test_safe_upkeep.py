"""What `consolidate` may propose to delete, and what lint says of a memory's shape."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.memory.claims import claim_of


def add(project, name, text, *flags):
    project.run("memory", "add", text, "--name", name, *flags)


def proposed(project):
    project.run("memory", "consolidate")
    proposals = project.run("memory", "review", "--json").json["proposals"]
    return [(each["action"], each["scope"], each["name"]) for each in proposals]


def left_after_accepting(project, status=0):
    project.run("memory", "review", "--accept", "all", status=status)
    return [f"{fact['scope']}/{fact['name']}" for fact in project.run("memory", "list", "--json").json["facts"]]


def findings(project, *codes):
    found = project.run("memory", "lint", "--json", status=None).json["findings"]
    return [(each["code"], each["file"].rpartition("/")[2]) for each in found if each["code"] in codes]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Use pnpm, not npm", "Use npm, not pnpm"),
        ("Always squash commits on merge", "Don't squash commits on merge"),
        ("Caching is enabled in staging", "Caching is disabled in staging"),
    ],
)
def test_of_a_fact_and_its_reverse_the_older_goes_and_both_are_shown(project, old, new):
    add(project, "z", old)
    add(project, "a", new)
    assert proposed(project) == [("forget", "project", "z")]
    listing = project.run("memory", "review").out
    assert old in listing
    assert new in listing
    assert left_after_accepting(project) == ["project/a"]


def test_a_clone_knows_which_is_older(project):
    add(project, "z", "Use pnpm, not npm")
    add(project, "a", "Use npm, not pnpm")
    project.commit()
    clone = project.clone()
    os.utime(clone / ".agnostic-ai/memory/a.md", (1, 1))
    assert proposed(clone) == [("forget", "project", "z")]


def test_an_update_makes_a_fact_the_newer(project):
    add(project, "a", "Undecided")
    add(project, "z", "Use pnpm, not npm")
    project.run("memory", "update", "a", "Use npm, not pnpm")
    assert proposed(project) == [("forget", "project", "z")]


@pytest.mark.parametrize(
    ("first", "second", "flags"),
    [
        ("The billing service runs on port 8080 behind nginx", "The search service runs on port 8080 behind nginx", []),
        ("Never retry failed jobs in the mail queue", "Always retry failed jobs in the billing queue", []),
        ("Never deploy billing before noon", "Deploy billing after noon", []),
        ("The gateway calls the billing service", "The billing service calls the gateway", []),
        ("Don't use npm, use pnpm", "Use pnpm, not npm", []),
        ("Use pnpm, not npm", "Use npm, not pnpm", ["--global"]),
    ],
)
def test_likeness_alone_deletes_nothing_and_is_asked_once(project, first, second, flags):
    add(project, "a", first)
    add(project, "b", second, *flags)
    assert proposed(project) == [("compare", "project", "a")]
    assert len(left_after_accepting(project)) == 2
    assert proposed(project) == []


def test_entries_of_one_shape_are_not_retired(project):
    for service in ("billing", "search"):
        project.run("memory", "store", "dev", "ops", f"The {service} service runs on port 8080 behind nginx")
    [proposal] = project.run("memory", "consolidate", "--json").json["proposals"]
    assert proposal["action"] == "compare"
    project.run("memory", "review", "--edit", proposal["id"], "--text", "Billing is gone")
    assert "Billing is gone" in project.run("memory", "list", "--role", "dev").out


def test_of_copies_the_one_for_all_projects_stays(project):
    for scope in ("global", "project", "personal"):
        add(project, "a", "Answer briefly", f"--{scope}")
    assert sorted(proposed(project)) == [("forget", "personal", "a"), ("forget", "project", "a")]
    assert left_after_accepting(project) == ["global/a"]


@pytest.mark.parametrize("difference", ["committed", "pinned", "described", "outlasting"])
def test_a_copy_that_does_more_than_the_other_stays(project, difference):
    add(project, "a", "Answer briefly")
    add(project, "b", "Answer briefly", "--global")
    if difference == "committed":
        project.commit()
    elif difference == "pinned":
        project.run("memory", "pin", "a")
    elif difference == "described":
        project.run("memory", "update", "a", "--description", "in reviews")
    else:
        project.run("memory", "update", "b", "--expires", "1y")
    assert proposed(project) == [("compare", "project", "a")]


def test_a_copy_stays_once_the_other_is_gone(project):
    add(project, "a", "Answer briefly")
    add(project, "b", "Answer briefly", "--global")
    proposed(project)
    project.run("memory", "forget", "b")
    assert left_after_accepting(project, 1) == ["project/a"]


def test_a_fact_that_names_a_file_elsewhere_stays(project):
    add(project, "a", "The schema is `db/schema.sql` in the platform repository")
    assert proposed(project) == [("keep", "project", "a")]
    assert left_after_accepting(project) == ["project/a"]
    project.run("memory", "lint")


def test_pinned_facts_and_feedback_are_not_moved_out(project):
    add(project, "a", "Pinned")
    add(project, "b", "Feedback", "--type", "feedback")
    project.run("memory", "pin", "a")
    for n in range(99):
        project.spec(f"memory/f{n:03}.md", f"word{n}x\n")
    project.run("memory", "index")
    assert proposed(project) == [("demote", "project", "f000")]


def test_passing_states_in_a_daily_note_are_not_proposed(project):
    project.run("vault", "init")
    passing = ["PR 412 is waiting for review", "Staging cluster is down", "Working on the billing export"]
    passing += ["Dana is out of office until Monday", "Release notes go out tomorrow"]
    lasting = ["Staging is wiped every Monday", "Decided today to keep Postgres for billing"]
    project.spec("vault/daily/2026-01-05.md", "".join(f"- {line}\n" for line in passing + lasting))
    assert [each["text"] for each in project.run("memory", "consolidate", "--json").json["proposals"]] == lasting


def items(number, word="item"):
    return "".join(f"- {word}{n}x\n" for n in range(number))


@pytest.mark.parametrize(
    ("title", "size", "is_flagged"), [("Misc", 12, True), ("Misc", 5, False), ("API", 12, False), ("API", 40, True)]
)
def test_a_section_or_page_that_has_outgrown_the_rest(project, title, size, is_flagged):
    project.run("vault", "init")
    project.spec("memory/MEMORY.md", f"# Memory\n## Build\n{items(3)}## Tests\n{items(4)}## {title}\n{items(size)}")
    for name, number in (("build", 3), ("tests", 4), (title, size)):
        project.spec(f"vault/wiki/concepts/{name}.md", items(number, name))
    project.run("vault", "index")
    assert [file for _, file in findings(project, "catch-all")] == (["MEMORY.md", f"{title}.md"] if is_flagged else [])
    project.run("memory", "lint")


def test_a_category_that_has_outgrown_the_rest(project):
    project.spec("memory/entries/dev/general.md", items(12))
    project.spec("memory/entries/dev/build.md", items(2))
    assert findings(project, "catch-all") == [("catch-all", "general.md")]


def test_pages_that_say_nearly_the_same_or_the_opposite(project):
    project.run("vault", "init")
    pages = {
        "a": "# Queue\n\nThe queue drops jobs over 256 kB, so large payloads go to the bucket first.\n",
        "b": "# Job sizes\n\nLarge payloads go to the bucket first, as the queue drops any jobs over 256 kB.\n",
        "c": "# Billing\n\nInvoices are monthly. We use Postgres for billing.\n",
        "d": "# Storage\n\nBackups run nightly in another region.\n\nWe no longer use Postgres for billing.\n",
        "e": "# Search\n\nRanking favours titles over paragraphs. We do not use Postgres for search.\n",
    }
    for name, text in pages.items():
        project.spec(f"vault/wiki/concepts/{name}.md", text)
    codes = ("opposite-pages", "similar-pages")
    assert findings(project, *codes) == [("opposite-pages", "d.md"), ("similar-pages", "b.md")]
    project.spec("vault/wiki/concepts/d.md", f"---\nsupersedes: [[c]]\n---\n{pages['d']}")
    project.spec("vault/wiki/concepts/b.md", f"{pages['b']}\n<!-- lint: allow similar-pages -->\n")
    assert findings(project, *codes) == []


def test_brackets_in_indented_code_are_no_link(project):
    project.run("vault", "init")
    project.spec("vault/page.md", "# Page\n\nWrite `[[Inline]]`, or run:\n\n    if [[ -f x ]]; then :; fi\n")
    assert findings(project, "broken-link") == []


SENTENCES = st.lists(st.sampled_from(["use", "npm", "pnpm,", "not", "never", "and", "the", "tabs."])).map(" ".join)


@given(SENTENCES, SENTENCES)
def test_contradiction_is_mutual_and_no_text_contradicts_itself(first, second):
    one, other = claim_of(first), claim_of(second)
    assert one.contradicts(other) == other.contradicts(one)
    assert not one.contradicts(one)


def test_a_subdivided_section_and_a_rejected_option_are_in_order(project):
    project.run("vault", "init")
    parts = "".join(f"### Part {n}\n{items(10)}" for n in range(4))
    project.spec(
        "vault/a.md", f"# A\n## One\n{items(1)}## Two\n{items(1)}## Design\n{parts}Never cache invoices in Redis."
    )
    project.spec("vault/b.md", "# B\n## Alternatives considered\n- Cache invoices in Redis.\n")
    assert findings(project, "catch-all", "opposite-pages") == []
