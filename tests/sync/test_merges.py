"""Sync resolves the merge conflicts in its own parts, and names the others."""

import re

import pytest

STYLES = pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3"])
CONFIG = ".codex/config.toml"


def merge(project, style, ours, theirs, command="merge"):
    project.sync()
    project.commit()
    for checkout, work in ((("-b", "topic"), theirs), (("main",), ours)):
        project.git("checkout", "-q", *checkout)
        work()
        project.sync()
        project.commit()
    assert "CONFLICT" in project.git("-c", f"merge.conflictStyle={style}", command, "topic", check=False)


def add(project, name):
    project.spec(f"mcps/{name}.yaml", f"command: {name}-server\n")
    project.spec(f"hooks/{name}.yaml", f"on: stop\ncommand: {name}-hook\n")
    project.spec(f"rules/{name}.md", f"Rule of {name}.\n")


@STYLES
@pytest.mark.parametrize("command", ["merge", "rebase"])
@pytest.mark.parametrize("has_base", [True, False])
def test_two_branches_each_add_a_server(project, style, command, has_base):
    if has_base:
        add(project, "base")
    merge(project, style, lambda: add(project, "one"), lambda: add(project, "two"), command)
    assert "merge conflict" in project.check(status=1).out
    project.sync()
    project.check()
    assert not project.holding("<<<<<<<")
    assert "<<<<<<<" not in project.read(".agnostic-ai/sync.lock")
    assert project.data(".mcp.json")["mcpServers"].keys() - {"base"} == {"one", "two"}
    assert project.data(CONFIG)["mcp_servers"].keys() - {"base"} == {"one", "two"}
    assert [project.read(".claude/settings.json").count(f"{name}-hook") for name in ("one", "two")] == [1, 1]


@STYLES
def test_a_server_that_one_side_removed_goes_even_without_a_ledger(project, style):
    add(project, "base")
    project.write(".mcp.json", '{\n  // Mine.\n  "mcpServers": {\n    "mine": {"command": "x"}\n  }\n}\n')
    merge(project, style, lambda: add(project, "one"), (project / ".agnostic-ai/mcps/base.yaml").unlink)
    (project / ".agnostic-ai/local/state/ledger.json").unlink()
    project.sync()
    assert not project.holding("base-server")
    assert all(text in project.read(".mcp.json") for text in ("// Mine.", '"mine": {"command": "x"}', "one-server"))


@STYLES
@pytest.mark.parametrize("line", ['model = "{}"', "# By {}."])
def test_a_conflict_in_the_users_part_is_named_and_left(project, style, line):
    project.write(CONFIG, line.format("base") + "\n" + "".join(f"key{n} = {n}\n" for n in range(9)))
    add(project, "base")

    def work(name):
        project.write(CONFIG, project.read(CONFIG).replace(line.format("base"), line.format(name)))
        add(project, name)

    merge(project, style, lambda: work("one"), lambda: work("two"))
    before = project.tree()
    errors = project.sync("--json", status=2).json["errors"]
    assert [(error["file"], error["line"]) for error in errors] == [(CONFIG, 1)]
    assert project.tree() == before
    text = project.read(CONFIG)
    project.write(CONFIG, line.format("both") + text[text.index("\nkey0") :])
    project.sync()
    assert project.data(CONFIG)["mcp_servers"].keys() == {"base", "one", "two"}


@STYLES
def test_a_conflict_beside_the_block_stays_while_the_block_is_resolved(project, style):
    project.write("AGENTS.md", "By base.\n" + "\nMore.\n" * 5)
    add(project, "base")

    def work(name):
        project.write("AGENTS.md", project.read("AGENTS.md").replace("By base", f"By {name}"))
        add(project, name)

    merge(project, style, lambda: work("one"), lambda: work("two"))
    mine = project.read("AGENTS.md").partition("<!--")[0]
    assert "AGENTS.md:1: a merge conflict" in project.sync().err
    assert project.read("AGENTS.md").startswith(mine)
    assert project.read("AGENTS.md").count("<<<<<<<") == 1


def test_a_conflict_in_a_spec_is_not_copied(project):
    project.spec("rules/a.md", "Base.\n")
    merge(project, "merge", lambda: project.spec("rules/a.md", "One.\n"), lambda: project.spec("rules/a.md", "Two.\n"))
    assert ".agnostic-ai/rules/a.md:1: a merge conflict" in project.sync(status=2).err


def test_quoted_markers_are_no_conflict(project):
    project.spec("rules/a.md", "```\n<<<<<<< a\none\n=======\ntwo\n>>>>>>> b\n```\n")
    project.sync()
    project.commit()
    assert "conflict" not in project.check().text


def merge_by_hand(project, style, ours, theirs):
    """Each side changes `AGENTS.md` without a sync."""
    project.spec("AGNOSTIC_AI.md", "Base.\n")
    project.sync()
    project.commit()
    for checkout, change in ((("-b", "topic"), theirs), (("main",), ours)):
        project.git("checkout", "-q", *checkout)
        project.write("AGENTS.md", change(project.read("AGENTS.md")))
        project.commit()
    assert "CONFLICT" in project.git("-c", f"merge.conflictStyle={style}", "merge", "topic", check=False)


def last_line(new, after=""):
    return lambda text: text.replace("Base.", new) + after


@pytest.mark.parametrize("command", [("sync",), ("sync", "--check"), ("import", "codex")])
def test_a_conflict_that_reaches_out_of_the_block_is_named_and_left(project, command):
    merge_by_hand(project, "merge", last_line("One.", "\nMine.\n"), last_line("Two.", "\nYours.\n"))
    before = project.tree()
    assert re.search(r"AGENTS.md:\d+: a merge conflict", project.run(*command, status=2).err)
    assert project.tree() == before


@STYLES
def test_the_lines_of_both_sides_are_shown_when_they_go(project, style):
    merge_by_hand(project, style, last_line("One."), last_line("Two."))
    assert "AGENTS.md:" in project.run("import", "codex", status=2).err
    shown = project.sync().out
    assert "One." in shown and "Two." in shown


def test_import_copies_no_conflict_of_a_hand_written_file(project):
    rule = ".claude/rules/style.md"
    project.write(rule, "Base.\n")
    merge(project, "merge", lambda: project.write(rule, "One.\n"), lambda: project.write(rule, "Two.\n"))
    assert f"{rule}:1: a merge conflict" in project.run("import", "claude", status=2).err
    assert not project.has(".agnostic-ai/rules/style.md")
