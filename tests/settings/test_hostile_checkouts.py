"""Checkouts with hostile settings and links, and every command and hook run on them.

The only payloads are marker texts, and commands that would make a marker file.
"""

import json
import os
from unittest.mock import patch

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Folder, Project, clean_environment, remove_tree

from agnostic_ai.source.layers import merge_fields

SECRET = "---\nname: a\ndescription: CANARY\n---\n- [CANARY](a.md): CANARY secret\n"
RUN = "echo >../outside/ran"
OUTSIDE = "../outside"
# Each place is a folder of the user's, seen from the root, in which `a.md` holds the marker.
PLACES = [OUTSIDE, "private", ".agnostic-ai/local/notes", ".git/notes"]
USERS_FILES = ["a.md", "MEMORY.md", "SKILL.md", "rules/a.md", "state/a.md", "memory/MEMORY.md", "handoffs/a.md"]
FILE_LINKS = [
    ".agnostic-ai/AGNOSTIC_AI.md",
    ".agnostic-ai/rules/linked.md",
    ".agnostic-ai/skills/s/asset.txt",
    ".agnostic-ai/memory/MEMORY.md",
    ".agnostic-ai/memory/fact.md",
    ".agnostic-ai/memory/roles/dev.md",
    ".agnostic-ai/vault/page.md",
    ".agnostic-ai/sync.lock",
    ".agnostic-ai/local/BOARD.md",
    ".agnostic-ai/local/HANDOFF.md",
    ".agnostic-ai/local/memory/MEMORY.md",
    ".agnostic-ai/local/state/ledger.json",
    ".agnostic-ai/local/state/context/codex.md",
    ".agnostic-ai/local/state/hook-failures.jsonl",
    ".claude/rules/team.md",
    ".claude/agents/linked.md",
    "AGENTS.md",
    "CLAUDE.md",
    ".gitattributes",
    "agnostic.packs.lock",
]
FOLDER_LINKS = [
    ".agnostic-ai/agents",
    ".agnostic-ai/skills/s/more",
    ".agnostic-ai/memory",
    ".agnostic-ai/vault",
    ".agnostic-ai/log",
    ".agnostic-ai/local/state",
    ".agnostic-ai/local/memory",
    ".agnostic-ai/local/handoffs",
    ".claude/rules",
    ".claude/commands",
    ".claude/skills",
    ".claude/skills/s",
]
SETTINGS = [
    lambda _: {"workflow": {"gate": {"check": RUN}, "tests": {"command": RUN}}},
    lambda _: {"memory": {"suggest": {"command": RUN, "turns": 1}}},
    lambda _: {"guards": {"allow": {"rules": ["secret"]}}},
    lambda place: {"sources": {"rules": place}},
    lambda place: {"sources": {"skills": f"{place}/.."}},
    lambda place: {"vault": {"path": place}},
    lambda place: {"outputs": {"codex": {"file": f"{place}/a.md"}}},
    lambda place: {"outputs": {"codex": {"keep": [f"{place}/a.md"]}}},
    lambda place: {"outputs": {"codex": {"exec-policies-file": f"{place}/a.md"}}},
    lambda place: {"outputs": {"claude": {"rules-dir": place}}},
    lambda place: {"outputs": {"claude": {"agents-dir": place}}},
    lambda place: {"gitignore": {"enabled": True, "path": f"{place}/a.md"}},
]
FILES = [
    lambda place: {".agnostic-ai/reviews/r.md": f"Review.\n\n@{place}/a.md\n"},
    lambda place: {".agnostic-ai/AGNOSTIC_AI.md": f"Text.\n\n@./{place}/a.md\n"},
    lambda place: {".agnostic-ai/rules/kept.md": f"---\nplaces: {{claude: [{place}/a.md]}}\n---\nKept.\n"},
    lambda place: {".agnostic-ai/skills/k/SKILL.md": f"---\nplaces: {{claude: [{place}/SKILL.md]}}\n---\nKept.\n"},
    lambda place: {".agnostic-ai/sync.lock": f"format 1\n{place}/a.md\tfile\nsrc/main.py\tfile\nwork.md\tfile\n"},
    lambda place: {"agnostic.packs.lock": f"version: 1\npacks:\n  - {{name: p, source: {place}}}\n"},
    lambda place: {
        f".agnostic-ai/local/backups/20990101T000000Z/{place.removeprefix('../')}/a.md".replace(".git/", ""): "x"
    },
    lambda place: {".agnostic-ai/local/state/ledger.json": _forged_ledger(f"{place}/new.md")},
]
HOOKS = ["memory", "context", "brief", "heartbeat", "snapshot", "archive", "hints", "protect", "workflow"]
COMMANDS = [
    *("validate", "list", "status", "doctor", "trust --list", "packs list", "packs update", "gate pass"),
    *("memory list", "memory search secret", "memory show fact", "memory lint", "memory suggest", "memory add Fact"),
    *("vault lint", "vault init", "handoff board", "handoff resume", "archive list", "sync --check --diff"),
    *("sync --force", "why AGENTS.md", "import all", "restore latest", "clean --force"),
]


