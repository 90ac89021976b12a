"""A tool other than the shell is judged like the command that does the same."""

import os
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

pytestmark = pytest.mark.usefixtures("repository")


def rule(project, tool, arguments, target="claude"):
    """The rule that stops the call, or None."""
    call = {"tool_name": tool, "tool_input": arguments}
    result = project.run("hook", "guard", "--target", target, stdin=call, status=None)
    found = re.search(r"guard `([\w-]+)`", result.out + result.err)
    assert found or not result.err
    return found and found[1]


def patch(*lines):
    return {"command": "\n".join(["*** Begin Patch", *lines, "*** End Patch"])}


CALLS = [
    ("Monitor", {"command": "tail -f .env"}, "secret"),
    ("Monitor", {"command": "tail -f server.log | grep ERROR"}, None),
    ("mcp__serena__execute_shell_command", {"command": "rm -rf .git"}, "delete"),
    ("mcp__shell__run", {"command": "rm", "args": ["-rf", ".git"]}, "delete"),
    ("mcp__shell__run", {"command": ["cat", ".env"]}, "secret"),
    ("mcp__aws__call_aws", {"cli_command": "aws s3 rb s3://shop --force"}, "cloud"),
    ("mcp__ssh__exec", {"command": "rm -rf /srv/shop"}, "delete"),
    ("mcp__ssh__exec", {"command": "df -h"}, None),
    ("mcp__context__execute", {"language": "shell", "code": "cat .env"}, "secret"),
    ("mcp__context__execute", {"language": "python", "code": "print(open('.env').read())"}, "secret"),
    ("mcp__context__execute", {"language": "go", "code": "cat .env"}, None),
    ("mcp__ide__executeCode", {"code": "print(open('.env').read())"}, "secret"),
    ("mcp__ide__executeCode", {"code": "print(1)"}, None),
    ("mcp__github__search_code", {"code": "open('.env').read()"}, None),
    ("mcp__fs__move_file", {"source": "docs/guide.md", "destination": ".env"}, "env-file"),
    ("mcp__fs__move_file", {"source": "docs/guide.md", "destination": "docs/manual.md"}, None),
    ("mcp__dropbox__run", {"command": "cat .env"}, "secret"),
    ("SlashCommand", {"command": "/reboot"}, None),
    ("mcp__db__execute_sql", {"query": "DROP TABLE users"}, "database"),
    ("mcp__db__execute_sql", {"query": "SELECT 1"}, None),
    ("mcp__supabase__apply_migration", {"name": "tidy", "query": "drop table users"}, "database"),
    ("mcp__neon__run_sql_transaction", {"params": {"sqlStatements": ["select 1", "truncate users"]}}, "database"),
    ("mcp__context7__query-docs", {"query": "drop table in a migration"}, None),
    ("mcp__mongodb__drop-database", {"database": "shop"}, "database"),
    ("mcp__mongodb__drop-database", {"database": "shop_test"}, None),
    ("mcp__prisma__migrate-reset", {}, "database"),
    ("mcp_neon_deleteProject", {"projectId": "a"}, "cloud"),
    ("mcp__paper__delete_nodes", {"nodeIds": ["a"]}, None),
    ("mcp__linear__remove_label", {"name": "database"}, None),
    ("mcp__serena__read_file", {"relative_path": ".env"}, "secret"),
    ("mcp__fs__delete_file", {"path": ".env"}, "env-file"),
    ("mcp__fs__delete_directory", {"path": ".git"}, "delete"),
    ("mcp__fs__delete_file", {"path": "src/app.py"}, None),
    ("mcp__github__delete_file", {"owner": "team", "repo": "shop", "path": ".env"}, None),
    ("mcp__playwright__browser_file_upload", {"paths": [".env"]}, "secret"),
    ("mcp__playwright__browser_file_upload", {"paths": ["docs/guide.md"]}, None),
    ("Grep", {"pattern": "KEY", "path": ".env", "output_mode": "content"}, "secret"),
    ("Grep", {"pattern": "KEY", "path": ".env", "output_mode": "count"}, None),
    ("Grep", {"pattern": "KEY", "glob": ".env*", "output_mode": "files_with_matches"}, None),
    ("Grep", {"pattern": "KEY", "glob": "{.env,*.py}", "output_mode": "content"}, "secret"),
    ("Grep", {"pattern": "^PORT=", "path": ".env", "output_mode": "content"}, None),
    ("Grep", {"pattern": "^PORT=", "path": ".env", "output_mode": "content", "-A": 1}, "secret"),
]


@pytest.mark.parametrize(("tool", "arguments", "expected"), CALLS)
def test_a_tool_is_judged_by_what_it_does(project, tool, arguments, expected):
    project.write(".env", "PORT=3000\nKEY=made-up\n")
    assert rule(project, tool, arguments) == expected


