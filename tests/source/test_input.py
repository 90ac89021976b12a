"""Files as people save them, and errors that say where and how."""

import pytest

RULE = "---\ndescription: Café\nglobs: [src/*.ts]\n---\nText\n"


@pytest.mark.parametrize(
    "data",
    [
        RULE.encode("utf-8-sig"),
        RULE.encode("utf-16"),
        RULE.encode("utf-16-be"),
        RULE.replace("\n", "\r\n").encode(),
        RULE.replace("\n", "\r").encode(),
        ("\n\n" + RULE).encode(),
        RULE.replace("[src/*.ts]", "src/*.ts").encode(),
        RULE.replace("globs", "paths").encode(),
        RULE.replace(": ", ":\xa0").encode(),
        RULE.replace(" [src/*.ts]", "\n\t- src/*.ts").encode(),
    ],
)
def test_every_way_to_save_a_rule_gives_the_same_output(project, data):
    project.spec("rules/a.md", RULE)
    project.sync()
    project.spec("rules/a.md", data)
    project.check()


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("globs: *.ts", {"paths": ["*.ts"]}),
        ("globs: [*.ts, **/*.{a,b}]", {"paths": ["*.ts", "**/*.{a,b}"]}),
        ("globs:\n  - *.ts\n  - docs/", {"paths": ["*.ts", "docs/**"]}),
        ("globs: {a,b}/*.ts", {"paths": ["{a,b}/*.ts"]}),
        ("description: Use for: tests", {"description": "Use for: tests"}),
        ("description: 1.10", {"description": "1.10"}),
        ("description: |\n  command: a: b\nglobs: *.c", {"description": "command: a: b\n", "paths": ["*.c"]}),
        ("globs: '*.ts'\nalwaysApply: yes", {}),
        ("description:\nglobs:\ntargets: Claude", {}),
    ],
)
def test_slips_with_one_meaning_are_read(project, line, fields):
    project.spec("rules/a.md", f"---\n{line}\n---\nText\n")
    project.sync()
    assert project.frontmatter(".claude/rules/a.md") == fields


BAD = {
    "rules/a.md": ("---\n\nglob: x\n---\n", ":3: unknown key `glob`; did you mean `globs`?"),
    "rules/b.md": ("---\nglobs: [a, b\n---\n", ":2: invalid YAML"),
    "rules/c.md": (b"ok\ncaf\xe9\n", ":2: byte 0xe9 is not UTF-8"),
    "rules/d.md": ("---\nscope: ../up\n---\n", ":2: `scope` cannot be"),
    "rules/e.md": ("---\ntarget: codx\n---\n", ":2: unknown target `codx`; did you mean `codex`?"),
    "mcps/fenced.yaml": (
        "```yaml\ncommand: x\n```\n",
        ":1: invalid YAML: found character that cannot start any token; remove the Markdown",
    ),
    "rules/f.md": ("x" * 3_000_000, ": larger than the limit"),
    "agents/a.md": ("---\nname: ../x\n---\n", ":2: `../x` cannot name a file"),
    "agents/b.md": ("---\ncan: [reed]\n---\n", ":2: unknown capability `reed`; did you mean `read`?"),
    "hooks/a.yaml": ("on: befor-tool\ncommand: x\n", ':1: `on` cannot be "befor-tool"; did you mean `before-tool`?'),
    "hooks/b.yml": ("on: stop\ncommand: x\ntimeout: soon\n", ":3: `timeout` cannot be"),
    "hooks/c.yaml": ("on: stop\ncommand: .agnostic-ai/scripts/gone.sh\n", ":2: there is no"),
    "mcps/a.yaml": ("args: [x]\n", ":1: the server has no `command`"),
    "mcps/b.yaml": ("a: " + "[" * 100 + "]" * 100, ":1: nested deeper"),
    "mcps/c.yaml": (
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
        ":6: expands",
    ),
}


def test_one_run_reports_every_bad_spec_and_changes_nothing(project):
    project.spec("rules/good.md", "Good.\n")
    for name, (content, _) in BAD.items():
        project.spec(name, content)
    before = project.tree()
    errors = project.sync(status=2).err
    assert [name for name, (_, message) in BAD.items() if f".agnostic-ai/{name}{message}" not in errors] == []
    assert project.tree() == before


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ('requires: ">=0.81.0"', 0, ""),
        ('requires: ">=0.76.0 <0.77.0"', 0, "release of the Go program"),
        ("requires: 0.99.0", 0, "release of the Go program"),
        ('requires: ">=2.0.0"', 2, "agnostic-ai.yaml:2: this project requires"),
        ('requires: "^1.0.0"', 2, "cannot hold `^1.0.0`"),
        ("autoSync: true", 0, "unknown key `autoSync`"),
        ("builtin: [memory]", 2, "did you mean `builtins`?"),
        ("builtins: [memroy]", 2, "did you mean `memory`?"),
        ("outputs: {codex: {exec-policies-file: gone.yaml}}", 0, "there is no gone.yaml, so none of its command rules"),
        ("version: 2", 2, "`version` cannot be 2"),
        ("verify: {command: [x]}", 0, "`verify` is not supported yet"),
    ],
)
def test_manifest_keys(project, line, status, message):
    project.manifest(more=line)
    errors = project.sync(status=status).err
    assert message in errors
    assert errors.count("\n") == bool(message)


def test_a_literal_secret_warns_unless_tagged(project):
    project.spec(
        "mcps/a.yaml", "command: x\nenv:\n  REGION: north\n  API_KEY: abcd1234efgh\n  TOKEN: !literal abcd1234\n"
    )
    [warning] = project.sync().err.splitlines()
    assert "a.yaml:4: `API_KEY` looks like a secret" in warning
    assert project.data(".mcp.json")["mcpServers"]["a"]["env"]["REGION"] == "north"


def test_a_project_spec_replaces_a_builtins(project):
    project.manifest(more="builtins: [handoff]")
    project.spec("skills/handoff.md", "OURS\n")
    project.sync()
    assert len(project.holding("OURS")) == 2
    assert not project.holding("Next steps")
