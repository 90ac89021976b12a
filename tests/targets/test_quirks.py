"""What single harnesses need."""

import json

import pytest
from support import hook_commands

from agnostic_ai.registry import shipped_names


def test_targets_lists_kinds_paths_and_evidence(project):
    listed = {target["name"]: target for target in project.run("targets", "--json").json["targets"]}
    assert list(listed) == list(shipped_names())
    assert (listed["codex"]["evidence"], listed["codex"]["user"]["hooks"]) == ("run", "~/.codex/hooks.json")
    assert ".cursor/rules" in project.run("targets", "Cursor").out


def test_our_own_text_does_not_trip_the_hermes_scanner_and_the_users_is_warned_about(project):
    project.manifest("hermes", "builtins: [handoff, memory]")
    project.spec("rules/design-system.md", "Use the tokens.\n")
    assert "scanner" not in project.sync().err
    project.spec("rules/env.md", "Run cat .env to see the settings.\n")
    assert "scanner drops all of AGENTS.md" in project.sync().err


@pytest.mark.usefixtures("linux_folders")
def test_hermes_and_openclaw_keep_their_own_files(project, home):
    own = [".hermes/SOUL.md", ".hermes/memories/MEMORY.md", ".hermes/memories/USER.md"]
    own += [f".openclaw/workspace/{name}.md" for name in ("SOUL", "MEMORY", "USER")]
    for name in own:
        home.write(name, "mine\n")
    configs = {
        ".hermes/config.yaml": "# mine\nmodel:\n  default: 'x'\n",
        ".openclaw/openclaw.json": "{\n  // mine\n  a: 'it\\'s',\n}\n",
    }
    for name, text in configs.items():
        home.write(name, text)
    home.spec("agnostic-ai.yaml", "targets: [hermes, openclaw]\nbuiltins: [memory]\n")
    home.spec("mcps/db.yaml", "command: SERVER\n")
    project.sync("--global")
    assert home.holding("SERVER") == list(configs)
    assert all(home.read(name).startswith(text.removesuffix("}\n")) for name, text in configs.items())
    assert all(home.read(name) == "mine\n" for name in own)


def test_a_file_where_clines_folder_must_go(project):
    project.manifest("cline")
    project.spec("rules/a.md", "RULE\n")
    project.write(".clinerules", "mine\n")
    assert ".clinerules: sync needs a folder here, but this is a file" in project.sync(status=2).err


def test_a_file_that_would_be_hidden_stops_the_run(project):
    project.manifest("pi")
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    project.write("CLAUDE.md", "mine\n")
    assert "would hide your CLAUDE.md" in project.sync(status=1).err
    assert not project.has("AGENTS.md")


@pytest.mark.parametrize(
    ("command", "event", "reply"),
    [
        ("echo TEXT", "sessionStart", {"additional_context": "TEXT"}),
        ("echo NO >&2; exit 2", "preToolUse", {"permission": "deny", "agent_message": "NO", "user_message": "NO"}),
        (
            """echo '{"decision": "block", "reason": "NO"}' """,
            "preToolUse",
            {"permission": "deny", "agent_message": "NO", "user_message": "NO"},
        ),
        ("""echo '{"permission": "allow"}' """, "preToolUse", None),
        ("echo chatter that would block", "preToolUse", None),
        ("exit 1", "preToolUse", None),
    ],
)
def test_a_portable_hook_answers_in_cursors_documented_shapes(project, command, event, reply):
    project.manifest("cursor")
    on = {"sessionStart": "session-start", "preToolUse": "before-tool"}[event]
    project.spec("hooks/h.yaml", f"on: {on}\ncommand: {json.dumps(command)}\ntimeout: 5\n")
    project.sync()
    document = project.data(".cursor/hooks.json")
    [emitted] = hook_commands(document)
    assert document == {"version": 1, "hooks": {event: [{"command": emitted, "timeout": 5}]}}
    result = project.shell(emitted, {"hook_event_name": event, "workspace_roots": [str(project.root)]})
    assert (result.status, result.json if result.out else None) == (0, reply)