def test_a_browser_may_not_open_an_env_file(project):
    tool = "mcp__playwright__browser_navigate"
    assert rule(project, tool, {"url": (project / ".env").as_uri()}) == "secret"
    assert rule(project, tool, {"url": (project / "docs/guide.md").as_uri()}) is None


def test_a_harnesses_own_tool_deletes_as_rm_does(project):
    project.spec("memory/deploys.md", "On Tuesdays.\n")
    project.write("notes.md", "work\n")
    os.utime(project / "notes.md", (0, 0))
    losses = {".env": "env-file", ".agnostic-ai/memory/deploys.md": "memory", "notes.md": "delete", "src/app.py": None}
    for path, expected in losses.items():
        assert rule(project, "Delete", {"path": path}, "cursor") == expected
        assert rule(project, "apply_patch", patch(f"*** Delete File: {path}"), "codex") == expected


def test_a_patch_may_write_a_file_anew_unless_it_is_an_env_file(project):
    project.write("notes.md", "work\n")
    os.utime(project / "notes.md", (0, 0))
    for path, expected in {".env": "env-file", "notes.md": None, ".env.local": None}.items():
        assert rule(project, "apply_patch", patch(f"*** Add File: {path}", "+A=1"), "codex") == expected
        anew = patch(f"*** Delete File: {path}", f"*** Add File: {path}", "+A=1")
        assert rule(project, "apply_patch", anew, "codex") == expected


@pytest.mark.parametrize(
    ("start", "header", "expected"),
    [
        ("", "*** Delete File: .env", "env-file"),
        ("", "  *** Delete File: .env", "env-file"),
        ("cd src && ", "*** Delete File: ../.env", "env-file"),
        ("cd 'src' && ", "*** Delete File: .env", None),
    ],
)
def test_a_patch_in_the_shell_starts_in_the_folder_that_it_enters(project, start, header, expected):
    script = f"{start}apply_patch <<'EOF'\n{patch(header)['command']}\nEOF"
    assert rule(project, "Bash", {"command": script}, "codex") == expected


@pytest.mark.parametrize(
    ("target", "mode", "is_asked"),
    [
        ("claude", "bypassPermissions", True),
        ("codebuddy", "default", True),
        ("codebuddy", "bypassPermissions", False),
        ("codebuddy", None, False),
        ("factory", "auto-low", False),
    ],
)
def test_a_question_becomes_a_refusal_where_the_harness_would_not_wait(project, target, mode, is_asked):
    call = {"tool_name": "mcp__db__execute_sql", "tool_input": {"query": "DROP TABLE users"}, "permission_mode": mode}
    result = project.run("hook", "guard", "--target", target, stdin=call, status=None)
    said = result.out + result.err
    assert ('"ask"' in said, "Blocked by" in said) == (is_asked, not is_asked)


def test_a_search_is_read_by_its_harnesses_names(project):
    search = {"pattern": "KEY", "file_glob": ".env*"}
    assert rule(project, "search_files", search, "hermes") == "secret"
    assert rule(project, "search_files", search | {"output_mode": "files_only"}, "hermes") is None
    assert rule(project, "search_files", search | {"target": "files"}, "hermes") is None
    assert (
        rule(project, "grep_search", {"pattern": "K", "include_pattern": ".env", "names_only": True}, "gemini") is None
    )


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX paths")
def test_a_file_tool_may_not_read_the_environment_of_a_process(project):
    assert rule(project, "Read", {"file_path": "/proc/self/environ"}) == "secret"
    assert rule(project, "Bash", {"command": "tr '\\0' '\\n' < /proc/self/environ | cut -d= -f1"}) is None


def test_copilot_may_empty_its_own_list_of_tasks(project):
    assert rule(project, "sql", {"query": "DELETE FROM todos"}, "copilot") is None
    assert rule(project, "db-sql", {"query": "DELETE FROM todos"}, "copilot") == "database"


def test_a_tool_may_be_allowed_by_its_name(project):
    project.manifest("claude", "builtins: [guards]\nguards: {allow: {commands: [mcp__neon__delete_project]}}")
    project.sync()
    assert rule(project, "mcp__neon__delete_project", {"id": "a"}) is None
    assert rule(project, "mcp__neon__delete_database", {"id": "a"}) == "database"


KEYS = sorted({key for _, arguments, _ in CALLS for key in arguments} | {"url"})
SCALARS = st.none() | st.integers() | st.text(max_size=6) | st.sampled_from(["python", "file:///a|b|c", "{", "\0"])
VALUES = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.sampled_from(KEYS), SCALARS, max_size=2)


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([tool for tool, _, _ in CALLS]), st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=4))
def test_arguments_of_any_shape_do_not_break_the_guard(project, tool, arguments):
    result = project.run("hook", "guard", "--target", "claude", stdin={"tool_name": tool, "tool_input": arguments})
    assert result.err == ""
    assert not result.out or "permissionDecision" in result.json["hookSpecificOutput"]
