"""`agnostic-ai hook paths`, for users' own hooks."""

import pytest

PATCH = """*** Begin Patch
*** Add File: new.py
+x
*** Update File: old.py
*** Move to: src/moved.py
*** Delete File: gone.py
*** End Patch"""


@pytest.mark.parametrize(
    ("target", "payload"),
    [
        ("claude", {"tool_name": "Edit", "tool_input": {"file_path": "src/a b.py"}}),
        ("claude", {"tool_name": "NotebookEdit", "tool_input": {"notebook_path": "src/a b.py"}}),
        ("gemini", {"tool_name": "replace", "tool_input": {"file_path": "./src/a b.py"}}),
        ("copilot", {"toolName": "create", "toolArgs": '{"path": "src/a b.py"}'}),
        ("cursor", {"hook_event_name": "afterFileEdit", "file_path": "src/a b.py", "edits": []}),
        ("opencode", {"tool_name": "write", "tool_input": {"filePath": "src/a b.py"}}),
        ("antigravity", {"toolCall": {"name": "write_to_file", "args": {"TargetFile": "src/a b.py"}}}),
    ],
)
def test_each_harness_gives_the_same_line(project, target, payload):
    assert project.run("hook", "paths", "--target", target, stdin=payload).out == "src/a b.py\n"
    assert project.run("hook", "paths", stdin=payload).out == "src/a b.py\n"


def test_a_patch_lists_deletions_only_on_request(project):
    payload = {"tool_name": "apply_patch", "tool_input": {"command": PATCH}}
    assert project.run("hook", "paths", stdin=payload).out == "new.py\nsrc/moved.py\n"
    listed = project.run("hook", "paths", "--action", stdin=payload).out
    assert listed == "add\tnew.py\ndelete\told.py\nmove\tsrc/moved.py\ndelete\tgone.py\n"
    moved = project.run("hook", "paths", "--json", stdin=payload).json[2]
    assert moved == {"action": "move", "path": "src/moved.py", "from": "old.py"}


def test_paths_are_relative_to_where_the_hook_runs(project):
    def listed(path):
        payload = {"cwd": str(project / "src"), "tool_name": "Write", "tool_input": {"file_path": path}}
        return project.run("hook", "paths", stdin=payload).out

    assert listed("a.py") == listed(str(project / "src/a.py")) == "src/a.py\n"
    assert listed(str(project.root.parent / "a")) == f"{project.root.parent.as_posix()}/a\n"


def test_a_call_that_edits_nothing_prints_nothing(project):
    assert project.run("hook", "paths", stdin={"tool_name": "Read", "tool_input": {"file_path": "a"}}).out == ""


@pytest.mark.parametrize("stdin", ["", "not json", "[]", {"tool_name": "Edit", "tool_input": 3}])
def test_bad_input_exits_with_one(project, stdin):
    result = project.run("hook", "paths", stdin=stdin, status=1)
    assert (result.out, result.err[:13]) == ("", "error: stdin:")
