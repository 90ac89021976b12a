"""Two instruction files become one text, in which each passage stays under its own heading."""

from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.importing.edits import merging, prose


def placed(text, reader):
    """Each passage that the reader gets, with the headings above it."""
    path, found = [], set()
    for passage in prose.passages(text):
        if passage.reaches([reader]) and passage.depth:
            path = [*(heading for heading in path if heading.depth < passage.depth), passage]
        elif passage.reaches([reader]):
            found.add((*(heading.text.lstrip("# ") for heading in path), passage.text))
    return found


def test_sections_in_another_order_keep_their_passages(merged):
    claude = "## Allowed\n\n- Read logs.\n\n## Forbidden\n\n- Push to main.\n- Drop tables.\n"
    codex = "## Forbidden\n\n- Push to main.\n- Drop tables.\n\n## Allowed\n\n- Read logs.\n- Delete build/.\n"
    text = merged(claude, codex)
    assert text == "## Allowed\n\n- Read logs.\n- Delete build/.\n\n## Forbidden\n\n- Push to main.\n- Drop tables.\n"


def test_a_step_that_two_sections_share_stands_in_both(merged):
    claude = "## Commit\n\n- Run tests.\n- Write a subject.\n\n## Style\n\nUse tabs.\n"
    release = "\n## Release\n\n- Run tests.\n- Tag it.\n"
    assert merged(claude, f"## Style\n\nUse tabs.\n{release}") == claude + release


def test_a_heading_that_is_worded_differently_stays_with_its_harness(repo, merged):
    steps = "\n\n- Run make.\n- Read the log.\n"
    text = merged(f"## Tests{steps}", f"## Testing{steps}")
    assert text.count("Run make") == 1
    assert f"## Tests{steps}" in repo.read("CLAUDE.md") and "## Testing" not in repo.read("CLAUDE.md")
    assert f"## Testing{steps}" in repo.read("AGENTS.md")


def test_a_harness_that_is_added_later_gets_a_heading_over_the_shared_passages(repo, merged):
    text = "## Allowed\n\n- Read logs.\n\n## Do Not\n\n- Push to main.\n- Delete data.\n"
    merged(text, text.replace("Do Not", "Forbidden"))
    repo.manifest("claude, codex, gemini")
    repo.sync()
    assert text in repo.read("GEMINI.md")


def test_headings_that_differ_in_case_are_one(merged):
    assert merged("## Do Not\n\n- Push.\n", "## Do not\n\n- Push.\n") == "## Do Not\n\n- Push.\n"


def test_a_harness_that_is_added_later_is_told_of_the_wordings_that_it_lacks(repo, merged):
    merged("Run the tests with npm.\n", "Run the tests with pnpm.\n")
    assert "no wording" not in repo.sync("-v").text
    repo.manifest("claude, codex, gemini")
    assert "it gets no wording of a passage that is fenced for claude, codex" in repo.sync("-v").text


def test_fences_with_unrelated_texts_are_no_wordings(project):
    text = "Hi.\n::target claude\nUse the Task tool.\n::end\n::target gemini\nUse memory.\n::end\n"
    project.spec("AGNOSTIC_AI.md", text)
    project.manifest("claude, codex, gemini")
    assert "no wording" not in project.sync("-v").text


def test_a_new_section_takes_the_level_of_its_neighbours(merged):
    text = merged("## Never\n\nPush.\n\n## Style\n\nTabs.\n", "### Never\n\nPush.\n\n### Always\n\nTest.\n")
    assert text == "## Never\n\nPush.\n\n## Style\n\nTabs.\n\n## Always\n\nTest.\n"


def test_text_without_a_heading_does_not_fall_under_the_last_one(merged):
    text = merged("# Shop\n\n## Forbidden\n\n- Push to main.\n", "- Delete build/ when it is stale.\n")
    assert text == "# Shop\n\n- Delete build/ when it is stale.\n\n## Forbidden\n\n- Push to main.\n"


def test_titles_do_not_keep_equal_sections_apart(merged):
    rest = "\n\n## Style\n\nUse tabs.\n"
    assert merged(f"# CLAUDE.md{rest}\n# Notes\n\nAsk.\n", f"# AGENTS.md{rest}").count("Use tabs.") == 1


def test_subsections_of_one_name_stay_under_their_own_sections(merged):
    front, back = "# Front\n\n## Tests\n\nRun jest.\n", "# Back\n\n## Tests\n\nRun pytest.\n"
    assert merged(f"{front}\n{back}", f"{back}\nUse -x.\n\n{front}") == f"{front}\n{back}\nUse -x.\n"


LINES = st.sampled_from(["## A", "## B", "## C", "### A", "### D", "#### E", "- one", "- two", "- three", "Prose"])
TEXTS = st.lists(LINES, max_size=10).map(lambda lines: "\n\n".join(["## A", *lines]))


@given(TEXTS, TEXTS, st.booleans())
def test_each_harness_finds_its_passages_under_its_headings(first, second, may_fence):
    text = merging.with_additions(first, second, ["b"], ["a", "b"], may_fence)
    assert placed(first, "a") <= placed(text, "a")
    assert placed(second, "b") <= placed(text, "b")


@given(TEXTS)
def test_a_text_adds_nothing_to_itself(text):
    assert merging.with_additions(text, text, ["b"], ["a", "b"], may_fence=True) == text
