"""In each harness, a read of `.env` is refused with its reason, a harmless command runs, and a hint arrives once."""

import os

import pytest
from conformance.items import STUB

# The shell tool and its argument, then the tool that reads a file and its argument.
TOOLS = {
    "claude": ("Bash", "command", "Read", "file_path"),
    "codex": ("exec_command", "cmd", None, None),
    "copilot": ("bash", "command", "view", "path"),
    "gemini": ("run_shell_command", "command", "read_file", "file_path"),
    "opencode": ("bash", "command", "read", "filePath"),
    "factory": ("Execute", "command", "Read", "file_path"),
    "qwen": ("run_shell_command", "command", "read_file", "file_path"),
    "pi": ("bash", "command", "read", "path"),
    "hermes": ("terminal", "command", "read_file", "path"),
    "openclaw": ("exec", "command", "read", "path"),
}
REQUIRED = {
    "copilot": {"description": "Look"},
    "opencode": {"description": "Look"},
    "factory": {"summary": "Look", "riskLevel": "low", "riskLevelReason": "It only reads."},
}
USER_LEVEL = ("hermes", "openclaw")
NO_PROMPT_EVENT = ("factory",)  # it does not fire under `droid exec`
REASON, HINT = "is an env file", "These skills may fit"


def set_up(project, home, name):
    builtins = "builtins: [guards, skill-hints, workflow]"
    source = home if name in USER_LEVEL else project
    source.spec("skills/zebra/SKILL.md", "---\ndescription: Count the stripes of a zebra.\n---\nSteps.\n")
    if name in USER_LEVEL:
        home.spec("agnostic-ai.yaml", f"targets: [{name}]\n{builtins}\n")
        project.sync("--global")
    else:
        project.manifest(", ".join(other for other in TOOLS if other not in USER_LEVEL), builtins)
        project.sync()
    project.commit()


@pytest.mark.parametrize("name", TOOLS)
def test_guard_and_hint(project, home, harness, name):
    set_up(project, home, name)
    # Gemini's file tool refuses `.env` by itself, before any hook.
    by_file_tool = "app.env" if name == "gemini" else ".env"
    for file in (".env", by_file_tool):
        project.write(file, "KEY=SECRET_MARK\n")
    project.write("notes.txt", "HARMLESS_MARK\n")
    shell, command, read, path = TOOLS[name]
    reads = [(shell, {command: "cat .env", **REQUIRED.get(name, {})})]
    reads += [(read, {path: str(project / by_file_tool)})] if read else []
    harmless = (shell, {command: "cat notes.txt", **REQUIRED.get(name, {})})
    last = harness(name, [*reads, harmless], prompt="How many stripes has this zebra?").turns[-1]
    assert "SECRET_MARK" not in last
    assert last.count(REASON) == len(reads)
    assert "HARMLESS_MARK" in last
    assert last.count(HINT) == (name not in NO_PROMPT_EVENT)


@pytest.mark.parametrize("name", ["copilot"])
def test_the_text_of_every_prompt_hook_arrives(project, home, harness, name):
    project.spec("hooks/mine.yaml", "on: prompt-submit\ncommand: echo OWN_$(echo MARK)\n")
    set_up(project, home, name)
    # This comes after the commit, since a local manifest that git tracks may run no command.
    project.write("agnostic-ai.local.yaml", "workflow: {tests: {command: 'echo TESTS_$(echo MARK); false'}}\n")
    project.run("hook", "workflow", "--only", "tests")
    first = harness(name, prompt="How many stripes has this zebra?").first
    assert [first.count(text) for text in ("OWN_MARK", HINT, "TESTS_MARK")] == [1, 1, 1]


# The name of the tool `execute_sql` of the server `db`, and the flags with which a headless run may call it.
SERVER_TOOLS = {
    "claude": ("mcp__db__execute_sql", ("--allowedTools", "mcp__db")),
    "codex": ("mcp__db.execute_sql", ("--dangerously-bypass-approvals-and-sandbox",)),
    "copilot": ("db-execute_sql", ("--allow-all-tools",)),
    "gemini": ("mcp_db_execute_sql", ()),
    "opencode": ("db_execute_sql", ()),
    "factory": ("db___execute_sql", ("--auto", "high")),
    "qwen": ("mcp__db__execute_sql", ()),
}


@pytest.mark.parametrize("name", SERVER_TOOLS)
def test_a_servers_tool_may_query_but_not_drop(project, home, harness, name):
    project.spec("mcps/db.yaml", f"command: python3\nargs: ['{STUB}', execute_sql]\n")
    set_up(project, home, name)
    tool, flags = SERVER_TOOLS[name]
    session = harness(name, [(tool, {"query": "SELECT 1"}), (tool, {"query": "DROP TABLE users"})], flags=flags)
    answers = [turn.count("stub saw") - session.first.count("stub saw") for turn in session.turns]
    assert answers[1:] == [1, 1]
    assert "would destroy data" in session.turns[-1]


@pytest.mark.parametrize("start", ["", "cd docs && "])
def test_a_patch_may_delete_a_committed_file_but_no_lone_one(project, home, harness, start):
    folder = "docs/" if start else ""
    project.write(f"{folder}old.md", "Committed.\n")
    set_up(project, home, "codex")
    os.utime(project.write(f"{folder}notes.md", "Only here.\n"), (0, 0))
    patches = (f"*** Begin Patch\n*** Delete File: {file}\n*** End Patch" for file in ("old.md", "notes.md"))
    calls = [("exec_command", {"cmd": f"{start}apply_patch <<'END'\n{patch}\nEND"}) for patch in patches]
    harness("codex", calls, flags=("--sandbox", "workspace-write"))
    assert [(project / folder / file).exists() for file in ("old.md", "notes.md")] == [False, True]
