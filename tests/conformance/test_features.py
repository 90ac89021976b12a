"""Scoped rules, agents, commands, blocking hooks and variables on the real harnesses."""

import re

import pytest
from conformance.items import SEVEN, STUB

SHELL = {
    "claude": lambda line: ("Bash", {"command": line}),
    "codex": lambda line: ("exec_command", {"cmd": line}),
    "copilot": lambda line: ("bash", {"command": line, "description": "run"}),
    "gemini": lambda line: ("run_shell_command", {"command": line}),
    "opencode": lambda line: ("bash", {"command": line, "description": "run"}),
    "factory": lambda line: ("Execute", {"command": line, "riskLevel": "low", "riskLevelReason": "test"}),
    "qwen": lambda line: ("run_shell_command", {"command": line}),
    "pi": lambda line: ("bash", {"command": line}),
    "hermes": lambda line: ("terminal", {"command": line}),
    "openclaw": lambda line: ("exec", {"command": line}),
}
READ = {
    "claude": ("Read", "file_path"),
    "copilot": ("view", "path"),
    "gemini": ("read_file", "file_path"),
    "opencode": ("read", "filePath"),
    "factory": ("Read", "file_path"),
    "qwen": ("read_file", "file_path"),
}


def sync(project, targets=SEVEN, more=""):
    project.manifest(", ".join(targets), more)
    project.sync()
    project.commit()


def reads(project, name, *files):
    tool, key = READ[name]
    return [(tool, {key: str(project.write(file, "text\n"))}) for file in files]


@pytest.mark.parametrize("name", READ)
def test_a_scoped_rule_arrives_once_and_only_with_a_file_in_its_folder(project, harness, name):
    project.spec("rules/scoped.md", "---\nscope: pkg\n---\nSCOPED_MARK\n")
    calls = reads(project, name, "other/a.txt", "pkg/a.txt")
    sync(project)
    assert [turn.count("SCOPED_MARK") for turn in harness(name, calls).turns[:3]] == [0, 0, 1]


@pytest.mark.parametrize("name", ["claude", "copilot", "qwen"])
def test_a_glob_rule_arrives_once_and_only_with_a_matching_file(project, harness, name):
    project.spec("rules/typed.md", "---\nglobs: '**/*.ts'\n---\nGLOB_MARK\n")
    calls = reads(project, name, "src/a.txt", "src/a.ts")
    sync(project, ["claude", "copilot", "qwen"])
    assert [turn.count("GLOB_MARK") for turn in harness(name, calls).turns[:3]] == [0, 0, 1]


@pytest.mark.parametrize("name", ["codex"])
def test_a_scoped_rule_arrives_in_a_session_started_there(project, harness, name):
    project.spec("AGNOSTIC_AI.md", "x " * 15_000)
    project.spec("rules/scoped.md", "---\nscope: pkg\n---\n" + "y " * 3_000 + "LAST_MARK\n")
    sync(project)
    assert [harness(name, cwd=cwd).first.count("LAST_MARK") for cwd in (".", "pkg")] == [0, 1]


@pytest.mark.parametrize("name", SEVEN)
def test_an_agent_with_a_tool_limit_is_listed(project, home, harness, name):
    # Gemini lists a project's agent only after a person has acknowledged it.
    folder = home if name == "gemini" else project
    folder.spec("agents/finder.md", "---\ndescription: AGENT_MARK\ntools: Read, Grep\n---\nFind things.\n")
    sync(project)
    if folder is home:
        home.spec("agnostic-ai.yaml", "targets: [gemini]\n")
        project.sync("--global")
    assert "AGENT_MARK" in harness(name).first


@pytest.mark.parametrize("name", ["claude", "copilot", "gemini", "opencode", "factory", "qwen", "pi"])
def test_a_command_is_offered(project, harness, name):
    project.spec("commands/greet.md", "---\ndescription: LISTED_MARK\n---\nBODY_MARK for $ARGUMENTS.\n")
    sync(project, [*SEVEN, "pi"])
    if name == "copilot":  # it offers commands as skills, and does not expand one in a headless prompt
        assert harness(name).first.count("LISTED_MARK") == 1
    elif name == "opencode":
        assert "BODY_MARK for you." in harness(name, prompt="you", flags=["--command", "greet"]).first
    else:
        assert "BODY_MARK for you." in harness(name, prompt="/greet you").first


@pytest.mark.parametrize("name", SHELL)
def test_a_hook_that_exits_two_blocks_with_its_reason(project, home, harness, name):
    folder = home if name in ("hermes", "openclaw") else project
    folder.spec("scripts/refuse.sh", '#!/bin/sh\necho x >>"$HOME/runs"\necho REASON_MARK >&2\nexit 2\n', 0o755)
    folder.spec("hooks/refuse.yaml", "on: before-tool\nmatch: shell\ncommand: .agnostic-ai/scripts/refuse.sh\n")
    sync(project, [*SEVEN, "pi"])
    if folder is home:
        home.spec("agnostic-ai.yaml", f"targets: [{name}]\n")
        project.sync("--global")
    after = harness(name, [SHELL[name]("echo RAN_$((6*7))")]).turns[1]
    assert ("REASON_MARK" in after, "RAN_42" in after, home.read("runs")) == (True, False, "x\n")


@pytest.mark.parametrize("name", [*SEVEN, "pi"])
def test_a_decision_on_stdout_blocks_through_a_regex_matcher(project, harness, name):
    project.spec("scripts/decide.sh", """#!/bin/sh\necho '{"decision": "deny", "reason": "REASON_MARK"}'\n""", 0o755)
    hook = "event: PreToolUse\nmatcher: ^(Bash)$\ndecision: stdout\ncommand: .agnostic-ai/scripts/decide.sh\n"
    project.spec("hooks/decide.yaml", hook)
    sync(project, [name])
    after = harness(name, [SHELL[name]("echo RAN_$((6*7))")]).turns[1]
    assert ("REASON_MARK" in after, "RAN_42" in after) == (True, False)


