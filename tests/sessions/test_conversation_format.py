from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.memory.conversations import Conversation, Turn, file_name, parse, render

PIECES = ["## 2 user", "## 9 assistant 2026-01-01", "<!-- read {} -->", "---", "\\", "\n", "\u2028", " ", "word"]
texts = st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).strip("\n"))


@given(st.text(min_size=1), st.lists(texts))
def test_no_text_can_fake_a_turn(session, said):
    turns = tuple(Turn(number, "user", text, "2026-01-02T03:04:05Z") for number, text in enumerate(said, 1))
    written = render(Conversation(session, "claude", "2026-01-02T03:04:05Z", turns))
    read = parse(written)
    assert (read.session, read.target, read.date) == (session, "claude", "2026-01-02T03:04:05Z")
    assert tuple(turn._replace(line=0) for turn in read.turns) == turns
    assert all(written.split("\n")[turn.line - 1].startswith(f"## {turn.number} user") for turn in read.turns)


def test_other_files_and_later_formats_are_no_conversations():
    assert parse("# Notes\n") is None
    assert parse("---\nformat: 2\nsession: a\n---\n") is None


def test_an_id_cannot_name_a_path_or_clash_by_case():
    assert "/" not in file_name("claude", "../../x")
    assert file_name("pi", "ses_A").lower() != file_name("pi", "ses_a").lower()
