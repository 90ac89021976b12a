"""The guard's reading of a filter in a pipe, against the real program."""

import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.shells.line_filters import filtered

LINES = ["?? src/new.py", " M src/a+b.py", "A  docs/(old).md", "?? a|b.orig", "MM Makefile", "?? $a^2", "A  a_M[1]"]
BASIC = ["?", "+", "|", "(", ")", "a", "M", " ", ".", r"\.", "[ab]", "a*", r"\(s\)", "py"]
BASIC += ["a$a", "a^", r"a\|M", r"M\{2\}", "[[:upper:]]", "[^[:space:]a]", "[[|]", r"\bs", r"\<a\>", r"\w\+"]
EXTENDED = [r"\?", r"\+", r"\|", "a+", "b?", "(a|M)", "a", " ", ".", r"\.", "[ab]", "a*", "M{2}", "py"]
EXTENDED += ["[_-]?", "[[:digit:]]+", r"\s", "(py|md)?", "[]a]"]
PATTERNS = st.one_of(
    st.tuples(st.sampled_from(["-e", "-ve", "-ie", "-Fe"]), st.lists(st.sampled_from(BASIC), min_size=1, max_size=3)),
    st.tuples(st.sampled_from(["-Ee", "-Evie", "-Ewe"]), st.lists(st.sampled_from(EXTENDED), min_size=1, max_size=3)),
)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("grep"), reason="needs a POSIX grep")
@settings(max_examples=400, derandomize=True, deadline=None)
@given(PATTERNS, st.sampled_from(["{}", "^{}", "{}$"]))
def test_grep_keeps_the_same_lines(pattern, anchors):
    flags, parts = pattern
    words = ["grep", flags, anchors.format("".join(parts))]
    real = subprocess.run(words, input="\n".join(LINES), capture_output=True, text=True, check=False)
    assert filtered(Command(words, "/app"), LINES) == real.stdout.splitlines()


@pytest.mark.parametrize("pattern", ["(", "a{99999999999}", "[[:other:]]", "(a+)+b", "[[a", "[+--]"])
def test_a_pattern_that_python_cannot_take_gives_no_lines(pattern):
    assert filtered(Command(["grep", "-vE", pattern], "/app"), LINES) == []
