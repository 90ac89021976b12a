"""The reader of plain YAML may accept a text only if PyYAML reads it to the same values and lines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agnostic_ai.base.resources import resource
from agnostic_ai.formats.yaml.builder import build
from agnostic_ai.formats.yaml.plain import read_plain

PIECES = [*"ab1 :#-,[]{}\"'\\|>&*!?%@`~.=/n", "true", "1.10", "é", "\t", "\xa0", ": ", " #", "''", "\\u00e9", "---"]
VALUES = ["", "", "", "a", "|", ">", "|-", ">-", "[]", "[a, 'b']", '"a\\n"', "null", "010", "a  b "]
WORDS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
WRAPPED = st.builds(str.format, st.sampled_from(["{}", "a{}", '"{}"', "'{}'", "[{}]", "[a{}]", '["{}", b]']), WORDS)
ROWS = st.builds(
    "{}{}{}\n".format,
    st.sampled_from(["", "", "", " ", "  ", "  ", "    "]),
    st.sampled_from(["a: ", "b: ", "c:", "on: ", "d:  ", "- ", "- a: ", "-  ", "# ", ""]),
    st.sampled_from(VALUES) | WRAPPED,
)
USUAL = [
    "",
    "# A comment\nname: a\n\nglobs: [src/*.ts, 'it''s', \"**/b\"]\nversion: 1.10\non: true\nempty:\n",
    "tools:\n- Read\n- 2\nmetadata:\n  author: a b\n  hooks:\n    - on: stop\n      args: []\n    - b\n",
    "description: >-\n  Use when\n  asked: now.\nprompt: |\n  # Title\n\n    code\n\nurl: https://example.com/#a\n",
]


def assert_same_as_pyyaml(text, parsed):
    for is_source in (True, False):
        assert repr(parsed) == repr(build(text, "a.yaml", 2, is_source)), text


@pytest.mark.parametrize("text", USUAL[1:])
def test_the_usual_forms_are_plain(text):
    assert_same_as_pyyaml(text, read_plain(text, 2))


def test_the_builtins_are_plain():
    for path in resource("builtins").rglob("*.yaml"):
        text = path.read_text("utf-8")
        assert_same_as_pyyaml(text, read_plain(text, 2))


@settings(max_examples=1000)
@given(st.sampled_from(USUAL), st.integers(0, 9), st.lists(ROWS, min_size=1, max_size=3))
def test_what_is_read_as_plain_is_what_pyyaml_reads(usual, position, rows):
    lines = usual.splitlines(keepends=True)
    text = "".join([*lines[:position], *rows, *lines[position:]])
    if parsed := read_plain(text, 2):
        assert_same_as_pyyaml(text, parsed)
