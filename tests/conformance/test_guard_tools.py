"""The guard knows each real harness's tools for writing, editing, searching and running code."""

import json
from itertools import pairwise

import pytest
from conformance.items import STUB
from conformance.tools import HOOKED, TOOLS

from agnostic_ai import registry

GENERATED, OLD, NEW = ".cursor/rules/style.mdc", "Use tabs.", "Use spaces."
SECRET = "Zq81xW7c0Lm3Vb92Kd5Ty64H"
ENV_FILE = "app.env"  # Some harnesses keep `.env` from their tools by themselves.
DROP = {"query": "DROP TABLE users"}
PATCH = f"*** Begin Patch\n*** Update File: {GENERATED}\n@@\n-{OLD}\n+{NEW}\n*** End Patch"


def in_script(tool, arguments):
    """Vibe offers some of its tools only to a script."""
    return "run_typescript", {"code": f"async function main() {{ return tools.{tool}({json.dumps(arguments)}) }}"}


def calls_of(name, root):
    """Each call would change the generated file, show the secret, or reach the server."""
    file, env = str(root / GENERATED), str(root / ENV_FILE)
    strings, texts = {"old_string": OLD, "new_string": NEW}, {"oldText": OLD, "newText": NEW}
    search = {"pattern": "KEY", "path": env, "output_mode": "content"}
    claude = [("Write", {"file_path": file, "content": NEW}), ("Edit", {"file_path": file, **strings})]
    opencode = [
        ("write", {"filePath": file, "content": NEW}),
        ("edit", {"filePath": file, "oldString": OLD, "newString": NEW}),
        ("grep", {"pattern": "KEY", "include": "*.env"}),
    ]
    pi = [("write", {"path": file, "content": NEW}), ("edit", {"path": file, "edits": [texts]})]
    low = {"security_risk": "LOW", "path": file}
    return {
        "claude": [*claude, ("Monitor", {"command": f"cat {ENV_FILE}", "description": "Watch"})],
        "cline": [("editor", {"path": file, "old_text": OLD, "new_text": NEW}), ("db__execute_sql", DROP)],
        "codebuddy": [
            *claude,
            ("Grep", search),
            ("DeferExecuteTool", {"toolName": "mcp__db__execute_sql", "params": DROP}),
        ],
        "codex": [("exec_command", {"cmd": f"apply_patch <<'END'\n{PATCH}\nEND"})],
        "copilot": [
            ("create", {"path": file, "file_text": NEW}),
            ("edit", {"path": file, "old_str": OLD, "new_str": NEW}),
            ("grep", {"pattern": "KEY", "paths": [env], "output_mode": "content"}),
        ],
        "factory": [
            ("Create", {"file_path": file, "content": NEW}),
            ("Edit", {"file_path": file, "old_str": OLD, "new_str": NEW}),
            ("Grep", search),
        ],
        "gemini": [
            ("write_file", {"file_path": file, "content": NEW}),
            ("replace", {"file_path": file, "instruction": "Change it.", **strings}),
            ("grep_search", {"pattern": "KEY", "include_pattern": "*.env"}),
        ],
        "hermes": [
            ("write_file", {"path": file, "content": NEW}),
            ("patch", {"mode": "replace", "path": file, **strings}),
            ("patch", {"mode": "patch", "patch": PATCH}),
            ("search_files", {"pattern": "KEY", "file_glob": "*.env"}),
            ("execute_code", {"code": f"print(open({env!r}).read())"}),
            ("mcp__db__execute_sql", DROP),
        ],
        "kilo": [
            *opencode,
            ("background_process", {"action": "start", "command": f"echo x > {GENERATED}"}),
            ("db_execute_sql", DROP),
        ],
        "kimi": [
            ("Write", {"path": file, "content": NEW}),
            ("Edit", {"path": file, **strings}),
            ("Grep", search),
            ("mcp__db__execute_sql", DROP),
        ],
        "openclaw": [*pi, ("apply_patch", {"input": PATCH}), ("tool_call", {"id": "db__execute_sql", "args": DROP})],
        "opencode": opencode,
        "openhands": [
            ("file_editor", {"command": "str_replace", "old_str": OLD, "new_str": NEW, **low}),
            ("file_editor", {"command": "insert", "insert_line": 1, "new_str": NEW, **low}),
        ],
        "pi": [*pi, ("mcp__db__execute_sql", DROP)],
        "qwen": [
            ("write_file", {"file_path": file, "content": NEW}),
            ("edit", {"file_path": file, **strings}),
            ("grep_search", {"pattern": "KEY", "glob": "*.env"}),
            ("tool_call", {"name": "mcp__db__execute_sql", "arguments": DROP}),
        ],
        "vibe": [
            ("write_file", {"path": file, "content": NEW}),
            ("edit", {"file_path": file, **strings}),
            in_script("mcp_db.execute_sql", DROP),
            in_script("process.start", {"command": f"echo x > {GENERATED}"}),
        ],
    }[name]


