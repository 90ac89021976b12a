"""The guard's reading of a filter in a pipe, against the real program."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agnostic_ai.guards.command import Command
from agnostic_ai.guards.shells.line_filters import filtered
from agnostic_ai.guards.shells.lines import lines_of

LINES = ["?? src/new.py", " M src/a+b.py", "A  docs/(old).md", "?? a|b.orig", "MM Makefile", "?? $a^2", "A  a_M[1]"]
BASIC = ["?", "+", "|", "(", ")", "a", "M", " ", ".", r"\.", "[ab]", "a*", r"\(s\)", "py"]
BASIC += ["a$a", "a^", r"a\|M", r"M\{2\}", "[[:upper:]]", "[^[:space:]a]", "[[|]", r"\bs", r"\<a\>", r"\w\+"]
EXTENDED = [r"\?", r"\+", r"\|", "a+", "b?", "(a|M)", "a", " ", ".", r"\.", "[ab]", "a*", "M{2}", "py"]
EXTENDED += ["[_-]?", "[[:digit:]]+", r"\s", "(py|md)?", "[]a]"]
PATTERNS = st.one_of(
    st.tuples(st.sampled_from(["-e", "-ve", "-ie", "-Fe"]), st.lists(st.sampled_from(BASIC), min_size=1, max_size=3)),
    st.tuples(st.sampled_from(["-Ee", "-Evie", "-Ewe"]), st.lists(st.sampled_from(EXTENDED), min_size=1, max_size=3)),
)


def output_of(words, lines=LINES):
    """What the guard expects the filter to print. Each character that it traces back must stand there."""
    text = "\n".join(lines)
    printed = filtered(Command(words, "/app"), lines_of(text))
    if printed is None:
        return None
    for line in printed:
        assert all(origin < 0 or text[origin] == char for char, origin in zip(line.text, line.origins, strict=True))
    return [line.text for line in printed]


@pytest.mark.skipif(os.name == "nt" or not shutil.which("grep"), reason="needs a POSIX grep")
@settings(max_examples=400, derandomize=True, deadline=None)
@given(PATTERNS, st.sampled_from(["{}", "^{}", "{}$"]))
def test_grep_keeps_the_same_lines(pattern, anchors):
    flags, parts = pattern
    words = ["grep", flags, anchors.format("".join(parts))]
    real = subprocess.run(words, input="\n".join(LINES), capture_output=True, text=True, check=False)
    assert output_of(words) == real.stdout.splitlines()


@pytest.mark.parametrize("pattern", ["(", "a{99999999999}", "[[:other:]]", "(a+)+b", "[[a", "[+--]"])
def test_a_pattern_that_python_cannot_take_gives_no_lines(pattern):
    assert output_of(["grep", "-vE", pattern]) is None


SETTINGS = ["# The app", "PORT=3000", "", "API_KEY='sk_live_a1=='", "export URL=pg://me:a@b@host/db  # x", " A = b c"]


def words_from(*choices):
    return st.tuples(*map(st.sampled_from, choices))


ADDRESSES = ["", "2", "2,4", "4,2", "3,$", "$", "/KEY/", "/^#/!", "/^$/"]
BASIC_EDITS = ["p", "d", "s/=.*/=x/", r"s/\(=...\).*/\1/p", "s|:[^:@]*@|:&:|", "s/a*/-/g", r"s/\/\/.*@//", "s/key/k/I"]
EXTENDED_EDITS = [r"s/(KEY|URL)=.*/\1=/", r"s#(=.{3})(x)?.*#\2\1#", r"s/(sk_[a-z]+_).+/\1\&/p", "s/[[:space:]]+//g"]
FILTERS = st.one_of(
    words_from(["sed"], ["-e", "-ne"], [a + b + c for a in ADDRESSES for b in BASIC_EDITS for c in ("", "; 4d", ";p")]),
    words_from(["sed"], ["-E", "-nE"], [a + b for a in ADDRESSES for b in EXTENDED_EDITS]),
    words_from(["cut"], ["-d=", "-d@", "-d "], ["-f1", "-f2", "-f2-", "-f1,3", "-f-2", "-f9"]),
    words_from(["cut"], ["-c1-8", "-c5-", "-c2,4-6", "-b-3"]),
    words_from(["head", "tail"], ["-2", "-n0", "-n3", "-n-2", "-n+2", "--lines=99"]),
    words_from(["head"], ["-c12", "-c3"]),
    words_from(["grep"], ["-oE", "-noE", "-nE", "-m1", "-vnE"], ["^[A-Z_]*", "=.{3}", "@.*", "a", "PORT|KEY"]),
    words_from(["tr"], ["-d"], ["' ", "\\r"]),
    words_from(
        ["awk"],
        ["-F=", "-F@", "-F "],
        ["/KEY/", "{print $2}", '$1=="PORT" {print}', '/=/ {print $1"="substr($2,2,3), length($NF);}', "{print $9}"],
    ),
)


@pytest.mark.skipif(sys.platform != "linux", reason="needs GNU's programs")
@settings(max_examples=500, derandomize=True, deadline=None)
@given(FILTERS)
def test_a_filter_prints_the_same_text(words):
    real = subprocess.run(words, input="\n".join([*SETTINGS, ""]), capture_output=True, text=True, check=False)
    assert (output_of(list(words), SETTINGS), "") == (real.stdout.splitlines(), real.stderr)


@pytest.mark.parametrize(
    "words",
    [
        ["sed", "-E", r"s/=[^\s]+//"],
        ["sed", "-E", r"s/=\d+//"],
        ["sed", "-E", "s/=.*?x//"],
        ["sed", "-n", "/PORT/,$p"],
        ["sed", "s/a/b/;h;G"],
        ["sed", r"s/a/\1/"],
        ["awk", "/PORT/ {getline; print}"],
        ["awk", "-F=", "{print $(1+1)}"],
        ["cut", "--complement", "-c1"],
        ["cut", "-c5-,1"],
        ["tail", "-f"],
    ],
)
def test_a_filter_that_is_not_followed_gives_no_lines(words):
    assert output_of(words) is None
