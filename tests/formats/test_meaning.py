"""What a formatter changes is no change of meaning, and what a person changes is."""

import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.formats.meaning import same_meaning


def fenced(language, code):
    return f"```{language}\n{code}\n```\n"


RESPELLED = [
    ("a.md", '---\nglobs: "*.ts"\nname: a\n---\n\nText.\n', "---\nname: a\nglobs: '*.ts'\n---\nText.\n"),
    ("a.md", "Title\n=====\n* one\n* *two*\n***\n", "# Title\n\n- one\n- _two_\n\n---\n"),
    ("a.md", "1) one\n1) two\n", "1. one\n\n2. two\n"),
    ("a.md", "a|b\n-|-\n1|2\n", "| a   | b   |\n| --- | --- |\n| 1   | 2   |\n"),
    ("a.md", "One long\nline, 2 * 3.\n", "One long line, 2 \\* 3.\n"),
    ("a.md", "- a\n  - b\n", "- a\n    - b\r\n"),
    ("a.md", fenced("js", "f({'a': 'b'}, x => x)"), fenced("js", 'f(\n\t{ a: "b" },\n\t(x) => x,\n);')),
    ("a.md", fenced("yaml", "a:   'b' # why"), fenced("yaml", 'a: "b" # why')),
    ("a.md", fenced("md", "# A\ntext"), fenced("md", "# A\n\ntext")),
    ("a.json", '{"a": [\n1\n]}', '{\n\t"a": [1]\n}\n'),
    ("a.yaml", 'a: ["b"]\n', "a:\n    - 'b'\n"),
    ("a.toml", 'a = "b"\n', "a='b'"),
    ("a.js", "const a = {\n  b: 1 // one\n}", "const a = {\n  b: 1, // one\n};\n"),
]
EDITED = [
    ("a.md", "Always test.\n", "Never test.\n"),
    ("a.md", "Wait 5 s.\n", "Wait 6 s.\n"),
    ("a.md", "Use a > b.\n", "Use a < b.\n"),
    ("a.md", "Do it.\n", "**Do it.**\n"),
    ("a.md", "# A\n", "## A\n"),
    ("a.md", "- a\n- b\n", "- a\n  - b\n"),
    ("a.md", "[a](v1)\n", "[a](v2)\n"),
    ("a.md", "[a]: v1\n", "[a]: v2\n"),
    ("a.md", "Run `rm -r`.\n", "Run `rm r`.\n"),
    ("a.md", "<!-- 1 -->\n", "<!-- 2 -->\n"),
    ("a.md", "---\nversion: 1.10\n---\n", "---\nversion: 1.1\n---\n"),
    ("a.md", "---\non: true\n---\n", "---\non: 'true'\n---\n"),
    ("a.md", fenced("python", "if a:\n  b\n  c"), fenced("python", "if a:\n  b\nc")),
    ("a.md", fenced("sh", "echo '$A'"), fenced("sh", 'echo "$A"')),
    ("a.md", fenced("js", "x = (a + b) * c"), fenced("js", "x = a + b * c")),
    ("a.md", fenced("js", "x = (a || b) && c"), fenced("js", "x = a || b && c")),
    ("a.md", fenced("js", "f('a b')"), fenced("js", "f('a  b')")),
    ("a.md", fenced("js", "f()"), fenced("js", "f")),
    ("a.md", fenced("yaml", "a:\n  b: 1"), fenced("yaml", "a:\nb: 1")),
    ("a.md", fenced("yaml", "a: true"), fenced("yaml", "a: 'true'")),
    ("a.json", '{"a": 1}', '{"a": true}'),
    ("a.json", '{"a": [1, 2]}', '{"a": [2, 1]}'),
    ("a.json", '{"a": 1', '{"a":1'),
    ("a.sh", "echo a\n", "echo  a\n"),
]


@pytest.mark.parametrize(("file", "before", "after"), RESPELLED)
def test_another_spelling_means_the_same(file, before, after):
    assert same_meaning(before.encode(), after.encode(), file)


@pytest.mark.parametrize(("file", "before", "after"), EDITED)
def test_an_edit_does_not(file, before, after):
    assert not same_meaning(before, after, file)


@given(st.lists(st.text("abcé", min_size=1), min_size=1), st.integers(1, 40))
def test_wrapping_keeps_the_meaning_and_a_lost_word_does_not(words, width):
    text = " ".join(words)
    assert same_meaning(text, textwrap.fill(text, width, break_long_words=False), "a.md")
    assert not same_meaning(text, " ".join(words[1:]), "a.md")


@given(st.recursive(st.integers() | st.text(), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner)))
def test_the_layout_of_json_does_not_count(data):
    assert same_meaning(json.dumps(data), json.dumps(data, indent="\t", sort_keys=True), "a.json")
