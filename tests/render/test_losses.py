"""What a target cannot take as written is translated or reported, and never dropped in silence."""

import json

import pytest
from support import hook_commands

MORE = {"decision": "block", "reason": "MORE"}
FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "copilot": ".github/hooks/agnostic-ai.json",
    "factory": ".factory/hooks.json",
    "antigravity": ".agents/hooks.json",
}


def synced_hook(project, target, **fields):
    project.manifest(target)
    project.spec("hooks/h.yaml", json.dumps(fields))
    project.git("init", "-q")
    project.sync()
    [command] = hook_commands(project.data(FILES[target]))
    return command


@pytest.mark.parametrize(
    ("target", "matcher", "native"),
    [
        ("gemini", "^(Edit|Write)$|mcp__gh__.*", "replace|write_file|mcp_gh_.*"),
        ("gemini", "mcp__gh__close_issue", "mcp_gh_close_issue"),
        ("factory", "^Bash$", "Execute"),
        ("codex", "^(?:Edit|Write)$", "^(?:Edit|Write)$"),
        ("claude", "Notebook.*", "Notebook.*"),
    ],
)
def test_a_regex_matcher_names_the_targets_tools(project, target, matcher, native):
    synced_hook(project, target, event="PreToolUse", matcher=matcher, command="true")
    assert f'"matcher": {json.dumps(native)}' in project.read(FILES[target])
    assert "warning" not in project.sync().err


@pytest.mark.parametrize(
    ("target", "command", "reply"),
    [
        ("cursor", "echo MORE >&2; exit 2", {"followup_message": "MORE"}),
        ("cursor", """echo '{"decision": "block", "reason": "MORE"}'""", {"followup_message": "MORE"}),
        ("copilot", "echo MORE >&2; exit 2", MORE | {"hookSpecificOutput": {"hookEventName": "Stop", **MORE}}),
        ("antigravity", "echo MORE >&2; exit 2", {"decision": "continue", "reason": "MORE"}),
    ],
)
def test_a_stop_hook_keeps_the_agent_going(project, target, command, reply):
    result = project.shell(synced_hook(project, target, on="stop", command=command), {})
    assert (result.status, result.json) == (0, reply)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("true", 0),
        ("""printf '{\\n  "decision": "allow"\\n}' # fine""", 0),
        ("""echo '{"decision": "deny", "reason": "it is WHY"}'""", 2),
        ("""echo '{"decision": "ask", "reason": "WHY"}'; exit 1""", 2),
        ("echo WHY", 2),
        ("echo WHY >&2; exit 2", 2),
        ("exit 1", 1),
    ],
)
def test_a_decision_on_stdout(project, command, status):
    fields = {"on": "before-tool", "decision": "stdout", "command": command}
    result = project.shell(synced_hook(project, "codex", **fields), {}, PATH="/usr/bin:/bin")
    assert (result.status, result.out, "WHY" in result.err) == (status, "", status == 2)
    assert ('"deny"' in project.shell(synced_hook(project, "cursor", **fields), {}).out) == (status == 2)


@pytest.mark.parametrize(
    "command",
    ["cd web && cat note", "grep -rh RAN web/", ".agnostic-ai/scripts/s.sh", 'cat "${CLAUDE_PROJECT_DIR:-.}/web/note"'],
)
def test_a_hook_finds_the_project_from_a_subfolder(project, command):
    project.write("web/note", "RAN\n")
    project.spec("scripts/s.sh", '#!/bin/sh\ncat "$CLAUDE_PROJECT_DIR/web/note"\n', 0o755)
    assert project.shell(synced_hook(project, "codex", on="stop", command=command), cwd="web").out == "RAN\n"


def test_a_command_may_start_with_a_quoted_word(project):
    project.spec("hooks/h.yaml", 'on: stop\ncommand: "$CLAUDE_PROJECT_DIR"/h.sh --all\n')
    project.sync()
    assert hook_commands(project.data(FILES["claude"])) == ['"$CLAUDE_PROJECT_DIR"/h.sh --all']


def test_a_script_in_the_home_is_not_taken_for_the_projects(project):
    project.spec("scripts/s.sh", "true\n")
    command = '"$HOME"/.agnostic-ai/scripts/s.sh && ~/.agnostic-ai/scripts/other.sh'
    assert synced_hook(project, "claude", on="stop", command=command).endswith(command)


def test_a_targets_own_patterns_replace_the_shared_ones_under_any_name(project):
    project.spec("rules/r.md", "---\nglobs: '*.py'\nx-claude: {paths: ['z/**']}\n---\nText\n")
    project.sync()
    assert project.frontmatter(".claude/rules/r.md")["paths"] == ["z/**"]


