"""Properties of the readers and editors."""

import json
import tomllib

import pytest
import tomli
import tomlkit
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats import jsonc, toml
from agnostic_ai.formats.address import assign
from agnostic_ai.formats.markdown import blocks
from agnostic_ai.formats.markdown.frontmatter import markdown, parse_markdown
from agnostic_ai.formats.structured import rewrite
from agnostic_ai.formats.yaml.reader import parse_yaml

TEXT = st.text(max_size=12) | st.text("ab:#\"'\\/*-\n {}[],", max_size=8) | st.sampled_from(["on", "1.0", "null"])
KEYS = st.sampled_from(["a", "b", "c", "d e", "x.y"])
VALUES = st.recursive(
    st.booleans() | st.integers(-(2**62), 2**62) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
DOCUMENTS = st.dictionaries(KEYS, VALUES, max_size=4)
TRIVIA = st.sampled_from(["", " ", "\n", "\n  ", " // note{}\n", "/* note{} */"])


@given(DOCUMENTS.filter(bool), TEXT)
def test_frontmatter_parses_back(fields, body):
    text = markdown({"name": "n", **fields}, body)
    assert yaml.safe_load(text[4 : text.index("\n---\n")]) == {"name": "n", **fields}
    assert parse_markdown(text, "f").fields == {"name": "n", **fields}


@given(st.text("ab:-#*&!|>'\"[]{}, \t\n?%@`", max_size=30))
def test_yaml_is_read_or_refused_with_a_line(text):
    try:
        json.dumps(parse_yaml(text, "f").value)
    except InputError as error:
        assert 1 <= error.problems[0].line <= text.count("\n") + 1


@given(DOCUMENTS, DOCUMENTS, st.data())
def test_a_json_edit_gives_the_new_data_and_keeps_every_comment(old, new, data):
    comments = []

    def gap():
        text = data.draw(TRIVIA).format(f"<{len(comments)}>")
        comments.append(text.strip())
        return text

    def dump(value):
        if isinstance(value, list):
            return "[" + ",".join(gap() + dump(item) + gap() for item in value) + gap() + "]"
        if isinstance(value, dict):
            return "{" + ",".join(f"{gap()}{json.dumps(k)}: {dump(v)}{gap()}" for k, v in value.items()) + gap() + "}"
        return json.dumps(value)

    text = dump(old)
    edited = jsonc.rewrite(text, new, "f")
    assert json.dumps(jsonc.parse(edited, "f")) == json.dumps(new)
    assert all(comment in edited for comment in comments)
    assert jsonc.rewrite(text, old, "f") == text


@given(DOCUMENTS.filter(bool), VALUES, st.sampled_from([None, 2, 4, "\t"]))
def test_adding_then_removing_a_json_key_gives_the_same_bytes(old, value, indent):
    text = json.dumps(old, indent=indent)
    assert jsonc.rewrite(jsonc.rewrite(text, old | {"new": value}, "f"), old, "f") == text


@given(DOCUMENTS)
def test_toml_parses_back(values):
    assert tomllib.loads(toml.dump(values)) == values


SERVERS = st.dictionaries(KEYS, st.fixed_dictionaries({"command": TEXT}, optional={"env": st.dictionaries(KEYS, TEXT)}))


@given(SERVERS, SERVERS, st.sampled_from([("f.toml", toml.dump), ("f.yaml", yaml.safe_dump)]))
def test_toml_and_yaml_edits_keep_the_users_lines(old, new, form):
    name, dump = form
    mine = {"model": "m", "zone": {"key": 1}}
    text = "# first\n" + dump({"model": "m", "servers": old, "zone": {"key": 1}}).replace("[zone]", "# last\n[zone]")
    edited = rewrite(text, mine | {"servers": new}, name)
    assert (tomlkit.loads if name == "f.toml" else yaml.safe_load)(edited) == mine | {"servers": new}
    assert [line for line in text.split("\n") if line in ("# first", "# last") and line not in edited] == []


def tall_table(values, last_comma, remark):
    """An inline table of TOML 1.1, with one key on each line."""
    lines = []
    for position, (key, value) in enumerate(values.items(), 1):
        text = tall_table(value, last_comma, remark) if isinstance(value, dict) else tomlkit.item(value).as_string()
        comma = "," if position < len(values) else last_comma
        lines.append(f'  "{key}" = {text}{comma}{remark}\n')
    return "{\n" + "".join(lines) + "}"


@settings(max_examples=300)
@given(SERVERS, SERVERS.filter(bool), st.sampled_from(["", ","]), st.sampled_from(["", "  # why"]))
def test_an_inline_table_over_several_lines_can_be_edited(old, new, last_comma, remark):
    text = f'servers = {tall_table(old, last_comma, remark)}\nmodel = "m"\n'
    assert toml.parse(text, "f.toml") == {"servers": old, "model": "m"}
    wanted = {"servers": new, "model": "m"}
    assert tomli.loads(rewrite(text, wanted, "f.toml")) == wanted


@given(TEXT.map(lambda text: text + "\n"), st.lists(TEXT | st.sampled_from(blocks.MARKDOWN)).map("\n".join))
def test_a_block_comes_and_goes_without_touching_the_rest(mine, content):
    text = blocks.MARKDOWN.put(mine, blocks.defuse(content), "\n", "f")
    assert text.startswith(mine)
    assert blocks.MARKDOWN.remove(text, "f") == mine


@settings(max_examples=400)
@given(DOCUMENTS, DOCUMENTS, st.sampled_from([True, False, None]), st.sampled_from([2, 4]))
def test_any_yaml_edit_gives_the_new_data(old, new, is_flow, indent):
    text = "# first\n" + yaml.safe_dump(old, default_flow_style=is_flow, indent=indent) + "# last\n"
    edited = rewrite(text, new, "f.yaml")
    assert (yaml.safe_load(edited) or {}) == new
    assert "# first\n" in edited
    assert "# last\n" in edited


LIVED_IN_YAML = """\
---
# mine
model:
    base: null   # unset
    name: "caf\\u00e9"
toolsets: [a,   b]  # two
shared: &shared {fast: True}
agent:
  <<: *shared
  persona: >
      folded
      text

  items:
  -   a: 1
      b: ~

# the end
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "address",
    [("new", "key"), ("model", "x"), ("toolsets", {"=": "c"}), ("agent", "items", {"=": "c"}), ("agent", "x")],
)
def test_a_yaml_entry_comes_and_goes_without_touching_a_byte_of_the_rest(address, newline):
    text = LIVED_IN_YAML.replace("\n", newline)
    old, new = yaml.safe_load(text), yaml.safe_load(text)
    assign(new, address, "c")
    edited = rewrite(text, new, "f.yaml")
    assert yaml.safe_load(edited) == new
    assert rewrite(edited, old, "f.yaml") == text
