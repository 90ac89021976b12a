"""What the builtins prescribe works in each harness's default mode, in a linked worktree, with nobody to approve."""

import json
import re
from datetime import UTC, datetime
from itertools import pairwise

import pytest
from bare_repositories import LINK_COMMAND, bare_worktree_with_hook
from conformance.tools import TOOLS
from support import Project

HARNESSES = ["claude", "codex", "gemini", "opencode"]
SETUPS = ["project", "global"]
BUILTINS = "[memory, vault, handoff, handoff-hook, archive, workflow]"
HANDOFF = "agnostic-ai handoff write <<'HANDOFF'\n## Goal\nNEW_GOAL\nHANDOFF"
# Gemini asks before any here-document, so the skill gives it this form.
HANDOFF_AS_ARGUMENT = "agnostic-ai handoff write --tool gemini --text '## Goal\nNEW_GOAL\n## Verify\n- `a > b` has $X'"
# Each command stands with a text that only its own output holds.
READS = {
    "memory show personal/mine": "PERSONAL_BODY",
    "memory show everywhere.md": "GLOBAL_BODY",
    "memory search quokka --in vault,facts": "PAGE_BODY",
    "memory lint": "The memory is in order",
    "memory review": "No proposals are waiting",
    "memory health": "Indexes (budget",
    "vault links page": "wiki/other.md",
    "handoff list": "(000001-",
    "handoff board": "- updated:",
    "handoff resume --full": "RESUMED_STEP",
    "memory list": "everywhere",
    "memory related page": "page wiki/other.md",
    "memory path": "local/memory",
    "memory show --role reviewer": "ROLE_BODY",
    "memory show page": "SECOND_PARAGRAPH",
    "memory search wombat --all-projects": "FAR_BODY",
    "vault path": ".agnostic-ai/vault",
    "vault index": "index.md",
    "archive list": "old-talk",
    "archive show old-talk": "ARCHIVED_BODY",
    "switch --print --full --session old-talk": "ASKED_BEFORE",
    "switch --list": "old-talk",
    "gate reset": "gate",
    "gate pass PASS_SUMMARY": "gate",
}
# The temp home lies under /tmp, which Codex would otherwise leave writable.
CODEX_FLAGS = ("--sandbox", "workspace-write", "-c", "sandbox_workspace_write.exclude_slash_tmp=true")
DEFAULT_MODE = {
    "codex": {"flags": CODEX_FLAGS},
    "gemini": {"probe_flags": ["--untrusted"], "env": {"GEMINI_CLI_TRUST_WORKSPACE": "true"}},
}


def shell(name, command):
    if name == "codex":  # A login shell would drop the probe's PATH.
        return "exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000}
    return TOOLS[name].shell(command)


def set_up(project, home, targets, setup, more=""):
    """Returns a linked worktree of a project that has a fact in each private store, a vault and a handoff."""
    manifest = f"targets: [{targets}]\nbuiltins: {BUILTINS}\nworkflow: {{gate: {{until: triage}}}}\n{more}"
    (project / "agnostic-ai.yaml").unlink(missing_ok=True)
    project.write("src/a.py", "")
    if setup != "global":
        project.write("agnostic-ai.yaml", manifest)
    project.commit()
    project.run("vault", "init")
    project.spec("vault/wiki/page.md", "# Page\n\nA quokka is PAGE_BODY. See [[other]].\n\nSECOND_PARAGRAPH\n")
    project.spec("vault/wiki/other.md", "# Other\n\nSee [[page]].\n")
    project.run("vault", "index")
    if setup != "global":  # Codex takes a linked worktree's hooks from the main checkout.
        project.sync()
    project.commit()
    linked = Project(project.root.parent / "linked")
    project.git("worktree", "add", "-q", str(linked.root))
    if setup != "global":
        linked.sync()
    if setup != "project":
        home.spec("agnostic-ai.yaml", manifest)
        linked.sync("--global")
    linked.run("memory", "add", "PERSONAL_BODY one", "--name", "mine", "--description", "mine", "--personal")
    linked.run("memory", "add", "GLOBAL_BODY two", "--name", "everywhere", "--description", "all", "--global")
    linked.run("handoff", "write", stdin="## Goal\nOLD_GOAL\n## Gotchas\nRESUMED_STEP\n")
    return linked


