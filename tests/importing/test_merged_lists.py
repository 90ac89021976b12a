"""In a merged text each item stays under the line that leads it, and each step within its procedure."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.importing.edits import merging, prose


@pytest.mark.parametrize(
    ("always", "never"),
    [
        ("**Always**\n\n", "**Never**\n\n"),
        ("Do:\n", "Do not:\n"),
        ("**Do**:\n", "**Avoid:**\n"),
        ("Good\n", "Bad\n"),
        ("必ず\N{FULLWIDTH COLON}\n\n", "禁止\N{FULLWIDTH COLON}\n\n"),
    ],
)
def test_an_item_stays_under_its_lead(merged, always, never):
    claude = f"{always}- Run tests.\n\n{never}- Push to main.\n"
    codex = f"{never}- Push to main.\n- Drop tables.\n\n{always}- Run tests.\n- Rebase.\n"
    assert merged(claude, codex) == f"{always}- Run tests.\n- Rebase.\n\n{never}- Push to main.\n- Drop tables.\n"


def test_a_label_leads_paragraphs_too(merged):
    claude = "**Allowed**\n\nRead logs.\n\n**Forbidden**\n\nPush to main.\n"
    text = merged(claude, "Be brief.\n\n**Allowed**\n\nRead logs.\n\nDelete build/.\n")
    assert text == "Be brief.\n\n**Allowed**\n\nRead logs.\n\nDelete build/.\n\n**Forbidden**\n\nPush to main.\n"


def test_items_with_no_lead_do_not_fall_under_one(merged):
    text = merged("Never:\n\n- Push to main.\n", "- Delete build/ when it is stale.\n")
    assert text == "- Delete build/ when it is stale.\n\nNever:\n\n- Push to main.\n"


def test_a_command_stays_with_the_line_that_announces_it(merged):
    block = "\n\n```sh\nmake reset\n```\n"
    text = merged(f"On staging you may run:{block}", f"It wipes real data, so in production never use:{block}")
    assert text.count("make reset") == 2


def test_a_further_item_is_shared_though_its_lead_is_worded_differently(repo, merged):
    items = "- Use tabs for indentation.\n- Name tests after behaviour.\n- Keep functions short.\n"
    merged(f"Follow these rules:\n\n{items}- Never push.\n", f"Follow the rules:\n\n{items}")
    assert "Never push" in repo.read("AGENTS.md")


def test_two_procedures_are_not_dealt_into_one(repo, merged):
    claude = "To release:\n\n1. Test.\n2. Tag the commit.\n3. Publish.\n"
    codex = "To release:\n\n1. Test.\n2. Ask for approval.\n3. Merge to stable.\n4. Publish.\n"
    merged(claude, codex)
    assert claude in repo.read("CLAUDE.md") and "approval" not in repo.read("CLAUDE.md")
    assert codex in repo.read("AGENTS.md") and "Tag" not in repo.read("AGENTS.md")


@pytest.mark.parametrize("order", [1, -1])
def test_a_procedure_with_a_further_step_stands_once(merged, order):
    short, long = "1. Test.\n2. Publish.\n", "1. Test.\n2. Ask.\n3. Publish.\n"
    assert merged(*(short, long)[::order]) == long


@pytest.mark.parametrize(("opening", "closing"), [("<!-- Old", "-->"), ('<important if="you deploy">', "</important>")])
def test_a_passage_inside_a_comment_or_a_condition_is_not_the_same_outside(merged, opening, closing):
    enclosed = f"{opening}\n\n## Deploys of the web shop\n\nUse the blue cluster.\n\n{closing}\n"
    text = merged(f"Be brief.\n\n{enclosed}", "Be brief.\n\nUse the blue cluster.\n")
    assert text == f"Be brief.\n\n{enclosed}\nUse the blue cluster.\n"


def test_a_third_file_gets_its_own_wording_alone(repo):
    repo.write("GEMINI.md", "Run the tests with pnpm.\n")
    repo.write("CLAUDE.md", "Run the tests with npm.\n")
    repo.write("AGENTS.md", "Run the tests with pnpm.\n")
    repo.commit()
    repo.run("import", "claude", "codex", "gemini")
    repo.sync()
    assert "with npm" not in repo.read("GEMINI.md")
    assert "with pnpm" not in repo.read("CLAUDE.md")


ITEMS = st.lists(st.sampled_from(["push", "rebase", "test it", "test it all"]), min_size=1, max_size=3, unique=True)
LEADS = st.sampled_from(["Do:", "Do not:", "Ask first:"])
LABELS = st.sampled_from(["**Staging**", "**Production**"])
LISTS = st.dictionaries(LEADS, st.tuples(st.sampled_from(["-", "1."]), ITEMS), min_size=1)
TEXTS = st.tuples(LISTS, st.dictionaries(LABELS, LISTS))


def written(drawn):
    parts = []
    for label, lists in {"": drawn[0], **drawn[1]}.items():
        parts.append(label)
        for lead, (mark, items) in lists.items():
            parts.append("\n".join([lead, *(f"{mark} {item}" for item in items)]))
    return "\n\n".join(parts).strip()


def meant(text, reader):
    label, lead, found = "", "", set()
    for line in (passage.text for passage in prose.passages(text) if passage.reaches([reader])):
        if line.startswith("**"):
            label, lead = line, ""
        elif line.endswith(":"):
            lead = line
        else:
            found.add((label, lead, line.partition(" ")[2]))
    return found


@given(TEXTS, TEXTS, st.booleans())
def test_no_item_is_lost_or_changes_its_lead(first, second, may_fence):
    body, text = written(first), written(second)
    result = merging.with_additions(body, text, ["codex"], ["claude", "codex"], may_fence)
    said = meant(body, "claude") | meant(text, "codex")
    assert meant(body, "claude") <= meant(result, "claude") <= said
    assert meant(text, "codex") <= meant(result, "codex") <= said
    assert merging.with_additions(result, text, ["codex"], ["claude", "codex"], False) == result