def test_an_adapted_hook_still_runs_without_the_program(project):
    project.manifest("copilot")
    project.spec("hooks/h.yaml", 'on: before-tool\ncommand: echo "it\'s $AGNOSTIC_AI_TARGET"; exit 2\n')
    project.sync()
    [emitted] = hook_commands(project.data(".github/hooks/agnostic-ai.json"))
    result = project.shell(emitted, PATH="/usr/bin:/bin", AGNOSTIC_AI_TARGET="copilot")
    assert (result.status, result.out) == (2, "it's copilot\n")


def test_reviews_are_scoped_and_include_files(project):
    project.manifest("codex, cursor")
    project.write("docs/style.md", "INCLUDED\n")
    project.spec("reviews/api.md", "---\nscope: api\n---\n@docs/style.md\n")
    project.sync()
    copy = ".agents/on-request/reviews/api.codex.md"
    assert project.holding("INCLUDED") == [copy, "api/.cursor/BUGBOT.md", "docs/style.md"]
    assert f"## Code Review Rules\n\n- Before you review a change in `api/`, read `{copy}`." in project.read(
        "AGENTS.md"
    )


@pytest.mark.parametrize(("mode", "shared"), [("passthrough", "@docs/a.md"), ("strip", "END"), ("inline", "INCLUDED")])
def test_resolve_imports_never_copies_memory(project, mode, shared):
    project.manifest("claude, factory", f"sync: {{resolve-imports: {mode}}}")
    project.write("docs/a.md", "INCLUDED\n")
    project.spec("memory/MEMORY.md", "FACT\n")
    project.spec("AGNOSTIC_AI.md", "@docs/a.md\n@.agnostic-ai/memory/MEMORY.md\nEND\n")
    project.sync()
    assert f"-->\n\n{shared}\n" in project.read("AGENTS.md")
    assert "\n@../docs/a.md\n" in project.read(".claude/CLAUDE.md")
    assert not project.holding("FACT")


def test_claude_sets_a_new_worktree_up_once(project):
    project.manifest(more="on-unsupported: error")
    project.spec("scripts/prepare.sh", "#!/bin/sh\necho loud; test ! -e broken && echo ran >> log\n", 0o755)
    project.spec("environments/e.yaml", "setup: [.agnostic-ai/scripts/prepare.sh, \"echo 'it is {}' >> log\"]\n")
    project.sync()
    project.commit()
    (command,) = hook_commands(project.data(".claude/settings.json"))
    assert (project.shell(command).status, project.has("log")) == (0, False)

    project.git("worktree", "add", "-q", "--detach", "../a tree")
    project.write("../a tree/broken", "")
    assert project.shell(command, cwd="../a tree").status == 1
    (project / "../a tree/broken").unlink()
    assert [project.shell(command, cwd="../a tree/.claude").out for _ in range(2)] == ["", ""]
    assert project.read("../a tree/log") == "ran\nit is {}\n"


def test_claude_installs_only_in_the_cloud(project):
    project.spec("environments/e.yaml", "install: touch installed\n")
    project.sync()
    project.commit()
    (command,) = hook_commands(project.data(".claude/settings.json"))
    assert (project.shell(command).status, project.has("installed")) == (0, False)
    project.shell(command, CLAUDE_CODE_REMOTE="true")
    assert project.has("installed")


MY_STOP_HOOK = {"matcher": "*", "hooks": [{"type": "command", "command": "make check"}]}


@pytest.mark.parametrize("was_synced", [False, True])
@pytest.mark.parametrize("key", ["stop", "Stop"])
def test_openhands_keeps_running_hooks_at_the_top_of_its_file(project, key, was_synced):
    path = ".openhands/hooks.json"
    project.manifest("openhands", "builtins: [guards]")
    project.spec("hooks/lint.yaml", "on: stop\ncommand: make lint\n")
    wrapped = {}
    if was_synced:
        project.sync()
        wrapped = project.data(path)
    project.write(path, json.dumps({key: [MY_STOP_HOOK]} | wrapped))
    project.sync()
    project.check()
    assert project.data(path).keys() == {key, "PreToolUse"}
    assert project.data(path)[key][0] == MY_STOP_HOOK
    assert "make lint" in json.dumps(project.data(path)[key])
    assert "3 hooks" in project.run("doctor", status=None).out
    assert "its hooks stay as they are" in project.run("import", "all").err
    project.check()
    project.run("clean")
    assert project.data(path) == {key: [MY_STOP_HOOK]}
