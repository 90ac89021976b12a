"""A shipped target is written as a plugin would be."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from agnostic_ai import plugin

TARGETS = Path(__file__).parents[2] / "targets"
FILES = sorted(TARGETS.rglob("*.py"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(TARGETS).as_posix())

RELEASED_NAMES = """
COMMON_EVENTS COMMON_TOOLS NOTE PEER_REPORTS ROOT_ONLY SHARED_SKILLS UNKNOWN_REPLIES WARNING Agents At Commands
Context Environment Environments Evidence Home Hooks Instructions Json Key Limits Machine Mcp NativeHook Permission
Reviews Rule Rules Server Settings Skills Target Trust Wire claude_limits claude_permissions common_events in_seconds
inside mdc_frontmatter one_list paths_frontmatter permission_lists plain_agents plain_commands plugin_writer renaming
same_names sole_reference tool_list trigger_frontmatter write_entries
"""


def imported_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@each_file
def test_a_target_imports_only_the_plugin_api_and_the_standard_library(path):
    for name in imported_names(ast.parse(path.read_text("utf-8"))):
        parts = name.split(".")
        assert parts[0] in sys.stdlib_module_names or parts[:2] == ["agnostic_ai", "plugin"], name


@each_file
def test_importing_a_target_only_defines_names(path):
    for statement in ast.parse(path.read_text("utf-8")).body:
        if isinstance(statement, ast.Expr):
            assert isinstance(statement.value, ast.Constant), ast.unparse(statement)
        if isinstance(statement, ast.Assign):
            assert all(isinstance(name, ast.Name | ast.Tuple) for name in statement.targets), ast.unparse(statement)
        assert not isinstance(statement, ast.AugAssign), ast.unparse(statement)


def test_every_released_name_is_still_exported():
    exported = {}
    exec("from agnostic_ai.plugin import *", exported)
    assert set(RELEASED_NAMES.split()) <= exported.keys()
    assert set(RELEASED_NAMES.split()) <= set(dir(plugin))


def test_transcript_readers_load_no_declaration():
    """A hook loads a reader on every prompt, and has no time for render."""
    modules = [f"agnostic_ai.targets.{path.parent.name}.transcripts" for path in TARGETS.glob("*/transcripts.py")]
    code = f"""
import sys
from agnostic_ai.sessions.transcripts import reader_of
print(all([reader_of({{"transcripts": name}}) for name in {modules}]), "agnostic_ai.model.target" in sys.modules)
"""
    assert modules
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False"]
