"""Sync changes only what it owns."""

import json

import pytest
from support import EIGHT, hook_commands

SERVER = "command: run-db\n"


def add_hook_by_hand(project, command):
    settings = project.data(".claude/settings.json")
    settings["hooks"]["Stop"][0]["hooks"].append({"type": "command", "command": command})
    project.write(".claude/settings.json", json.dumps(settings, indent=2))


def test_first_sync_in_a_lived_in_repo_keeps_everything(project):
    project.manifest(EIGHT, "builtins: [handoff, memory]")
    texts = {"CLAUDE.md": "my claude text\n", "AGENTS.md": "my agents text"}
    files = [".claude/skills/mine/SKILL.md", ".claude/agents/mine.md", ".claude/rules/mine.md"]
    for name, text in (texts | dict.fromkeys(files, "mine\n")).items():
        project.write(name, text)
    project.write(".claude/settings.json", '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "mine"}]}]}}')
    project.write(".mcp.json", '{"mcpServers": {"mine": {"command": "mine"}}}')
    project.spec("hooks/stop.yaml", "on: stop\ncommand: ours\n")
    project.spec("mcps/db.yaml", SERVER)

    project.sync()

    assert all(project.read(name).startswith(text) for name, text in texts.items())
    assert all(project.read(name) == "mine\n" for name in files)
    assert [c.split()[-1] for c in hook_commands(project.data(".claude/settings.json")["hooks"]["Stop"])] == [
        "mine",
        "ours",
    ]
    assert list(project.data(".mcp.json")["mcpServers"]) == ["mine", "db"]
    project.check()


def test_a_handler_added_by_hand_stays(project):
    project.spec("hooks/stop.yaml", "on: stop\ncommand: ours\n")
    project.sync()
    add_hook_by_hand(project, "mine")
    project.check()

    project.spec("hooks/stop.yaml", "on: stop\ncommand: changed\n")
    project.sync()
    assert hook_commands(project.data(".claude/settings.json")) == ["changed", "mine"]

    (project / ".agnostic-ai/hooks/stop.yaml").unlink()
    project.sync()
    assert project.data(".claude/settings.json") == {
        "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "mine"}]}]}
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".codex/config.toml", '# mine\nbig = 12345678901234567890 # why\n\n[mcp_servers.mine]\ncommand  = "x"\n'),
        (
            ".vscode/mcp.json",
            '{\n    // mine\n    "big": 12345678901234567890,\n    "servers": {\n        "a": {}, /* b */\n    }\n}\n',
        ),
        (".mcp.json", '\ufeff{\r\n\t"mcpServers": {}\r\n}'),
        (".mcp.json", "{}"),
        ("AGENTS.md", "no final newline"),
    ],
)
def test_a_shared_file_keeps_its_layout_and_comes_back_exactly(project, name, text):
    project.manifest("claude, codex, copilot")
    project.write(name, text.encode())
    specs = project.spec("mcps/db.yaml", SERVER), project.spec("rules/db.md", "run-db\n")
    project.sync()
    written = (project / name).read_bytes().decode()
    assert "run-db" in written
    assert all(line.rstrip("{}\r") in written for line in text.split("\n"))

    for spec in specs:
        spec.unlink()
    project.sync()
    assert (project / name).read_bytes() == text.encode()


