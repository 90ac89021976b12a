"""fastjsonschema may accept a value only if jsonschema would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from agnostic_ai.model.kinds import KINDS
from agnostic_ai.source import schema as source_schema
from agnostic_ai.source.schema import load_schema, passes_quickly

# Python takes True for 1 and 1.0 for 1, which is where two validators are most likely to differ.
SCALARS = [None, True, False, 0, 1, -1, 1.0, 0.5, 10**6, "", "a", "1", "claude:skills", "a b", "../a"]


def near_values(schema):
    """Values that have the schema's shape, with a wrong one possible at each depth."""
    choices = [st.sampled_from([*SCALARS, [], {}, [1], {"a": "b"}])]
    if "enum" in schema:
        choices.append(st.sampled_from(schema["enum"]))
    if isinstance(schema.get("items"), dict):
        choices.append(st.lists(near_values(schema["items"]), max_size=3))
    properties = dict(schema.get("properties", {}))
    if isinstance(schema.get("additionalProperties"), dict):
        properties["other"] = schema["additionalProperties"]
    if properties:
        entries = [st.tuples(st.just(key), near_values(child)) for key, child in properties.items()]
        choices.append(st.lists(st.one_of(entries), max_size=3).map(dict))
    return st.one_of(choices)


@pytest.mark.parametrize("name", ["manifest", *(kind.schema for kind in KINDS)])
def test_the_two_validators_agree(name):
    properties = load_schema(name)["properties"]

    @given(st.fixed_dictionaries({key: near_values(schema) for key, schema in properties.items()}))
    def agree(document):
        for key, value in document.items():
            assert passes_quickly(name, key, value) == Draft7Validator(properties[key]).is_valid(value), key

    agree()


def test_a_value_that_only_the_quick_check_rejects_is_kept(project, monkeypatch):
    monkeypatch.setattr(source_schema, "passes_quickly", lambda *_: False)
    project.spec("rules/a.md", "---\nglobs: [src/*.ts]\n---\nText\n")
    project.sync()
    assert project.frontmatter(".claude/rules/a.md")["paths"] == ["src/*.ts"]