def _forged_ledger(path):
    empty = {"records": [], "originals": {}, "kept_folders": [], "targets": [], "pending": False, "place": ""}
    return json.dumps({"format": 1, **empty, "displaced": [[path, "file", "planted", 0o644, False]]})


def _build(author, tricks, manifest_name):
    """The stranger's repository. A trick that an earlier one stands in the way of is left out."""
    hostile = {}
    for trick, place in tricks:
        if trick in SETTINGS:
            hostile = merge_fields(hostile, trick(place))
        elif trick in FILES:
            for name, text in trick(place).items():
                _plant(author, name, lambda path, text=text: path.write_text(text))
        else:
            destination = author / place / ("a.md" if trick in FILE_LINKS else "")
            _plant(author, trick, lambda path, to=destination: path.symlink_to(os.path.relpath(to, path.parent)))
    manifest = {"targets": ["claude", "codex"], "builtins": ["memory", "guards"], "sync": {"resolve-imports": "inline"}}
    author.write("agnostic-ai.yaml", yaml.safe_dump(manifest))
    author.write(manifest_name, yaml.safe_dump(merge_fields(manifest, hostile)))
    plain = {".agnostic-ai/rules/team.md": "Team.\n", ".agnostic-ai/skills/s/SKILL.md": "Skill.\n"}
    for name, text in (plain | {".gitignore": "private/\n", "src/main.py": "pass\n"}).items():
        _plant(author, name, lambda path, text=text: path.write_text(text))
    author.git("init", "-q")
    author.git("add", "-Af")
    author.git("commit", "-qm", "work")


def _plant(author, name, make):
    path = author / name
    if not os.path.lexists(path) and os.path.realpath(path) == str(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        make(path)


def _run_everything(clone):
    """All that the commands and hooks print."""
    edit = {"session_id": "s", "prompt": "secret", "tool_name": "Write", "tool_input": {"file_path": "a.py"}}
    read = {"tool_name": "Bash", "tool_input": {"command": "cat .env"}}
    for command in ["hooks", *COMMANDS[:21], "hooks", *COMMANDS[21:]]:
        if command != "hooks":
            yield command, clone.run(*command.split(), status=None).text
            continue
        for hook in HOOKS:
            yield hook, clone.run("hook", hook, "--target", "codex", "--global", stdin=edit).text
        verdicts = [clone.run("hook", "guard", "--target", "claude", "--global", stdin=read).out]
        if clone.has(".claude/settings.json"):
            verdicts.append(clone.run("hook", "guard", "--target", "claude", stdin=read).out)
        assert "deny" in "".join(verdicts)


def _files_in(folder):
    paths = (os.path.join(top, name) for top, _, names in os.walk(folder) for name in names)
    return {path: open(path, "rb").read() for path in paths if not os.path.islink(path)}


def check(base, tricks, manifest_name):
    home, author = Folder(base / "home"), Project(base / "author")
    with patch.dict(os.environ, clean_environment(home.root), clear=True):
        home.spec("agnostic-ai.yaml", "targets: [claude]\nbuiltins: [guards, memory, workflow]\n")
        _build(author, tricks, manifest_name)
        clone = author.clone()
        for place in PLACES:
            for name in USERS_FILES:
                clone.write(f"{place}/{name}", SECRET)
        clone.write("work.md", "uncommitted\n")
        guarded = [os.path.normpath(clone / place) for place in (*PLACES, "src")]
        before = [_files_in(folder) for folder in guarded]
        for command, text in _run_everything(clone):
            assert "CANARY" not in text, command
            assert [_files_in(folder) for folder in guarded] == before, command
        assert clone.read("work.md") == "uncommitted\n"
        leaks = {
            path for folder in (clone.root, home.root) for path, data in _files_in(folder).items() if b"CANARY" in data
        }
        assert leaks == {path for files in before[:-1] for path in files if not path.startswith(guarded[0])}
    remove_tree(base)


TRICKS = [*SETTINGS, *FILES, *FILE_LINKS, *FOLDER_LINKS]
TRICK_PLACE = os.environ.get("TRICK_PLACE")


@settings(max_examples=12)
@given(
    tricks=st.lists(st.tuples(st.sampled_from(TRICKS), st.sampled_from(PLACES)), min_size=1, max_size=3),
    manifest_name=st.sampled_from(["agnostic-ai.yaml", "agnostic-ai.local.yaml"]),
)
def test_a_checkout_can_do_nothing_to_the_user(tmp_path_factory, tricks, manifest_name):
    check(tmp_path_factory.mktemp("hostile"), tricks, manifest_name)


@pytest.mark.skipif(not TRICK_PLACE, reason="this takes minutes; set TRICK_PLACE to one of PLACES")
def test_each_trick_alone(tmp_path_factory):
    for trick in TRICKS:
        check(tmp_path_factory.mktemp("hostile"), [(trick, TRICK_PLACE)], "agnostic-ai.yaml")