def test_new_entries_take_the_indent_of_the_file(project):
    project.write(".mcp.json", '{\n    "mcpServers": {\n        "a": {}\n    }\n}\n')
    project.spec("mcps/db.yaml", SERVER)
    project.sync()
    assert (
        project.read(".mcp.json") == json.dumps({"mcpServers": {"a": {}, "db": {"command": "run-db"}}}, indent=4) + "\n"
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('[mcp_servers.docs]\nargs = ["a"]\nargs = ["b"]\n', "join the two, or remove one"),
        ("[features]\nhooks = true\n[features]\napps = true\n", "join the two, or remove one"),
        ("features.hooks = true\n\n[features]", "join the two, or remove one"),
        ('[mcp_servers.docs]\nargs = ["a",\ncommand = "npx"\n', "repair the file"),
        ("[features]\nhooks = true\napps = yes\n", "repair the file"),
    ],
)
def test_a_repeat_in_toml_is_told_from_other_faults(project, text, remedy, newline):
    project.manifest("codex")
    project.spec("mcps/db.yaml", SERVER)
    project.write(".codex/config.toml", text.replace("\n", newline).encode())
    before = project.tree()
    error = project.sync(status=2).err
    assert ".codex/config.toml:3: invalid TOML" in error and remedy in error
    assert project.tree() == before


@pytest.mark.parametrize("text", ["{", "[1]", '{"mcpServers": []}', '{"a": 1} x'])
def test_a_broken_shared_file_stops_the_run(project, text):
    project.spec("mcps/db.yaml", SERVER)
    project.write(".mcp.json", text)
    before = project.tree()
    assert ".mcp.json" in project.sync(status=2).err
    assert project.tree() == before


@pytest.fixture
def edited(project):
    project.spec("rules/style.md", "Use tabs.\n")
    project.sync()
    project.write(".claude/rules/style.md", project.read(".claude/rules/style.md") + "My line.\n")
    project.spec("rules/other.md", "Other.\n")
    return project


def test_an_edit_is_called_edited_and_stops_sync(edited):
    before = edited.tree()
    assert edited.drift()[".claude/rules/style.md"] == "edited"
    for result in (edited.check(status=1), edited.sync(status=1)):
        assert all(word in result.out for word in ("-My line.", "rules/style.md", "--keep-edits", "--force", "import"))
    assert edited.tree() == before


def test_keep_edits_writes_the_rest(edited):
    edited.sync("--keep-edits")
    assert edited.has(".claude/rules/other.md")
    assert edited.drift() == {".claude/rules/style.md": "edited"}


def test_force_keeps_a_backup(edited):
    [backup] = [entry["backup"] for entry in edited.sync("--force", "--json").json["writes"] if "backup" in entry]
    assert backup.startswith(".agnostic-ai/local/backups/")
    assert "My line." in edited.read(backup)
    assert not edited.holding("My line.")
    edited.check()


def test_an_edited_output_outlives_its_spec(edited):
    (edited / ".agnostic-ai/rules/style.md").unlink()
    edited.sync(status=1)
    assert edited.holding("My line.")


def test_check_names_the_edited_key(project):
    project.spec("mcps/db.yaml", "command: run-db\nenv: {REGION: north}\n")
    project.sync()
    for name in (".mcp.json", ".codex/config.toml"):
        project.write(name, project.read(name).replace("north", "south"))
    out = project.check(status=1).out
    assert "keys: mcpServers.db.env.REGION" in out
    assert "keys: mcp_servers.db.env.REGION" in out


def test_the_users_file_in_the_way_is_never_claimed(project):
    project.spec("agents/helper.md", "Ours.\n")
    project.write(".claude/agents/helper.md", "Mine.\n")
    project.commit()
    for flags in ((), ("--only", "codex"), ("--keep-edits",)):
        project.sync(*flags, status=None)
        project.commit()
        project.sync(status=1)
    assert project.read(".claude/agents/helper.md") == "Mine.\n"


CHANGES = {
    "rule": (lambda p: (p / ".agnostic-ai/rules/a.md").unlink(), "RULE"),
    "asset": (lambda p: (p / ".agnostic-ai/skills/s/data.txt").unlink(), "ASSET"),
    "hook": (lambda p: (p / ".agnostic-ai/hooks/h.yaml").unlink(), "HOOK"),
    "target": (lambda p: p.manifest("claude"), "mcp_servers"),
    "server": (lambda p: p.spec("mcps/db.yaml", "name: renamed\n" + SERVER), "oldname"),
}


