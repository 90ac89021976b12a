"""Patches are read as Codex reads them."""

from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.formats import patches

PIECES = st.sampled_from(["a", " ", "+", "-", "@@", "*** End Patch", "*** Delete File: x", "*** Move to: y"])
LINES = st.lists(PIECES, max_size=3).map("".join).filter(str.strip)
TEXTS = st.lists(LINES, min_size=1, max_size=4).map("\n".join)


@given(TEXTS, TEXTS, st.sampled_from(["\n", "\r\n"]))
def test_a_written_patch_reads_back_whatever_its_lines_hold(old, new, line_end):
    for section, hunk in [(patches.adding("a b", new), ("", new)), (patches.updating("a b", old, new), (old, new))]:
        read = patches.read_patch(section.as_patch().replace("\n", line_end))
        assert read == [section]
        assert read[0].hunks() == [hunk]


def test_an_indented_header_is_context_only_in_an_update():
    lines = [" *** Delete File: a", "*** Update File: b", "@@", " *** Delete File: c", "", "-x", "+y", ""]
    deleted, updated = patches.read_patch("\n".join([patches.BEGIN, *lines, patches.END]))
    assert (deleted.verb, deleted.path) == (patches.DELETE, "a")
    assert updated.hunks() == [("*** Delete File: c\n\nx", "*** Delete File: c\n\ny")]


def test_paths_start_in_the_folder_that_the_command_enters():
    patch = patches.updating("a", "x", "y")._replace(moved_to="b").as_patch()
    (section,) = patches.read_patch(f"cd \"my app\" && apply_patch <<'EOF'\n{patch}\nEOF")
    assert section.paths == ["my app/a", "my app/b"]
    assert section.hunks() == [("x", "y")]
