"""What the builtins prescribe works in each harness's default mode, in a linked worktree, with nobody to approve."""

import re

import pytest
from conformance.tools import TOOLS
from support import Project

HARNESSES = ["claude", "codex", "gemini", "opencode"]
SETUPS = ["project", "global"]
BUILTINS = "[memory, vault, handoff, handoff-hook, archive, workflow]"
HANDOFF = "agnostic-ai handoff write <<'HANDOFF'\n## Goal\nNEW_GOAL\nHANDOFF"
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
    "gate pass PASS_SUMMARY": "",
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
    if setup == "project":
        project.write("agnostic-ai.yaml", manifest)
    project.commit()
    project.run("vault", "init")
    project.spec("vault/wiki/page.md", "# Page\n\nA quokka is PAGE_BODY. See [[other]].\n")
    project.spec("vault/wiki/other.md", "# Other\n\nSee [[page]].\n")
    project.run("vault", "index")
    if setup == "project":  # Codex takes a linked worktree's hooks from the main checkout.
        project.sync()
    project.commit()
    linked = Project(project.root.parent / "linked")
    project.git("worktree", "add", "-q", str(linked.root))
    if setup == "project":
        linked.sync()
    else:
        home.spec("agnostic-ai.yaml", manifest)
        linked.sync("--global")
    linked.run("memory", "add", "PERSONAL_BODY one", "--name", "mine", "--description", "mine", "--personal")
    linked.run("memory", "add", "GLOBAL_BODY two", "--name", "everywhere", "--description", "all", "--global")
    linked.run("handoff", "write", stdin="## Goal\nOLD_GOAL\n")
    return linked


def run_in(harness, name, folder, calls):
    return harness(name, calls, cwd=folder, **DEFAULT_MODE.get(name, {}))


@pytest.mark.parametrize("name", HARNESSES)
@pytest.mark.parametrize("setup", SETUPS)
def test_reading_needs_no_approval(project, home, harness, name, setup):
    linked = set_up(project, home, name, setup)
    linked.run("memory", "add", "PERSONAL_FILE_BODY", "--name", "by-path", "--description", "path", "--personal")
    linked.run("memory", "add", "GLOBAL_FILE_BODY", "--name", "far", "--description", "far", "--global")
    calls = [shell(name, f"agnostic-ai {words}") for words in READS]
    marks = list(READS.values())
    if name == "gemini":
        calls.append(("activate_skill", {"name": "triage"}))
        marks += ["Never get round the gate", "memory show FILE"]
    else:
        files = [project / ".agnostic-ai/local/memory/by-path.md", home / ".agnostic-ai/memory/far.md"]
        calls += [TOOLS[name].read(str(file)) for file in files]
        marks += ["PERSONAL_FILE_BODY", "GLOBAL_FILE_BODY"]
    session = run_in(harness, name, linked.root, calls)
    assert "_BODY" not in session.first
    assert [mark for mark in marks if mark not in session.turns[-1]] == [], session.log[-3000:]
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


@pytest.mark.parametrize("name", ["claude", "opencode"])
def test_a_handoff_is_written(project, home, harness, name):
    linked = set_up(project, home, name, "project")
    run_in(harness, name, linked.root, [shell(name, HANDOFF)])
    assert "NEW_GOAL" in project.read(".agnostic-ai/local/BOARD.md")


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
