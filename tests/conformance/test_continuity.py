"""What one real harness leaves, another finds."""

import json

import pytest
from support import BIN

EIGHT = ["claude", "codex", "copilot", "gemini", "opencode", "factory", "qwen", "pi"]
# By its full path, since Codex starts a login shell, which resets PATH.
WRITE = f"printf '## Goal\\nGOAL_MARK\\n## Next steps\\n- NEXT_MARK\\n' | '{BIN}/agnostic-ai' handoff write"
SHELL = {
    "claude": {"calls": [("Bash", {"command": WRITE})], "flags": ["--allowedTools", "Bash"]},
    "codex": {"calls": [("exec_command", {"cmd": WRITE})], "flags": ["--sandbox", "workspace-write"]},
}
CONTINUE = {
    "claude": ["--continue"],
    "copilot": ["--continue"],
    "gemini": ["--resume", "latest"],
    "opencode": ["--continue"],
    "qwen": ["--continue"],
    "pi": ["--continue"],
}


@pytest.fixture(autouse=True)
def synced(project):
    project.manifest(", ".join(EIGHT), "builtins: [handoff, handoff-hook, archive]")
    project.spec("AGNOSTIC_AI.md", "RULES_MARK\n")
    project.sync()
    project.commit()


def conversations(project):
    rows = project.run("archive", "list", "--json").json["conversations"]
    shown = (project.run("archive", "show", row["session"], "--json").json for row in rows)
    return [(each["target"], [(m["role"], m["text"].strip('"')) for m in each["messages"]]) for each in shown]


@pytest.mark.parametrize(("writer", "reader"), [("claude", "codex"), ("codex", "claude")])
def test_one_picks_up_where_the_other_left_off(project, harness, writer, reader):
    harness(writer, prompt="Why do marmalade invoices round down?", **SHELL[writer])
    assert [handoff["tool"] for handoff in project.run("handoff", "list", "--json").json["handoffs"]] == [writer]
    first = harness(reader, prompt="Carry on with the marmalade").first
    assert (first.count("GOAL_MARK"), first.count("NEXT_MARK")) == (1, 1)
    assert "Ended with no handoff" not in first

    sessions = {row["session"] for row in project.run("archive", "list", "--json").json["conversations"]}
    hits = project.run("memory", "search", "marmalade", "--in", "archive", "--json").json["hits"]
    assert len(sessions) == 2
    assert {hit["session"] for hit in hits if hit["turn"] == 1} == sessions


@pytest.mark.parametrize("name", EIGHT)
def test_the_brief_arrives_and_only_what_was_said_is_archived(project, home, harness, name):
    project.run("handoff", "write", stdin="## Goal\nGOAL_MARK\n")
    assert harness(name, prompt="First question").first.count("GOAL_MARK") == 1
    said = [("user", "First question"), ("assistant", "MOCK_REPLY")]
    if name in CONTINUE:
        trusted_already = ["--untrusted"] * (name == "copilot")  # it refuses its trust flag beside --continue
        home.write(".copilot/config.json", json.dumps({"trustedFolders": [str(project.root)]}))
        harness(name, prompt="Second question", flags=CONTINUE[name], probe_flags=trusted_already)
        said += [("user", "Second question"), ("assistant", "MOCK_REPLY")]
    assert conversations(project) == [(name, said)]
    assert project.run("archive", "import", "--target", name, "--json").json["conversations"][0]["added"] == 0
    if name != "qwen":  # it fires no event at the end of a headless run
        assert said[-2][1] in project.read(".agnostic-ai/local/HANDOFF.auto.md")
    assert not project.has(".agnostic-ai/local/state/hook-failures.jsonl")


def test_codex_gets_the_snapshot_back_after_a_compaction(project, harness):
    project.write("half-done.py", "")
    calls, flags = [("exec_command", {"cmd": "true"})], ["--input-tokens", "900000"]
    session = harness("codex", calls=calls, probe_flags=flags)
    assert "Automatic handoff" not in session.first
    assert "Automatic handoff" in session.turns[-1] and "half-done.py" in session.turns[-1]


@pytest.mark.parametrize("name", ["copilot", "gemini"])
def test_the_snapshot_comes_with_the_prompt_after_a_compaction(project, home, harness, name):
    project.write("half-done.py", "")
    home.write(".copilot/config.json", json.dumps({"trustedFolders": [str(project.root)]}))
    again = {"flags": CONTINUE[name], "probe_flags": ["--untrusted"] * (name == "copilot")}
    read = {"gemini": ("read_file", {"file_path": "AGENTS.md"}), "copilot": ("bash", {"command": "true"})}[name]
    prompts = ["First question" + " and more" * 3000, "Second question", "Third question", "Fourth question"]
    harness(name, prompt=prompts[0])
    assert "Automatic handoff" not in harness(name, prompt=prompts[1], **again).first
    full = [*again["probe_flags"], "--input-tokens", "900000"]
    harness(name, prompt=prompts[2], calls=[read] * 2, flags=again["flags"], probe_flags=full)
    last = harness(name, prompt=prompts[3], **again).first
    assert last.count("Automatic handoff") == 1 and "half-done.py" in last
    said = [turn for prompt in prompts for turn in (("user", prompt), ("assistant", "MOCK_REPLY"))]
    assert conversations(project) == [(name, said)]


def test_the_heartbeat_does_not_displace_another_prompt_hooks_text_in_copilot(project, harness):
    for name in ("a", "z"):  # before ours, and after
        project.spec(
            f"hooks/{name}.yaml", """on: prompt-submit\ncommand: |\n  echo '{"additionalContext":"HINT_MARK"}'\n"""
        )
        project.sync()
        assert "HINT_MARK" in harness("copilot").first
        (project / f".agnostic-ai/hooks/{name}.yaml").unlink()
