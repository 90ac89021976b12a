"""A usual sync must not load what it does not use, since imports are most of its time."""


def loaded_by(project, arguments):
    result = project.start(f"python -X importtime -m agnostic_ai {arguments}")
    assert result.status == 0, result.err
    assert result.out.endswith(".\n")
    return {line.split()[-1] for line in result.err.splitlines()}


def test_a_sync_loads_no_library_that_its_outputs_do_not_need(project):
    project.manifest("claude, cursor", "builtins: [memory, handoff]\n")
    project.spec("rules/a.md", "---\ndescription: >\n  A rule\nglobs: [src/*.ts]\n---\nText\n")
    project.spec("mcps/docs.yaml", "# A comment\ncommand: node\nargs:\n  - docs.js\n")
    assert not loaded_by(project, "sync") & {"jsonschema", "jinja2", "tomlkit", "markdown_it"}
    assert project.frontmatter(".claude/rules/a.md")["paths"] == ["src/*.ts"]