@pytest.mark.parametrize("fresh_clone", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_leftovers_are_found_and_removed(project, change, fresh_clone):
    project.spec("rules/a.md", "RULE\n")
    project.spec("skills/s/SKILL.md", "Skill.\n")
    project.spec("skills/s/data.txt", "ASSET\n")
    project.spec("hooks/h.yaml", "on: stop\ncommand: HOOK\n")
    project.spec("mcps/db.yaml", "name: oldname\n" + SERVER)
    project.sync()
    project.commit()
    project = project.clone() if fresh_clone else project
    make_change, marker = CHANGES[change]
    assert project.holding(marker)

    make_change(project)
    assert "leftover " in project.check(status=1).out
    project.sync()

    assert not project.holding(marker)
    project.check()


def test_dry_run_shows_deletions_and_writes_nothing(project):
    rule = project.spec("rules/a.md", "RULE\n")
    project.sync()
    rule.unlink()
    before = project.tree()
    assert "would delete .claude/rules/a.md" in project.sync("--dry-run").out
    assert "-RULE" in project.sync("--diff").out
    assert project.tree() == before


def test_an_edit_that_no_history_shows_is_backed_up_and_shown_in_a_fresh_clone(edited):
    edited.commit()
    clone = edited.clone()
    assert clone.drift()[".claude/rules/style.md"] == "stale"
    out = clone.sync().out
    assert "- My line." in out
    assert "backup:" in out


def test_a_crlf_checkout_is_not_drift(project):
    project.spec("rules/a.md", "one\ntwo\n")
    project.spec("mcps/db.yaml", SERVER)
    project.sync()
    for name, (data, _) in project.tree((".agnostic-ai/local/",)).items():
        project.write(name, data.replace(b"\n", b"\r\n"))
    project.check()
    project.spec("rules/a.md", "three\n")
    project.sync()
    assert b"\r\nthree\r\n" in (project / "AGENTS.md").read_bytes()


@pytest.mark.parametrize("ignoring", ["false", "true"])
def test_sync_resolves_a_merge_of_two_branches(project, ignoring):
    project.manifest(more=f"gitignore: {{enabled: {ignoring}}}")
    project.spec("rules/base.md", "BASE\n")
    project.sync()
    project.commit()
    for branch in ("left", "right"):
        project.git("checkout", "-q", "-b", branch, "main")
        project.spec(f"rules/{branch}.md", f"{branch.upper()}\n")
        project.sync()
        project.commit()
    project.git("merge", "left", check=False)
    assert project.holding("<<<<<<<")

    project.sync()

    assert all(word in project.read("AGENTS.md") for word in ("LEFT", "RIGHT"))
    assert not project.holding("<<<<<<<")
    assert "<<<<<<<" not in project.read(".agnostic-ai/sync.lock")


def test_text_cannot_close_the_block(project):
    project.spec("AGNOSTIC_AI.md", "before\n<!-- agnostic-ai:managed:end -->\n{{ 1 + 1 }}\n")
    project.sync()
    project.check()
    assert project.read("AGENTS.md").endswith("{{ 1 + 1 }}\n\n<!-- agnostic-ai:managed:end -->\n")


def test_unmanaged_paths_are_left_alone(project):
    project.manifest(more="sync: {unmanaged: [.claude/rules/]}")
    project.spec("rules/a.md", "RULE\n")
    project.write(".claude/rules/a.md", "mine\n")
    project.sync()
    project.check()
    assert project.read(".claude/rules/a.md") == "mine\n"


@pytest.mark.parametrize("in_git", [False, True])
def test_a_hand_written_file_in_a_subfolder_is_not_hidden(project, in_git):
    project.manifest("claude")
    project.write("pkg/AGENTS.md", "mine\n")
    project.write(".cache/AGENTS.md", "not an instruction file\n")
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    if in_git:
        project.git("init", "-q")
    project.sync()
    assert project.holding("@AGENTS.md") == ["pkg/CLAUDE.md"]
    project.check()
