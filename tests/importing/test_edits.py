"""Importing a hand-edited output takes the edit back into its spec."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import hook_commands
from systems import HAS_MODES

from agnostic_ai.importing.edits import merging, prose
from agnostic_ai.importing.edits.line_edits import carried_back


@pytest.fixture
def synced(project):
    project.manifest("claude, codex", "builtins: [memory]\n")
    project.spec("AGNOSTIC_AI.md", "# Shop\n\nPrices are in cents.\n\n::target claude\nUse plans.\n::end\n")
    project.spec("rules/style.md", "---\n# agreed in March\ndescription: Style\n---\n# Style\n\nShort names.\n")
    project.spec("rules/typed.md", "---\nglobs: '*.ts'\n---\nNo default exports.\n")
    project.spec("skills/ship/SKILL.md", "---\ndescription: Ship\n---\nSee {{$SKILLS_DIR}}.\n\nTag it.\n")
    project.spec("skills/ship/run.sh", "echo one\n", 0o755)
    project.spec("agents/critic.md", "---\ndescription: Reads\ncan: [read]\nrole: critic\n---\nFind bugs.\n")
    project.spec("mcps/db.yaml", "# the team's\ncommand: db\nargs: [--slow]\nenv:\n  A: ${OTHER}\n")
    project.spec("hooks/lint.yaml", "on: after-edit\ncommand: ./lint.sh --quick\ntimeout: 11\n")
    project.spec("settings/team.yaml", "model: {claude: sonnet}\n")
    project.sync()
    return project


def edit(project, file, old, new):
    assert old in project.read(file)
    project.write(file, project.read(file).replace(old, new).encode())


def take_back(project):
    """Returns the source files that changed."""
    project.sync(status=1)
    writes = project.run("import", "all", "--json").json["writes"]
    project.sync()
    project.check()
    return [write["path"].removeprefix(".agnostic-ai/") for write in writes]


def test_each_edit_in_a_block_goes_to_its_own_spec(synced):
    edit(synced, "AGENTS.md", "in cents", "in euros")
    edit(synced, "AGENTS.md", "Short names.", "Short names.\n\n##### Tests\n\nLong names.")
    assert take_back(synced) == ["AGNOSTIC_AI.md", "rules/style.md"]
    assert (
        synced.read(".agnostic-ai/AGNOSTIC_AI.md")
        == "# Shop\n\nPrices are in euros.\n\n::target claude\nUse plans.\n::end\n"
    )
    assert synced.read(".agnostic-ai/rules/style.md") == (
        "---\n# agreed in March\ndescription: Style\n---\n# Style\n\nShort names.\n\n## Tests\n\nLong names.\n"
    )


def test_a_line_added_at_the_end_of_a_block_is_not_taken_for_part_of_a_narrow_rule(synced):
    edit(synced, "AGENTS.md", "\n<!-- agnostic-ai:managed:end", "\nA last word.\n\n<!-- agnostic-ai:managed:end")
    edit(synced, "CLAUDE.md", "\n<!-- agnostic-ai:managed:end", "\nAnother word.\n\n<!-- agnostic-ai:managed:end")
    assert take_back(synced) == ["AGNOSTIC_AI.md"]
    assert synced.holding("A last word.") == synced.holding("Another word.") == ["AGENTS.md", "CLAUDE.md"]


def test_text_outside_the_block_joins_the_instructions(synced):
    synced.write("CLAUDE.md", synced.read("CLAUDE.md") + "\nPrices are in cents here.\n")
    synced.run("import", "claude")
    synced.sync()
    for file in ("AGENTS.md", "CLAUDE.md"):
        assert synced.read(file).count("in cents here.") == synced.read(file).count("in cents.") == 1


def test_an_edit_inside_the_block_and_text_outside_it_are_both_taken(synced):
    synced.write("CLAUDE.md", "A preface.\n\n" + synced.read("CLAUDE.md").replace("in cents", "in euros"))
    take_back(synced)
    assert synced.read("CLAUDE.md").count("A preface.") == synced.read("AGENTS.md").count("in euros") == 1


def test_the_same_edit_in_two_outputs_is_taken_once(synced):
    for file in ("AGENTS.md", "CLAUDE.md"):
        edit(synced, file, "Prices are in cents.", "Prices are in cents.\nRound down.")
    take_back(synced)
    assert synced.read(".agnostic-ai/AGNOSTIC_AI.md").count("Round down.") == 1


def test_whole_files_keep_their_variables_and_pass_fields_on(synced):
    edit(synced, ".claude/skills/ship/SKILL.md", "Tag it.", "Tag and push it.")
    edit(synced, ".claude/skills/ship/run.sh", "one", "two")
    synced.write(".claude/skills/ship/notes.txt", "new")
    edit(synced, ".claude/agents/critic.md", "tools: Read", "tools: Read, Grep\ncolor: red")
    edit(synced, ".codex/agents/critic.toml", "Find bugs.", "Find all bugs.")
    edit(synced, ".claude/rules/typed.md", "*.ts", "*.tsx")
    take_back(synced)
    assert synced.read(".agnostic-ai/skills/ship/SKILL.md").endswith("See {{$SKILLS_DIR}}.\n\nTag and push it.\n")
    assert synced.outputs()[".agents/skills/ship/run.sh"] == (b"echo two\n", HAS_MODES)
    assert synced.has(".agents/skills/ship/notes.txt")
    assert synced.frontmatter(".claude/agents/critic.md").items() >= {"tools": "Read, Grep", "color": "red"}.items()
    assert synced.read(".agnostic-ai/agents/critic.md").endswith("\nFind all bugs.\n")
    assert "`*.tsx`" in synced.read("AGENTS.md")


def test_entries_go_back_and_keep_what_the_harness_never_saw(synced):
    edit(synced, ".codex/config.toml", "--slow", "--fast")
    edit(synced, ".claude/settings.json", '"timeout": 11', '"timeout": 30')
    edit(synced, ".claude/settings.json", "sonnet", "opus")
    assert take_back(synced) == ["hooks/lint.yaml", "mcps/db.yaml", "settings/team.yaml"]
    assert synced.data(".agnostic-ai/mcps/db.yaml") == {"command": "db", "args": ["--fast"], "env": {"A": "${OTHER}"}}
    assert "# the team's" in synced.read(".agnostic-ai/mcps/db.yaml")
    assert '"timeout": 30' in synced.read(".codex/hooks.json")
    assert synced.data(".claude/settings.json")["model"] == "opus"


def test_a_changed_hook_command_replaces_the_old_one(synced):
    edit(synced, ".codex/hooks.json", "--quick", "--all")
    synced.run("import", "codex")
    synced.sync()
    for file in (".codex/hooks.json", ".claude/settings.json"):
        (command,) = [command for command in hook_commands(synced.data(file)) if "lint.sh" in command]
        assert command.rstrip("'").endswith("./lint.sh --all")


def test_a_server_added_beside_ours_is_imported(synced):
    data = synced.data(".mcp.json")
    synced.write(".mcp.json", json.dumps({"mcpServers": data["mcpServers"] | {"new": {"command": "new"}}}))
    assert [w["path"] for w in synced.run("import", "claude", "--json").json["writes"]] == [
        ".agnostic-ai/mcps/new.yaml"
    ]


def test_a_builtin_is_edited_in_a_copy(synced):
    synced.write(
        ".claude/skills/shared-memory/SKILL.md", synced.read(".claude/skills/shared-memory/SKILL.md") + "\nMine.\n"
    )
    assert take_back(synced) == ["skills/shared-memory/SKILL.md"]
    assert synced.read(".agents/skills/shared-memory/SKILL.md").endswith("\nMine.\n")


def test_an_edit_and_a_source_change_merge_when_git_has_their_base(synced):
    synced.commit()
    edit(synced, ".agnostic-ai/AGNOSTIC_AI.md", "# Shop", "# Store")
    edit(synced, "CLAUDE.md", "in cents", "in euros")
    take_back(synced)
    assert "# Store\n\nPrices are in euros." in synced.read("AGENTS.md")


@pytest.mark.parametrize("rival", ["AGENTS.md", ".agnostic-ai/AGNOSTIC_AI.md"])
def test_an_edit_that_clashes_is_reported_and_stays(synced, rival):
    edit(synced, rival, "in cents", "in pence")
    edit(synced, "CLAUDE.md", "in cents", "in euros")
    assert "the edit is not taken" in synced.run("import", "all", status=1).err
    synced.sync(status=1)
    assert "in euros" in synced.read("CLAUDE.md") and "in pence" in synced.read(rival)


def test_an_edit_in_a_fresh_clone_is_taken_without_a_ledger(synced):
    synced.commit()
    clone = synced.clone()
    edit(clone, "CLAUDE.md", "in cents", "in euros")
    assert take_back(clone) == ["AGNOSTIC_AI.md"]
    assert "in euros" in clone.read("AGENTS.md")


@pytest.mark.parametrize("is_cloned", [False, True])
def test_an_edit_that_was_committed_is_taken_too(synced, is_cloned):
    synced.commit()
    edit(synced, "CLAUDE.md", "in cents", "in euros")
    synced.commit()
    project = synced.clone() if is_cloned else synced
    project.run("import", "claude")
    assert "in euros" in project.read(".agnostic-ai/AGNOSTIC_AI.md")


def test_a_committed_output_that_is_behind_its_source_is_no_edit(synced):
    synced.commit()
    edit(synced, ".agnostic-ai/AGNOSTIC_AI.md", "in cents", "in euros")
    synced.sync()
    synced.commit()
    edit(synced, ".agnostic-ai/AGNOSTIC_AI.md", "in euros", "in cents")
    synced.commit()
    assert "Nothing to import" in synced.clone().run("import", "all").out


def test_an_edit_between_the_import_and_its_sync_is_not_lost(project):
    project.write("CLAUDE.md", "First.\n")
    project.write(".claude/rules/a.md", "One.\n")
    project.run("import", "claude")
    edit(project, "CLAUDE.md", "First.", "First, changed.")
    edit(project, ".claude/rules/a.md", "One.", "Two.")
    project.sync(status=1)
    project.run("import", "claude")
    project.sync()
    assert project.read(".agnostic-ai/AGNOSTIC_AI.md") == "First, changed.\n"
    assert "First, changed." in project.read("CLAUDE.md") and "Two." in project.read(".claude/rules/a.md")


def test_a_removed_spec_does_not_come_back(synced):
    (synced / ".agnostic-ai/rules/typed.md").unlink()
    assert "Nothing to import" in synced.run("import", "all").out


LINES = st.lists(st.sampled_from(["one", "two", "- a", "- b", "# Head", "", "```\ncode\n\nmore\n```"]), max_size=8)
TEXTS = LINES.map(lambda lines: "\n".join(lines).strip("\n"))


@given(TEXTS, TEXTS)
def test_an_edit_of_a_plain_body_gives_the_edited_text(before, after):
    (body,), loose = carried_back(before, after, [before])
    assert f"{body}\n{loose}".split() == after.split()


@given(TEXTS, TEXTS, TEXTS)
def test_each_version_can_be_read_back_from_the_fenced_text(first, second, third):
    team = ["a", "b", "c"]
    body = merging.with_version(merging.with_version(first, second, ["b"], team), third, ["c"], team)
    for name, text in zip(team, (first, second, third), strict=True):
        assert [p.key for p in prose.passages(body) if p.reaches([name])] == [p.key for p in prose.passages(text)]


def test_a_line_whose_import_sync_moved_can_be_edited(project):
    project.manifest("claude, copilot")
    project.write("docs/design.md", "Design.\n")
    project.spec("AGNOSTIC_AI.md", "See @docs/design.md for the layout.\n")
    project.spec("rules/a.md", "---\ntarget: claude\n---\nKeep @docs/design.md true.\n")
    project.sync()
    edit(project, ".claude/CLAUDE.md", "@../docs/design.md for the layout", "@../docs/design.md for the layers")
    edit(project, ".claude/rules/a.md", "true.", "short.")
    project.run("import", "claude")
    assert project.read(".agnostic-ai/AGNOSTIC_AI.md") == "See @docs/design.md for the layers.\n"
    assert project.read(".agnostic-ai/rules/a.md").endswith("Keep @docs/design.md short.\n")


def test_a_line_that_two_outputs_lost_is_removed_once(project):
    project.manifest("claude, codex")
    project.spec("AGNOSTIC_AI.md", "Run these:\n\n- one\n- two\n- three\n\nBe brief.\n")
    project.sync()
    for name in ("CLAUDE.md", "AGENTS.md"):
        edit(project, name, "- two\n", "")
    edit(project, "AGENTS.md", "brief", "exact")
    project.run("import", "all")
    assert project.read(".agnostic-ai/AGNOSTIC_AI.md") == "Run these:\n\n- one\n- three\n\nBe exact.\n"


def test_import_names_the_spec_of_a_deleted_output(project):
    project.manifest("claude")
    for name in ("commands/gone.md", "commands/stays.md", "skills/ship/SKILL.md"):
        project.spec(name, "---\ndescription: Does it\n---\nDo it.\n")
    project.spec("skills/ship/notes.txt", "Notes.\n")
    assert "deleted" not in project.run("import", "claude").err
    project.sync()
    for name in (".claude/commands/gone.md", ".claude/skills/ship/notes.txt"):
        (project.root / name).unlink()
    said = project.run("import", "claude").err
    assert ".agnostic-ai/commands/gone.md, .agnostic-ai/skills/ship/notes.txt: an output of it was deleted" in said


def test_a_kept_rule_keeps_its_spelling_of_a_file_beside_it(repo):
    text = "---\nalwaysApply: false\ndescription: Debug\n---\nSee @memory.mdc first.\n"
    repo.write(".cursor/rules/debug.mdc", text)
    repo.write(".cursor/rules/memory.mdc", "---\nalwaysApply: false\ndescription: Memory\n---\nRemember.\n")
    repo.commit()
    repo.run("import", "cursor")
    repo.sync()
    assert repo.read(".cursor/rules/debug.mdc") == text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_clean_gives_the_originals_back_with_the_user_s_own_edits(repo, newline):
    hook = {"hooks": [{"type": "command", "command": "make tidy"}]}
    files = {
        "CLAUDE.md": "# Shop\n\nPrices are in cents.\n\nBe brief.\n",
        "AGENTS.md": "Ship on Fridays.\n",
        ".claude/rules/style.md": "Use tabs.\n",
        ".claude/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ship\n---\nTag it.\n",
        ".claude/settings.json": json.dumps({"model": "opus", "hooks": {"Stop": [hook]}}, indent=2) + "\n",
        ".mcp.json": json.dumps({"mcpServers": {"db": {"command": "db-server"}}}, indent=2) + "\n",
    }
    edits = [
        ("CLAUDE.md", "in cents.", f"in euros.{newline}{newline}Round down."),
        (".claude/rules/style.md", "tabs", "spaces"),
        (".claude/skills/ship/SKILL.md", f"name: ship{newline}", ""),
        (".claude/settings.json", '"opus"', '"haiku"'),
        (".claude/settings.json", "make tidy", "make tidy-all"),
        (".mcp.json", "db-server", "pg"),
    ]
    expected = {name: text.replace("\n", newline).encode() for name, text in files.items()}
    for name, data in expected.items():
        repo.write(name, data)
    repo.commit()
    repo.run("import", "claude", "codex", "copilot")
    repo.sync()
    for name, old, new in edits:
        repo.write(name, (repo / name).read_bytes().replace(old.encode(), new.encode()))
        expected[name] = expected[name].replace(old.encode(), new.encode())
    repo.run("import", "all")
    repo.sync()
    assert "Round down." in repo.read("AGENTS.md") and "name:" not in repo.read(".claude/skills/ship/SKILL.md")
    repo.run("clean")
    assert {name: (repo / name).read_bytes() for name in files} == expected


def test_import_names_the_rule_of_a_folder_that_was_moved(repo):
    repo.write("api/AGENTS.md", "Version routes.\n")
    repo.commit()
    repo.run("import", "codex")
    repo.sync()
    repo.git("mv", "api", "server")
    assert ".agnostic-ai/rules/api.md: an output of it was deleted" in repo.run("import", "codex").err


def test_an_edit_of_a_builtin_s_text_is_taken_though_the_source_is_empty(project):
    project.manifest("claude, codex", "builtins: [handoff, memory]\n")
    project.sync()
    edit(project, "AGENTS.md", "share one memory.", "share one small memory.")
    edit(project, ".claude/skills/handoff/SKILL.md", "description: ", "description: Ours. ")
    edit(project, ".agents/skills/shared-memory/SKILL.md", "description: ", "description: Theirs. ")
    project.run("import", "claude")
    assert project.drift()["AGENTS.md"] == project.drift()[".agents/skills/shared-memory/SKILL.md"] == "edited"
    project.run("import", "codex")
    project.sync()
    for name in (".agnostic-ai/skills/handoff/SKILL.md", ".claude/skills/handoff/SKILL.md"):
        assert project.frontmatter(name)["description"].startswith("Ours. ")
    assert project.read("AGENTS.md").count("share one small memory.") == 1


def test_an_edited_hook_in_a_layout_that_import_does_not_read_leaves_its_spec_alone(project):
    project.manifest("kiro")
    project.spec("hooks/tidy.yaml", "on: stop\ncommand: make tidy\n")
    project.sync()
    edit(project, ".kiro/hooks/agnostic-ai.json", "'make tidy'", "'make neat'")
    assert "make it in .agnostic-ai/hooks/tidy.yaml" in project.run("import", "kiro", status=1).err
    assert project.read(".agnostic-ai/hooks/tidy.yaml") == "on: stop\ncommand: make tidy\n"


def test_an_edited_hook_of_an_environment_goes_to_that_field(project):
    project.manifest("claude")
    project.spec("environments/default.yaml", "setup: make deps\n")
    project.sync()
    edit(project, ".claude/settings.json", "make deps", "make all-deps")
    project.run("import", "claude")
    project.sync()
    assert "command" not in project.data(".agnostic-ai/environments/default.yaml")
    (command,) = hook_commands(project.data(".claude/settings.json"))
    assert "make all-deps" in command


def test_an_edited_hook_in_a_list_goes_to_its_spec(project):
    project.manifest("vibe")
    project.spec("hooks/tidy.yaml", "on: after-tool\ncommand: make tidy\ntimeout: 73\n")
    project.sync()
    edit(project, ".vibe/hooks.toml", "73", "90")
    project.run("import", "vibe")
    assert project.data(".agnostic-ai/hooks/tidy.yaml")["timeout"] == 90


def test_the_remedy_for_an_edit_works_and_keeps_the_variable_in_the_edited_line(project):
    project.spec("skills/d/SKILL.md", "---\ndescription: D\n---\nRun {{$SKILLS_DIR}}/d/run.sh first.\n")
    project.sync()
    project.commit()
    project.write(".claude/skills/d/SKILL.md", project.read(".claude/skills/d/SKILL.md").replace("first", "at once"))
    remedy = project.sync(status=1).text.partition("(`agnostic-ai ")[2].partition("`")[0]
    project.run(*remedy.split())
    project.sync()
    assert "Run .agents/skills/d/run.sh at once." in project.read(".agents/skills/d/SKILL.md")