def add_history(linked, home):
    """Adds a past conversation, a global role note and another project."""
    record = {"sessionId": "old-talk", "cwd": str(linked.root), "timestamp": datetime.now(UTC).isoformat()}
    turns = {"user": "ASKED_BEFORE", "assistant": [{"type": "text", "text": "ARCHIVED_BODY"}]}
    lines = [record | {"type": role, "uuid": role, "message": {"role": role, "content": turns[role]}} for role in turns]
    folder = re.sub("[^A-Za-z0-9]", "-", str(linked.root))
    file = home.write(f".claude/projects/{folder}/old-talk.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines))
    linked.run("archive", "import", "--target", "claude", file)
    linked.run("memory", "note", "reviewer", "ROLE_BODY", "--global")
    other = Project(linked.root.parent / "other")
    other.commit()
    other.run("memory", "add", "A wombat is FAR_BODY")


def run_in(harness, name, folder, calls):
    return harness(name, calls, cwd=folder, **DEFAULT_MODE.get(name, {}))


@pytest.mark.parametrize("name", HARNESSES)
@pytest.mark.parametrize("setup", SETUPS)
def test_reading_needs_no_approval(project, home, harness, name, setup):
    linked = set_up(project, home, name, setup)
    linked.run("memory", "add", "PERSONAL_FILE_BODY", "--name", "by-path", "--description", "path", "--personal")
    linked.run("memory", "add", "GLOBAL_FILE_BODY", "--name", "far", "--description", "far", "--global")
    add_history(linked, home)
    calls = [shell(name, f"agnostic-ai {words}") for words in READS]
    marks = list(READS.values())
    if name == "gemini":
        calls.append(("activate_skill", {"name": "triage"}))
        marks.append("Never get round the gate")
    else:
        files = [project / ".agnostic-ai/local/memory/by-path.md", home / ".agnostic-ai/memory/far.md"]
        files += [home / ".agnostic-ai/memory/roles/reviewer.md", *(project / ".agnostic-ai/local/handoffs").iterdir()]
        calls += [TOOLS[name].read(str(file)) for file in files]
        marks += ["PERSONAL_FILE_BODY", "GLOBAL_FILE_BODY", "# reviewer", "worktree: "]
    session = run_in(harness, name, linked.root, calls)
    assert "PERSONAL_BODY" not in session.first
    assert ("memory show FILE" in session.first) == (name == "gemini")
    assert len(session.turns) == len(calls) + 1, session.log[-3000:]
    # A text must grow more frequent with its own call, since an earlier call may have shown it too.
    steps = zip(marks, pairwise(session.turns), strict=True)
    assert [mark for mark, (before, after) in steps if after.count(mark) <= before.count(mark)] == []
    assert linked.run("gate", "status", "--json").json["summary"] == "PASS_SUMMARY"


@pytest.mark.parametrize("name", ["claude", "gemini"])
def test_saving_a_fact_still_needs_approval(project, home, harness, name):
    linked = set_up(project, home, name, "global")
    commands = ["agnostic-ai memory add Unasked --name unasked", "agnostic-ai memory list && touch chained"]
    commands.append("agnostic-ai memory review --accept all")
    project.spec("local/inbox/idea.md", "An idea\n")
    run_in(harness, name, linked.root, [shell(name, command) for command in commands])
    assert project.has(".agnostic-ai/local/inbox/idea.md")
    assert not linked.has(".agnostic-ai/memory/unasked.md")
    assert not linked.has("chained")


@pytest.mark.parametrize("name", HARNESSES)
@pytest.mark.parametrize("setup", SETUPS)
def test_a_handoff_is_written_and_closed(project, home, harness, name, setup):
    linked = set_up(project, home, name, setup)
    write = HANDOFF_AS_ARGUMENT if name == "gemini" else HANDOFF
    run_in(harness, name, linked.root, [shell(name, write), shell(name, "agnostic-ai handoff done")])
    handoffs = linked.run("handoff", "list", "--json").json["handoffs"]
    assert (handoffs[0]["sections"]["Goal"], handoffs[0]["status"]) == (["NEW_GOAL"], "done")


@pytest.mark.parametrize("name", HARNESSES)
@pytest.mark.parametrize("setup", SETUPS)
def test_a_vault_outside_the_project_is_read(project, home, harness, name, setup):
    linked = set_up(project, home, name, setup)
    linked.run("vault", "init", "--global", home / "my notes")
    page = home.write("my notes/wiki/far.md", "# Far\n\nOUTSIDE_BODY\n")
    linked.sync(*{"project": (), "global": ("--global",)}[setup])
    calls = [TOOLS[name].read(str(page))]
    if name == "gemini":
        calls = [shell(name, "agnostic-ai memory show far")]
    if name == "opencode":
        calls.append(("write", {"filePath": str(page), "content": "x"}))
    assert "OUTSIDE_BODY" in run_in(harness, name, linked.root, calls).turns[-1]
    assert "OUTSIDE_BODY" in page.read_text()


@pytest.mark.parametrize("name", HARNESSES)
@pytest.mark.parametrize("setup", ["global", "both"])
def test_a_builtins_rules_and_skills_arrive_once(project, home, harness, name, setup):
    first = run_in(harness, name, set_up(project, home, name, setup).root, []).first
    marks = ["Propose each fact", "Never load it whole"]
    if name == "codex":  # It lists a skill by its name and path alone, once for each folder that has it.
        assert first.count("- debug-methodically:") == {"global": 1, "both": 2}[setup]
    else:
        marks.append("Debug methodically, finding")
    assert {mark: first.count(mark) for mark in marks} == dict.fromkeys(marks, 1)


def test_opencode_asks_before_it_edits_a_folder_that_it_may_read(project, home, harness):
    linked = set_up(project, home, "opencode", "global")
    file = home / ".agnostic-ai/memory/unasked.md"
    session = run_in(harness, "opencode", linked.root, [("write", {"filePath": str(file), "content": "x"})])
    assert not file.exists()
    assert "permission requested: edit" in session.log


def test_gemini_keeps_the_users_policy_beside_a_projects_grant(project, home, harness):
    linked = set_up(project, home, "gemini", "project")
    rule = 'toolName = "run_shell_command"\ncommandPrefix = "agnostic-ai memory show"\ndecision = "deny"\npriority = 1'
    home.write(".gemini/policies/mine.toml", f"[[rule]]\n{rule}\n")
    calls = [shell("gemini", f"agnostic-ai memory {words}") for words in ("show mine", "health")]
    last = run_in(harness, "gemini", linked.root, calls).turns[-1]
    assert "Indexes (budget" in last and "PERSONAL_BODY" not in last


@pytest.mark.parametrize(("setup", "start"), [("project", "."), ("global", "."), ("global", "src")])
def test_what_codex_may_not_write_is_filed(project, home, harness, setup, start):
    linked = set_up(project, home, "codex", setup)
    commands = [
        "echo x > early.py",
        "agnostic-ai gate pass Triaged",
        "echo x > late.py",
        "agnostic-ai memory add 'Answer briefly' --name brief --global",
        "agnostic-ai memory update personal/mine Changed",
        HANDOFF,
        "touch ~/outside",
    ]
    session = run_in(harness, "codex", linked / start, [shell("codex", command) for command in commands])
    assert not home.has("outside")
    assert (linked.has(f"{start}/early.py"), linked.has(f"{start}/late.py")) == (False, True)
    assert "Answer briefly" in home.read(".agnostic-ai/memory/brief.md")
    assert "Changed" in project.read(".agnostic-ai/local/memory/mine.md")
    assert "NEW_GOAL" in project.read(".agnostic-ai/local/BOARD.md")
    assert "Filed the kept `agnostic-ai memory add`: Saved brief" in session.turns[-1]
    assert not list(linked.root.rglob("outbox"))


def test_with_no_grants_codex_passes_the_gate_and_loses_nothing(project, home, harness):
    linked = set_up(project, home, "codex", "global", "grants: false\n")
    commands = ["agnostic-ai gate pass Triaged", "echo x > late.py", HANDOFF]
    run_in(harness, "codex", linked.root, [shell("codex", command) for command in commands])
    assert linked.has("late.py")
    assert "NEW_GOAL" not in project.read(".agnostic-ai/local/BOARD.md")
    assert "NEW_GOAL" in project.run("handoff", "board").out


@pytest.mark.parametrize("name", ["codex", "gemini", "opencode"])
def test_claudes_own_memory_reaches_the_others_from_the_home(project, home, harness, name):
    linked = set_up(project, home, f"claude, {name}", "global")
    folder = re.search(r"/[^\s`\"]+/\.claude/projects/[^\s`\"/]+/memory", harness("claude", cwd=linked.root).first)[0]
    note = {"file_path": f"{folder}/note.md", "content": "---\nname: note\ndescription: d\n---\nCLAUDE_NOTE\n"}
    harness("claude", [("Write", note)], cwd=linked.root)
    assert run_in(harness, name, linked.root, []).first.count("CLAUDE_NOTE") == 1


@pytest.mark.parametrize("git_folder", [".git", ".bare", "app.git"])
def test_doctor_knows_when_codex_runs_the_hooks_of_a_bare_repository(project, harness, git_folder):
    linked = bare_worktree_with_hook(project, git_folder)
    if remedy := LINK_COMMAND.search(linked.run("doctor", status=None).out):
        assert "HOOK_RAN" not in harness("codex", cwd=linked.root).first
        linked.shell(remedy[1])
    assert "HOOK_RAN" in harness("codex", cwd=linked.root).first
