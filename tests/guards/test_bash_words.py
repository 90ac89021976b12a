"""The guard splits and expands words as Bash does, also where the grammar does not."""

import os
import shutil
import subprocess

import pytest
from guard_support import assert_all
from hypothesis import given, settings
from hypothesis import strategies as st

from agnostic_ai.guards.shells.shell import commands_in

pytestmark = pytest.mark.usefixtures("repository")


def test_a_path_with_several_variables_is_one_word(project):
    start = "A=.agnostic-ai; B=memory; C=src; D=..;"
    project.write(".agnostic-ai/memory/MEMORY.md", "- A fact.\n")
    assert_all(project, "memory", [f"{start} rm -rf $C/$D/$A/$B", f'{start} rm -rf "src"/$D/$A'])
    assert_all(project, None, [f"{start} rm -rf $PWD/$C/$B/build", f"{start} rm -rf $PWD/$C/.cache/$B.tmp"])


def test_an_escape_or_a_backtick_ends_no_word(project):
    assert_all(project, None, ["cd src && rm -rf ../`echo dist`/cache", r"A=.git; rm -rf $A\ backup"])
    assert_all(project, "secret", ["echo `date` `cat .env`", "cat .`echo e`nv"])


def test_a_default_stands_in_for_an_empty_variable(project):
    assert_all(project, None, ['OUT=; rm -rf "${OUT:-dist}/"'])
    assert_all(project, "delete", ['OUT=; rm -rf "${OUT-dist}/"'])


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Bash", {"command": r"rm -rf $'\ud800' .git"}),
        ("PowerShell", {"command": "Remove-Item -Recurse \ud800, .git"}),
        ("Bash", {"command": "rm -rf ../.git", "workdir": "\ud800"}),
        ("Read", {"file_path": "\ud800/../.env"}),
        ("Write", {"file_path": "\ud800/../.env", "content": ""}),
    ],
)
def test_half_a_character_hides_nothing(project, tool, arguments):
    result = project.run("hook", "guard", stdin={"tool_name": tool, "tool_input": arguments}, status=None)
    assert "Blocked by the agnostic-ai guard" in result.out + result.err


PIECES = ["$A", "$B", "${A}", '"$B"', "'q r'", '"$A/$B"', "${E:-z}", '"$E"', "$(echo c)", "`echo d`", "$'t'", r"\ "]
PIECES += [r"\$", "/", "/", ".", "-", ":", "@", "+", ",", "%"]
WORD = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs a POSIX bash")
@settings(max_examples=150, derandomize=True, deadline=None)
@given(words=st.lists(WORD, min_size=1, max_size=3))
def test_words_are_those_that_bash_gives(project, words):
    script = f"A=one; B=two; E=; printf '%s\\n' {' '.join(words)} end"
    printed = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout
    assert commands_in(script, str(project.root))[-1].arguments[1:] == printed.splitlines()