def test_a_servers_fields_take_each_targets_form(project):
    project.manifest("codex, cursor, gemini, opencode")
    project.spec("mcps/a.yaml", 'command: x\nargs: ["${workspaceFolder}/db"]\ndisabledTools: [drop]\n')
    project.spec("mcps/b.yaml", 'url: https://example.com\nenv: {K: "${K}"}\n')
    project.sync()
    assert project.data(".codex/config.toml")["mcp_servers"] == {
        "a": {"command": "x", "args": ["./db"], "disabled_tools": ["drop"]},
        "b": {"url": "https://example.com"},
    }
    assert project.data(".gemini/settings.json")["mcpServers"]["a"]["excludeTools"] == ["drop"]
    assert project.data(".cursor/mcp.json")["mcpServers"]["a"]["args"] == ["${workspaceFolder}/db"]


@pytest.mark.parametrize(
    ("targets", "file", "text", "level", "said"),
    [
        ("codex", "hooks/h.yaml", "event: PreToolUse\nmatcher: Bash|Read\ncommand: x", "warning", "like `Read`"),
        ("cursor", "hooks/h.yaml", "on: session-start\nmatcher: compact\ncommand: x", "note", "`compact`"),
        ("cline", "hooks/h.yaml", "on: session-start\ncommand: x", "note", "does not reach the model"),
        ("claude, cursor", "hooks/h.yaml", "on: stop\ntype: prompt\nprompt: x", "note", "cannot stand down"),
        ("claude", "hooks/h.yaml", "event: PreTooluse\ncommand: x", "error", "did you mean `PreToolUse`"),
        ("claude", "hooks/h.yaml", "on: before-tool\nmatch: any\nmatcher: A\ncommand: x", "error", "both set"),
        ("claude", "hooks/h.yaml", "on: stop\ndecision: stdout\ncommand: x", "error", "`decision` needs"),
        ("claude", "mcps/m.yaml", "command: x\nexcludeTools: [drop]", "warning", "`excludeTools`"),
        ("claude", "mcps/m.yaml", "command: npx -y server", "warning", "move the rest to `args`"),
        ("claude", "mcps/m.yaml", "url: https://example.com\nenv: {A: b}", "warning", "no effect on a remote"),
        ("claude", "mcps/m.yaml", "command: x\nenv: {A: '${input:key}'}", "warning", "only an editor"),
        ("codex", "mcps/m.yaml", "command: x\ncwd: ${HOME}/x", "warning", "`cwd` is left out"),
        ("codex", "mcps/m.yaml", "command: x\nenv: {A: '${A:-b}'}", "note", "default of `A` is lost"),
        ("copilot", "mcps/m.yaml", "command: x\ntimeout: 5000", "note", "no effect in VS Code"),
        ("claude", "mcps/m.yaml", "command: x\nenv: {A: $B}", "warning", "write `${B}`"),
        ("codex", "rules/r.md", "@docs/a.md", "note", "does not load `@docs/a.md`"),
        ("claude", "settings/s.yaml", "permissions: {default-mode: plan}", "note", "sync --global"),
        ("pi", "mcps/m.yaml", "command: x\nenv: {GLOB: '!dist'}", "warning", "would run it"),
        ("claude", "settings/s.yaml", "permissions: {deny: [delete]}", "warning", "`deny` for delete"),
        ("claude", "settings/s.yaml", "env: {A: b}", "note", "under `x-claude`"),
        ("gemini", "overlays/gemini.settings.json", "{}", "warning", "not read"),
        ("cursor", "commands/c.md", "Status: !`git status`", "note", "does not run"),
        ("gemini", "commands/c.md", "Log: !`git log $ARGUMENTS`", "note", "does not run"),
        ("claude", "commands/c.md", "Log: !{git log $ARGUMENTS}", "note", "does not expand !{command}"),
        ("copilot", "commands/c.md", "Read @{docs}", "note", "does not expand @{docs}"),
        ("gemini, antigravity", "commands/c.md", "Go.", "note", "offered as a skill"),
        ("codex", "skills/s.md", "---\nhooks: {Stop: [{hooks: []}]}\n---\nGo.", "warning", "`hooks`"),
        ("codex", "skills/s.md", "---\nname: My Skill\n---\nGo.", "warning", "may skip"),
    ],
)
def test_it_is_said(project, targets, file, text, level, said):
    project.manifest(targets)
    project.spec(file, text + "\n")
    lines = project.sync("-v", status=2 if level == "error" else 0).err.splitlines()
    assert [line for line in lines if line.startswith(level) and said in line and file in line], lines


def test_an_output_path_that_leads_nowhere_is_reported(project):
    project.manifest(more="outputs: {codex: {rules-dir: r}, claude: {file: docs/AI.md}}\n")
    project.spec("AGNOSTIC_AI.md", "Text\n")
    said = project.sync("-v").err
    assert "`outputs.codex.rules-dir` has no effect" in said
    assert "not known to load docs/AI.md" in said
