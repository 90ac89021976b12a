"""The guard reads a command as Bash does, also where the grammar does not."""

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


def test_a_commands_input_is_found_among_its_redirects(project):
    drops = [
        'psql shop 2>&1 <<< "DROP TABLE orders"',
        "psql shop >out.log 2>&1 <<< 'DROP TABLE orders' | tail",
        "cat <<EOF 2>/dev/null | psql shop\nDROP TABLE orders;\nEOF",
        "psql <<'SQL' \"$DATABASE\" >out.log\nDROP TABLE orders;\nSQL",
    ]
    assert_all(project, "database?", drops)
    assert_all(project, None, ["cat <<EOF 2>&1 | grep .env\ntext\nEOF"])


def test_a_document_ends_only_at_its_delimiter_alone(project):
    texts = [
        "cat > notes.md <<'EOF'\nEOFError means little.\nrm -rf .git\nEOF",
        "cat > notes.md <<EOF\n  EOF\nrm -rf .git\nEOF\n",
        "cat > notes.md <<-SH\n\tSHELL=sh\n\trm -rf .git\n\tSH",
    ]
    assert_all(project, None, texts)
    assert_all(project, "delete", [f"{text}\nrm -rf .git" for text in texts])
    assert_all(project, "database?", ["psql shop <<END\nBEGIN;\nEND;\nDROP TABLE orders;\nEND"])


def test_a_command_is_found_after_any_keyword_and_in_any_expansion(project):
    commands = [
        "time { rm -rf .git; }",
        "time for n in 1; do rm -rf .git; done",
        "! if true; then rm -rf .git; fi",
        "echo ${HOME:+$(rm -rf .git)}",
    ]
    assert_all(project, "delete", commands)
    assert_all(project, None, ['echo "${API_TOKEN:+set}"'])


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("Bash", {"command": r"rm -rf $'\ud800' .git"}),
        ("Bash", {"command": "rm -rf .git; $\\"}),
        ("PowerShell", {"command": "Remove-Item -Recurse \ud800, .git"}),
        ("Bash", {"command": "rm -rf ../.git", "workdir": "\ud800"}),
        ("Read", {"file_path": "\ud800/../.env"}),
        ("Write", {"file_path": "\ud800/../.env", "content": ""}),
    ],
)
def test_half_a_character_or_a_variable_hides_nothing(project, tool, arguments):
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
