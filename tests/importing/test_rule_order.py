"""OpenCode takes the last rule that matches. Adoption and sync loosen none of the user's, and lose none in silence."""

import json
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from importing.test_kept_entries import adopt
from support import Project

DECISIONS = ["allow", "ask", "deny"]
OWN, LATER = "opencode.json", ".opencode/opencode.json"
# Each of Claude's rules maps to the calls that it is about.
CALLS = {
    "Bash(git push:*)": [("bash", "git push x")],
    "Bash(git:*)": [("bash", "git push x"), ("bash", "git log")],
    "Bash": [("bash", "git push x"), ("bash", "git log"), ("bash", "ls")],
    "Edit(./src/**)": [("edit", "src/a")],
    "Edit": [("edit", "src/a"), ("edit", "b")],
    "WebFetch": [("webfetch", "x")],
}
DECISION = st.sampled_from(DECISIONS)


def lone_or_by(*patterns):
    return DECISION | st.dictionaries(st.sampled_from(patterns), DECISION, min_size=1)


TOOLS = {
    "*": DECISION,
    "webfetch": DECISION,
    "bash": lone_or_by("*", "git *", "git push *"),
    "edit": lone_or_by("*", "src/*"),
}
TOOL_RULES = st.one_of(st.tuples(st.just(tool), rules) for tool, rules in TOOLS.items())
FILES = st.dictionaries(
    st.sampled_from([OWN, LATER]), st.lists(TOOL_RULES, min_size=1, max_size=3).map(dict), min_size=1
)


def merged(earlier, later):
    if not isinstance(earlier, dict) or not isinstance(later, dict):
        return later
    return earlier | {key: merged(earlier.get(key), value) for key, value in later.items()}


def strictness(own, later, tool, argument):
    decision = "allow"
    for name, rules in merged(own, later).items():
        for pattern, found in (rules if isinstance(rules, dict) else {"*": rules}).items():
            if fnmatchcase(tool, name) and fnmatchcase(argument, pattern):
                decision = found
    return DECISIONS.index(decision)


@settings(max_examples=40)
@given(FILES, st.dictionaries(st.sampled_from(list(CALLS)), DECISION, max_size=2))
@example({OWN: {"bash": {"*": "ask"}}}, {})
@example({OWN: {"bash": "allow", "*": "deny"}}, {"WebFetch": "allow"})
@example({OWN: {"edit": {"src/*": "ask"}, "*": "allow"}}, {"Edit(./src/**)": "deny"})
@example({OWN: {"bash": {"*": "ask", "git *": "allow"}}}, {"Bash": "deny"})
@example({LATER: {"bash": "ask"}}, {"Bash": "deny"})
@example({LATER: {"webfetch": "allow"}}, {"WebFetch": "allow", "Edit": "ask"})
@example({OWN: {"edit": "ask"}, LATER: {"webfetch": "deny"}}, {"Edit(./src/**)": "deny"})
@example({OWN: {"bash": "allow"}, LATER: {"bash": {"git push *": "allow"}}}, {"Bash(git push:*)": "allow"})
def test_adoption_keeps_each_restriction_or_says_why_not(files, rules):
    with tempfile.TemporaryDirectory() as folder:
        repo = Project(Path(folder).resolve())
        claude = {decision: [rule for rule in rules if rules[rule] == decision] for decision in DECISIONS}
        native = {path: {"permission": permission} for path, permission in files.items()}
        imported = adopt(repo, native | {".claude/settings.json": {"permissions": claude}}, "claude, opencode")
        said = imported.err + repo.check().err
        after = [repo.data(path).get("permission", {}) if repo.has(path) else {} for path in (OWN, LATER)]
        assert rules or repo.git("diff", "--", OWN, LATER) == ""

    before = [files.get(path, {}) for path in (OWN, LATER)]
    for call in {call for calls in CALLS.values() for call in calls}:
        asked = [DECISIONS.index(decision) for rule, decision in rules.items() if call in CALLS[rule]]
        if not asked:
            assert strictness(*after, *call) >= strictness(*before, *call)
        elif strictness(*after, *call) < max(asked):
            assert "loosens" in said or "keeps" in said


@pytest.mark.parametrize(
    ("permission", "is_loosened"),
    [({"bash": {"ls *": "allow"}, "*": "ask"}, True), ({"*": "ask", "bash": {"ls *": "allow"}}, False)],
)
def test_sync_warns_if_the_users_last_rule_covers_its_restriction(project, permission, is_loosened):
    project.manifest("opencode")
    project.write(OWN, json.dumps({"permission": permission}))
    project.spec("settings/s.yaml", "permissions: {deny: ['shell(rm *)']}\n")
    assert ("your own `ask` for `*` comes later" in project.sync().err) == is_loosened
