"""`agnostic-ai hook`, as harnesses call it."""

import json

import pytest
from support import EIGHT, hook_commands, only_hook

FACT = "- [Use pnpm](use-pnpm.md): when installing packages"
START_HOOKS = {
    ".codex/hooks.json": ("hookSpecificOutput", "additionalContext"),
    ".gemini/settings.json": ("hookSpecificOutput", "additionalContext"),
    ".qoder/settings.json": ("hookSpecificOutput", "additionalContext"),
    ".factory/hooks.json": ("hookSpecificOutput", "additionalContext"),
    ".cursor/hooks.json": ("additional_context",),
    ".github/hooks/agnostic-ai.json": ("additionalContext",),
}


@pytest.fixture(autouse=True)
def synced(project):
    project.manifest(EIGHT, "builtins: [handoff, memory]")
    project.sync()
    project.spec("memory/MEMORY.md", FACT + "\n")


@pytest.mark.parametrize("file", START_HOOKS)
def test_a_saved_fact_arrives_with_no_further_sync(project, file):
    command = only_hook(project.data(file))
    reply = project.shell(command, {"session_id": "s"}, cwd=".agents").json
    for key in START_HOOKS[file]:
        reply = reply[key]
    assert reply.count(FACT) == 1
    absent = project.shell(command, PATH="/nowhere")
    assert (absent.status, absent.text) == (0, "")


def test_claude_and_opencode_load_the_index_themselves(project):
    assert "\n@../.agnostic-ai/memory/MEMORY.md\n" in project.read(".claude/CLAUDE.md")
    assert ".agnostic-ai/memory/MEMORY.md" in project.data("opencode.json")["instructions"]
    assert not project.holding(FACT)
    project.check()


def test_a_fresh_clone_needs_no_sync(project):
    project.commit()
    clone = project.clone()
    assert FACT in clone.run("hook", "memory", "--target", "codex").out
    assert clone.git("status", "--short") == ""


def test_a_long_index_keeps_its_newest_lines_and_says_so(project):
    project.spec("memory/MEMORY.md", "".join(f"- [Fact {n}](f{n}.md): {'x' * 80}\n" for n in range(210)))
    text = project.run("hook", "memory", "--target", "codex").json["hookSpecificOutput"]["additionalContext"]
    assert len(text) < 10_000
    assert "[Fact 209]" in text
    assert "left out" in text


@pytest.mark.parametrize("arguments", [("nope",), ("memory", "--bogus", "x"), ("memory", "--target", "nope"), ("a.b",)])
def test_a_broken_call_exits_zero_and_logs_its_cause(project, arguments):
    assert project.run("hook", *arguments, stdin="not json").out == ""
    assert json.loads(project.read(".agnostic-ai/local/state/hook-failures.jsonl"))["hook"] == arguments[0]


def test_the_hook_path_loads_nothing_heavy(project):
    imports = project.start("python -X importtime -m agnostic_ai hook memory --target codex")
    assert FACT in imports.out
    loaded = {line.split()[-1] for line in imports.err.splitlines()}
    assert not loaded & {"yaml", "jinja2", "jsonschema", "fastjsonschema", "argparse", "agnostic_ai.model.target"}
    assert not loaded & {"subprocess", "agnostic_ai.sessions.transcripts", "agnostic_ai.formats.yaml.writer"}


def test_protected_paths_are_refused_where_there_is_no_path_rule(project):
    project.spec("settings/p.yaml", "protected: {paths: [vendor], decision: deny, reason: It is generated.}\n")
    project.sync()
    assert "Edit(/vendor/**)" in project.data(".claude/settings.json")["permissions"]["deny"]
    [command] = hook_commands(project.data(".codex/hooks.json")["hooks"]["PreToolUse"])

    def edit(path):
        patch = f"*** Begin Patch\n*** Update File: {path}\n*** End Patch"
        return project.shell(command, {"tool_name": "apply_patch", "tool_input": {"command": patch}})

    assert "It is generated." in edit("src/../vendor/a.py").json["hookSpecificOutput"]["permissionDecisionReason"]
    assert edit("vendored.py").out == ""
    assert "was not checked" in project.shell(command, "not json").json["systemMessage"]
