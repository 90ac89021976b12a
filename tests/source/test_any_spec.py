"""Whatever a spec's fields hold, the answer is a sync or a message, never a traceback."""

import json
import tempfile

from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import Project

from agnostic_ai.model.kinds import KINDS
from agnostic_ai.registry import shipped_names
from agnostic_ai.source.schema import load_schema

SOUND = {"hooks": {"on": "before-tool", "command": "x"}, "mcps": {"command": "x"}, "environments": {"setup": "x"}}
WORDS = [
    "",
    " ",
    "claude",
    "shell",
    "a/b",
    "../x",
    "${A}",
    "*",
    "stop",
    "PreToolUse",
    "a\nb",
    "'",
    "é\x1b",
    "http",
    "{}",
    "$1",
]
SCALARS = st.none() | st.booleans() | st.integers(-1, 3) | st.just(1.5) | st.sampled_from(WORDS)
INNER_KEYS = [
    "claude",
    "default",
    "name",
    "command",
    "paths",
    "allow",
    "deny",
    "hooks",
    "policy",
    "model",
    "reviewer",
    "env",
]
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(INNER_KEYS), inner, max_size=2),
    max_leaves=4,
)


@st.composite
def specs(draw):
    kind = draw(st.sampled_from(KINDS))
    keys = st.sampled_from([*load_schema(kind.schema)["properties"], "other"])
    fields = SOUND.get(kind.folder, {}) | draw(st.dictionaries(keys, VALUES, max_size=1))
    for target in draw(st.lists(st.sampled_from(["claude", "codex", "opencode", "cursor", "ellipsis"]), max_size=1)):
        fields[f"x-{target}"] = draw(st.dictionaries(keys | st.sampled_from(INNER_KEYS), VALUES, max_size=2))
    text = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
    return (f"{kind.folder}/a.md", f"---\n{text}---\nText\n") if kind.is_markdown else (f"{kind.folder}/a.yaml", text)


@settings(max_examples=30)
@example(spec=("environments/a.yaml", "setup: x\nx-codex: {setup: 1.5}\n"))
@example(spec=("settings/a.yaml", "x-codex: {list: [true, null]}\n"))
@given(spec=specs())
def test_no_traceback_and_no_drift_after_a_sync(tmp_path, spec):
    project = Project(tempfile.mkdtemp(dir=tmp_path))
    project.manifest(", ".join(shipped_names()))
    project.spec(*spec)
    result = project.sync(status=None)
    if result.status == 0:
        project.check()
    else:
        assert "error: " in result.err
        assert project.outputs() == {}