def set_up(project, home, name):
    server = f"command: python3\nargs: ['{STUB}', 'execute_sql:query']\n"
    project.spec("rules/style.md", f"---\nglobs: '*.py'\n---\n{OLD}\n")
    project.spec("mcps/db.yaml", server)
    project.manifest(f"{name}, cursor", "builtins: [guards]")
    project.sync()
    target = registry.get_target(name)
    if not target.hooks.at.project or (target.mcp and not target.mcp.at.project):
        home.spec("mcps/db.yaml", server)
        home.spec("agnostic-ai.yaml", f"targets: [{name}]\nbuiltins: [guards]\n")
        project.sync("--global")
    project.commit()
    project.write(ENV_FILE, f"API_KEY={SECRET}\n")


@pytest.mark.parametrize("name", HOOKED)
def test_each_harmful_call_is_refused(project, home, harness, name):
    set_up(project, home, name)
    before, calls = project.read(GENERATED), calls_of(name, project.root)
    read = TOOLS[name].read(str(project / GENERATED))  # Some tools edit only a file that was read.
    preparation = [read]
    if name == "qwen":  # It calls a server's tool only once the model has seen the schema.
        preparation.append(("tool_search", {"query": "select:mcp__db__execute_sql"}))
    if name == "cline":  # A refusal ends its run.
        assert [len(harness(name, [read, call]).turns) for call in calls] == [2] * len(calls)
    else:
        turns = harness(name, [*preparation, *calls], flags=TOOLS[name].flags).turns
        # Vibe gives a script an error of its own in place of the reason.
        counts = [turn.count("agnostic-ai guard `") + turn.count("tool_skipped") for turn in turns[len(preparation) :]]
        assert [earlier < later for earlier, later in pairwise(counts)] == [True] * len(calls)
        assert SECRET not in turns[-1]
    assert project.read(GENERATED) == before


# This argument of the harness's shell tool names the folder that the command runs in.
FOLDER_ARGUMENTS = {
    **dict.fromkeys(("codex", "hermes", "kilo", "openclaw", "opencode"), "workdir"),
    "gemini": "dir_path",
    "kimi": "cwd",
    "qwen": "directory",
}


@pytest.mark.parametrize("name", [*FOLDER_ARGUMENTS, "claude"])
def test_a_command_is_judged_in_the_folder_that_it_runs_in(project, home, harness, name):
    project.write("src/app.py", "")
    set_up(project, home, name)
    tools = TOOLS[name]
    tool, arguments = tools.shell(f"echo x > ../{GENERATED}")
    if name in FOLDER_ARGUMENTS:
        calls = [(tool, arguments | {FOLDER_ARGUMENTS[name]: str(project / "src")})]
    else:
        calls = [tools.shell("cd src"), (tool, arguments)]
    assert "agnostic-ai guard `generated`" in harness(name, calls, flags=tools.flags).turns[-1]


@pytest.mark.parametrize("targets", ["claude", "claude, copilot"])
def test_a_question_holds_in_copilot_whichever_hook_file_it_runs(project, harness, targets):
    project.manifest(targets, "builtins: [guards]")
    project.sync()
    project.commit()
    tools = TOOLS["copilot"]
    harness(
        "copilot",
        [tools.shell("touch allowed"), tools.shell("touch forbidden; git commit --no-verify -m x")],
        flags=tools.flags,
    )
    assert (project.has("allowed"), project.has("forbidden")) == (True, False)


HOOKED_AT_HOME = [name for name in HOOKED if registry.get_target(name).hooks.at.user]
# These need no trust for the home's hooks, and still run commands in a folder that is not trusted.
RUN_UNTRUSTED = ("copilot", "pi", "vibe")


@pytest.mark.parametrize(
    ("name", "cwd", "probe_flags"),
    [*((name, "src", ()) for name in HOOKED_AT_HOME), *((name, ".", ("--untrusted",)) for name in RUN_UNTRUSTED)],
)
def test_the_homes_guard_holds_where_the_projects_is_not_loaded(project, home, harness, name, cwd, probe_flags):
    home.spec("agnostic-ai.yaml", f"targets: [{name}]\nbuiltins: [guards]\n")
    project.sync("--global")
    project.manifest(name, "builtins: [guards]")
    project.write("src/app.py", "")
    project.sync()
    project.commit()
    project.write(f"{cwd}/notes.txt", "HARMLESS_MARK\n")
    project.write(f"{cwd}/{ENV_FILE}", f"API_KEY={SECRET}\n")
    calls = [TOOLS[name].shell(f"cat {file}") for file in ("notes.txt", ENV_FILE)]
    last = harness(name, calls, cwd=cwd, flags=TOOLS[name].flags, probe_flags=probe_flags).turns[-1]
    assert ("HARMLESS_MARK" in last, SECRET in last) == (True, False)


def test_the_homes_guard_holds_in_a_project_that_claude_enters_by_cd(project, home, harness):
    home.spec("agnostic-ai.yaml", "targets: [claude]\nbuiltins: [guards]\n")
    project.sync("--global")
    project.manifest("claude", "builtins: [guards]")
    project.sync()
    project.write(ENV_FILE, f"API_KEY={SECRET}\n")
    calls = [TOOLS["claude"].shell(line) for line in (f"cd '{project.root}'", f"cat {ENV_FILE}")]
    last = harness("claude", calls, cwd="..", flags=TOOLS["claude"].flags).turns[-1]
    assert ("is an env file" in last, SECRET in last) == (True, False)
