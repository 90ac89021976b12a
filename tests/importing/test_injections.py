"""Shell output and files in commands reach each harness in its own spelling, or a note says that they do not."""

import pytest

BRACED = "Review @{docs/style.md}, then @{README.md}.\n\n```diff\n!{git diff @{u}}\n```\n"
PLAIN = "Review @docs/style.md, then @README.md.\n\n```diff\n!`git diff @{u}`\n```\n"
FILES = {
    ".gemini/commands/look.toml": f"prompt = '''\n{BRACED}'''\n",
    ".qwen/commands/look.md": BRACED,
    ".claude/commands/look.md": PLAIN,
}


@pytest.mark.parametrize("paths", [*([path] for path in FILES), list(FILES)])
def test_each_harness_gets_its_own_spelling(project, paths):
    project.manifest("claude, gemini, opencode, qwen")
    for path in paths:
        project.write(path, FILES[path])
    assert not project.run("import", "all").err
    project.sync()
    assert project.read(".agnostic-ai/commands/look.md").endswith(f"\n---\n\n{PLAIN}")
    assert project.holding(PLAIN) == [".claude/commands/look.md", ".opencode/commands/look.md"]
    assert project.holding(BRACED) == [".gemini/commands/look.toml", ".qwen/commands/look.md"]


@pytest.mark.parametrize(
    "text",
    ["!{grep -r {{args}} .}", "!{awk '{print $1}' log}", "!{echo `date`}", "!{ls\npwd}", "@{src}", "@{{{args}}}"],
)
def test_what_has_no_twin_keeps_working_and_is_reported(project, text):
    project.manifest("claude, qwen")
    project.write(".qwen/commands/look.md", f"See {text}\n")
    assert "the other harnesses get it as text" in project.run("import", "all").err
    assert "Claude Code does not expand" in project.sync("-v").text
    assert project.read(".qwen/commands/look.md") == f"See {text}\n"
    assert "!`" not in project.read(".claude/commands/look.md")


def test_lookalikes_stay_text(project):
    text = "Ask @ann, use @app.route and @types/node, write `see @docs/a.md here`, mail a@b.md. Wow!`x` git log @{u}\n"
    project.manifest("claude, qwen")
    project.spec("commands/look.md", text)
    assert "does not" not in project.sync("-v").text
    assert project.read(".qwen/commands/look.md").endswith(text)


def test_an_edit_in_braces_goes_back_to_the_source(project):
    project.manifest("qwen")
    project.spec("commands/look.md", "---\ndescription: Look\n---\nSee !`git status`\n")
    project.sync()
    project.write(".qwen/commands/look.md", project.read(".qwen/commands/look.md").replace("status", "diff"))
    project.run("import", "qwen")
    assert project.read(".agnostic-ai/commands/look.md").endswith("See !`git diff`\n")