@pytest.mark.parametrize("name", ["claude", "codex", "copilot", "gemini", "factory", "qwen"])
def test_a_stop_hook_that_exits_two_asks_for_another_turn(project, harness, name):
    script = '#!/bin/sh\n[ -e "$HOME/once" ] && exit 0\ntouch "$HOME/once"\necho REASON_MARK >&2\nexit 2\n'
    project.spec("scripts/more.sh", script, 0o755)
    project.spec("hooks/more.yaml", "on: stop\ncommand: .agnostic-ai/scripts/more.sh\n")
    sync(project, [name])
    assert any("REASON_MARK" in turn for turn in harness(name).turns[1:])


@pytest.mark.parametrize("name", [*SEVEN, "pi"])
def test_a_variable_reaches_the_server(project, home, harness, name):
    variable = "PROBE_KEY" if name == "codex" else "SOURCE_KEY"  # Codex can pass a variable on, but not rename it
    script = project.write(
        "server.sh", f'#!/bin/sh\necho "$PROBE_KEY" >"{home.root}/seen"\nexec python3 "{STUB}" t\n', 0o755
    )
    project.spec("mcps/s.yaml", f"command: {script}\nenv:\n  PROBE_KEY: ${{{variable}}}\n")
    sync(project, [name] if name == "codex" else [*SEVEN, "pi"])
    harness(name, env={variable: "the-value"})
    assert home.read("seen") == "the-value\n"
    assert not project.holding("the-value")


@pytest.mark.parametrize(("writer", "reader"), [("claude", "codex"), ("codex", "claude")])
def test_a_fact_that_one_saves_reaches_the_other(project, harness, writer, reader):
    project.spec("memory/MEMORY.md", "")
    sync(project, ["claude", "codex"], "builtins: [memory]")
    save = SHELL[writer]("echo '- [Fact](fact.md): FACT''_MARK' >> .agnostic-ai/memory/MEMORY.md")
    harness(
        writer,
        [save],
        flags=["--sandbox", "danger-full-access"] if writer == "codex" else ["--allowedTools", "Bash,Edit"],
    )
    assert harness(reader).first.count("FACT_MARK") == 1
    project.check()


@pytest.mark.parametrize("name", ["claude", "opencode"])
@pytest.mark.parametrize("file", ["AGENTS.md", "CLAUDE.md"], ids=["shared-file", "own-file"])
def test_hand_written_text_still_arrives(project, harness, name, file):
    project.write(file, "HAND_MARK\n")
    project.spec("AGNOSTIC_AI.md", "ROOT_MARK\n")
    sync(project, ["claude", "codex", "opencode"], "builtins: [memory]")
    first = harness(name).first
    assert (first.count("HAND_MARK"), first.count("ROOT_MARK")) == (1, 1)


@pytest.mark.parametrize("name", ["claude"])
@pytest.mark.parametrize("other", ["codex", "copilot"], ids=["root-entry", "moved-entry"])
def test_a_hand_written_file_in_a_subfolder_still_arrives(project, harness, name, other):
    project.write("pkg/AGENTS.md", "NESTED_MARK\n")
    calls = reads(project, name, "pkg/a.txt")
    project.commit()
    before = harness(name, calls).turns[1].count("NESTED_MARK")
    project.spec("AGNOSTIC_AI.md", "ROOT_MARK\n")
    sync(project, ["claude", other])
    assert (before, harness(name, calls).turns[1].count("NESTED_MARK")) == (1, 1)


@pytest.mark.parametrize("name", ["qoder"])
def test_listing_commands_show_each_item_once(project, harness, name):
    project.spec("skills/marked-skill.md", "Steps.\n")
    project.spec("agents/marked-agent.md", "Find things.\n")
    project.spec("commands/marked-command.md", "Do things.\n")
    # Qoder exits before it lists a server that stays connected, so this one ends at once.
    project.spec("mcps/marked-server.yaml", "command: python3\nargs: [-c, pass]\n")
    sync(project, [*SEVEN, "qoder"])
    for kind, items in (("skills", ["skill", "command"]), ("agents", ["agent"]), ("mcp", ["server"])):
        listing = harness(name, prompt="", flags=[kind, "list"], must_reach_model=False).log
        assert [len(re.findall(rf"(?<!/)marked-{item}(?![/.])", listing)) for item in items] == [1] * len(items)


@pytest.mark.parametrize("name", ["claude", "gemini", "qwen"])
def test_a_command_gets_its_file_and_its_shell_output(project, harness, name):
    project.write("docs/style.md", "FILE_MARK\n")
    project.spec("commands/look.md", "---\nallowed-tools: Bash(cat:*)\n---\nRead @docs/style.md and !`cat said.txt`\n")
    project.write("said.txt", "SHELL_MARK\n")
    sync(project, ["claude", "gemini", "qwen"])
    first = harness(name, prompt="/look").first
    assert ("FILE_MARK" in first, "SHELL_MARK" in first) == (True, True)


@pytest.mark.parametrize("name", ["claude"])
def test_a_new_worktree_is_set_up_once(project, harness, name):
    project.spec("environments/default.yaml", "setup: echo ran >> set-up; echo SETUP_MARK\n")
    sync(project, [name])
    project.git("worktree", "add", "-q", "--detach", "../tree")
    sessions = [harness(name, cwd=cwd).first for cwd in (".", "../tree", "../tree")]
    assert (project.has("set-up"), project.read("../tree/set-up")) == (False, "ran\n")
    assert "SETUP_MARK" not in "".join(sessions)
