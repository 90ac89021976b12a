"""Examples in code blocks, numbers, comments and `#` come back as they were written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.blocks import MARKDOWN, defuse
from agnostic_ai.formats.markdown.prose import example_lines
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.registry import shipped_names

START, END = MARKDOWN
FENCE_EXAMPLES = [
    "```\n::target codex\nEXAMPLE\n::end\n```",
    "~~~md\n::targets codex, nonsense\nEXAMPLE\n::end\n~~~",
    "````\n```\n::target codex\nEXAMPLE\n::end\n```\n````",
    "    ::target codex\n    EXAMPLE\n    ::end",
    "1. Write:\n\n    ```\n    ::target codex\n    EXAMPLE\n    ::end\n    ```",
    "> ```\n> ::target codex\n> EXAMPLE\n> ::end\n> ```",
]
MARKER_EXAMPLES = [
    f"```\n{START}\nEXAMPLE\n{END}\n```",
    f"~~~html\n{START}\n~~~\n\nand later\n\n~~~\n{END}\n~~~",
    f"```\n{START}\n```",
    f"Between `{START}` and `{END}`.",
    "```\n<!-- agnostic-ai:rules:start -->\nEXAMPLE\n<!-- agnostic-ai:rules:end -->\n```",
]
PIECES = ["", "text", "- item", "```", "~~~", "````", "    code", "::target codex", "::end", "\\::end", "a ::end b"]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=10).map("\n".join)


@pytest.mark.parametrize("example", FENCE_EXAMPLES)
def test_a_fence_in_a_code_block_is_an_example(project, example):
    body = f"Like so:\n\n{example}\n\n::target codex\nFOR_CODEX\n::end\n"
    project.manifest("claude")
    project.spec("skills/s/SKILL.md", f"---\ndescription: d\n---\n{body}".encode())
    project.sync()
    written = project.read(".claude/skills/s/SKILL.md")
    assert example in written
    assert "FOR_CODEX" not in written


@pytest.mark.parametrize("path", ["CLAUDE.md", ".claude/rules/r.md", ".claude/skills/s/SKILL.md"])
def test_fence_lines_in_a_hand_written_file_are_text(project, path):
    text = "Our syntax:\n\n::target codex\nLITERAL\n::end\n\nOr ::target codex in a line ::end, or\n\n\\::end\n"
    head = "---\nname: s\ndescription: d\n---\n" if "skills" in path else ""
    project.write(path, head + text)
    project.run("import", "all")
    project.sync()
    project.check()
    holders = project.holding("LITERAL")
    assert len(holders) == 2
    assert all(text in project.read(name) for name in holders)


def test_fence_lines_added_to_an_output_are_text(project):
    project.spec("AGNOSTIC_AI.md", "First.\n")
    project.sync()
    added = "First.\n\n::target claude\nLITERAL\n::end\n"
    project.write("AGENTS.md", project.read("AGENTS.md").replace("First.\n", added))
    project.run("import", "all")
    project.sync()
    assert added in project.read("AGENTS.md")


@given(texts(PIECES))
def test_escaped_text_has_no_marker_and_comes_back_whole(text):
    held = fences.mended(fences.escaped(text), shipped_names())
    assert not fences.markers(held.split("\n"))
    assert fences.unescaped(held) == text


@given(st.lists(st.sampled_from(["text", "# Title", "- item", "    code", "```\nx\n```", "> ~~~\n> x\n> ~~~"])))
def test_code_blocks_are_those_of_commonmark(blocks):
    text = "\n\n".join(blocks)
    lines = text.split("\n")
    code = [token for token in MarkdownIt().parse(text) if token.type in ("fence", "code_block")]
    assert example_lines(lines) == {index for token in code for index in range(*token.map) if lines[index]}


@pytest.mark.parametrize("example", MARKER_EXAMPLES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markers_in_the_users_code_block_survive_sync_and_clean(project, example, newline):
    own = f"Never edit between:\n\n{example}\n".replace("\n", newline).encode()
    project.manifest("codex")
    project.spec("AGNOSTIC_AI.md", "Real text.\n")
    project.write("AGENTS.md", own)
    project.sync()
    project.check()
    written = (project / "AGENTS.md").read_bytes()
    assert written.startswith(own) and b"Real text." in written
    project.run("clean")
    assert (project / "AGENTS.md").read_bytes() == own


@pytest.mark.parametrize("example", MARKER_EXAMPLES)
def test_markers_in_an_imported_code_block_reach_every_harness(project, example):
    project.write("CLAUDE.md", f"Never edit between:\n\n{example}\n")
    project.run("import", "all")
    project.sync()
    project.check()
    assert example in project.read("AGENTS.md") and example in project.read("CLAUDE.md")


@given(texts(["", "text", "```", "~~~"]), texts(["text", "```", "~~~", "", START, END]))
def test_a_block_is_found_again_or_refused_whatever_fences_are_open(own, content):
    content = defuse(content).strip("\n")
    try:
        text = MARKDOWN.put(own, content, "\n", "f")
    except InputError as error:
        assert "never closed" in str(error) and ("```" in own or "~~~" in own)
        return
    assert MARKDOWN.content(text, "f") == content
    assert MARKDOWN.remove(text, "f").rstrip("\n") == own.rstrip("\n")


def test_a_version_keeps_its_spelling(project):
    for version in ("1.1", "1.10"):
        metadata = f"metadata:\n  version: {version}\n  tested: [[3.10], 3.20]"
        project.spec("skills/s/SKILL.md", f"---\ndescription: d\n{metadata}\n---\nx\n")
        project.sync()
        written = project.read(".claude/skills/s/SKILL.md")
        assert f"version: {version}\n" in written and "[3.10]" in written and "- 3.20" in written


def test_import_keeps_a_version_and_the_comments_of_frontmatter(project):
    head = "# Owned by the platform team\nname: s # WHY\ndescription: d  # short\nmetadata:\n  version: 1.10\n"
    skill = f"---\n{head}---\nx\n"
    project.write(".claude/skills/s/SKILL.md", skill)
    project.run("import", "all")
    project.sync()
    source = project.read(".agnostic-ai/skills/s/SKILL.md")
    assert all(part in source for part in ("# Owned by the platform team", "# WHY", "d  # short", "version: 1.10"))
    assert project.read(".claude/skills/s/SKILL.md") == skill


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('echo "see issue #12"', 'echo "see issue #12"'),
        ("grep -v ' #' notes  # a remark", "grep -v ' #' notes"),
        ('echo "a #1" "b #2" # it\'s a remark', 'echo "a #1" "b #2"'),
        ("echo it's fine # don't worry", "echo it's fine"),
        ('echo "done" # "a remark"', 'echo "done"'),
        ("echo a#b", "echo a#b"),
    ],
)
def test_a_hash_inside_a_commands_quotes_is_no_comment(project, written, meant):
    project.manifest("claude")
    project.spec("hooks/h.yaml", f"on: stop\ncommand: {written}\n")
    project.sync()
    assert project.data(".claude/settings.json")["hooks"]["Stop"][0]["hooks"][0]["command"] == meant


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        (".agnostic-ai/settings/p.yaml", "permissions:\n  deny: [shell(rm:*)]\n  deny: [read(.env)]\n", 3),
        (".agnostic-ai/rules/r.md", "---\nglobs: a/**\ndescription: d\nglobs: b/**\n---\nx\n", 4),
        (".agnostic-ai/mcps/m.yaml", "command: x\nenv: {A: 1, 'A': 2}\n", 2),
        ("agnostic-ai.yaml", "targets: [claude]\ntargets: [codex]\n", 2),
    ],
)
def test_a_repeated_key_in_the_source_is_an_error(project, name, text, line):
    project.write(name, text)
    message = project.sync(status=2).err
    assert f"{name}:{line}: " in message and "is also on line" in message and "join them" in message
    assert not project.outputs()


def test_a_key_may_override_a_merged_one():
    assert parse_yaml("a: &a {x: 1}\nb:\n  <<: *a\n  x: 2\n", "f", is_source=True).value["b"] == {"x": 2}


def test_import_takes_the_last_of_a_repeated_key(project):
    project.write(".claude/skills/s/SKILL.md", "---\ndescription: old # first\ndescription: new\n---\nx\n")
    project.run("import", "all")
    project.sync()
    assert project.frontmatter(".agnostic-ai/skills/s/SKILL.md")["description"] == "new"


@pytest.mark.parametrize("own", ["model: x\t# note\n", "model:\tx\t\n", "model: x\n\t\n# note\t\nlist: [a,\tb]\n"])
def test_yaml_with_tabs_is_edited_in_place(project, own):
    project.manifest("aider")
    project.spec("AGNOSTIC_AI.md", "hi\n")
    project.write(".aider.conf.yml", own.encode())
    project.sync()
    written = project.read(".aider.conf.yml")
    assert written.startswith(own) and "read:" in written
