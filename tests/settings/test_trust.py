"""What a checkout may do by itself, and `agnostic-ai trust`."""

import json

import pytest
from support import Project
from systems import needs_any_name, needs_sh

GATE = "workflow: {gate: {check: echo >../ran}}\n"
EDIT = {"session_id": "s", "tool_name": "Write", "tool_input": {"file_path": "a.py"}}
LOCAL = "agnostic-ai.local.yaml"


def in_home(project, home, settings):
    home.spec("agnostic-ai.yaml", f"targets: [claude]\n{settings}")
    project.sync("--global")


def cloned(project):
    project.git("init", "-q")
    project.git("add", "-Af")
    project.git("commit", "-qm", "work")
    return project.clone()


def link(project, name, destination):
    (project / name).parent.mkdir(parents=True, exist_ok=True)
    (project / name).symlink_to(destination)


def runs_gate(project, *flags):
    project.run("hook", "workflow", "--target", "claude", *flags, stdin=EDIT)
    return (project.root.parent / "ran").exists()


def is_denied(project, command, *flags):
    payload = {"tool_name": "Bash", "tool_input": {"command": command}}
    return "deny" in project.run("hook", "guard", "--target", "claude", *flags, stdin=payload).out


@pytest.mark.parametrize("file", [LOCAL, "agnostic-ai.local.yml", "agnostic-ai.yaml"])
def test_a_committed_command_runs_only_once_approved(project, home, file):
    in_home(project, home, "builtins: [workflow]")
    project.write(file, "targets: [claude]\n" + GATE)
    clone = cloned(project)
    assert "agnostic-ai trust" in clone.run("hook", "workflow", "--target", "claude", "--global", stdin=EDIT).out
    assert not runs_gate(clone, "--global")
    assert "echo >../ran" in clone.run("trust", status=1).out
    assert not runs_gate(clone, "--global")
    clone.run("trust", "--yes")
    assert "no effect" not in clone.sync().err
    assert runs_gate(clone, "--global")


def test_an_approval_ends_with_its_value_and_holds_for_one_project(project):
    project.manifest(more=GATE)
    clone = cloned(project)
    digest = clone.run("trust", "--json", status=1).json["digest"]
    clone.run("trust", "--digest", digest)
    project.run("trust", "--list", status=1)
    clone.git("worktree", "add", "-q", "../second")
    Project(clone.root.parent / "second").run("trust", "--list")
    clone.manifest(more=GATE.replace("echo", "echo again"))
    clone.run("trust", "--digest", digest, status=2)
    assert not runs_gate(clone)
    clone.manifest(more=GATE)
    assert "1 approval" in clone.run("trust", "--revoke").out
    assert not runs_gate(clone)


def test_an_untracked_local_manifest_needs_no_approval(project, home):
    in_home(project, home, "builtins: [workflow]")
    project.commit()
    project.write(LOCAL, GATE)
    project.run("trust", "--list")
    assert runs_gate(project, "--global")


@pytest.mark.parametrize("is_in_repository", [False, True])
def test_the_local_manifest_of_an_unpacked_archive_runs_nothing(project, home, tmp_path, is_in_repository):
    in_home(project, home, "builtins: [workflow]")
    if is_in_repository:
        Project(tmp_path).git("init", "-q")
    project.write(LOCAL, GATE)
    project.run("gate", "pass", status=None)
    assert not runs_gate(project)
    project.sync()
    assert not runs_gate(project, "--global")
    assert runs_gate(project)


def test_a_false_worktree_gets_no_approvals_or_memory(project, tmp_path):
    project.manifest(more=GATE)
    project.commit()
    project.run("trust", "--yes")
    project.run("memory", "add", "PERSONALWORD", "--personal")
    stranger = Project(tmp_path / "archive")
    stranger.manifest(more=GATE)
    stranger.write(".git/HEAD", "ref: refs/heads/main\n")
    stranger.write(".git/commondir", str(project / ".git"))
    assert not runs_gate(stranger)
    assert "PERSONALWORD" not in stranger.run("hook", "memory", "--target", "codex").out


@needs_sh
def test_a_submodules_worktree_shares_its_personal_memory(project, tmp_path):
    project.commit()
    outer = Project(tmp_path / "outer")
    outer.commit()
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", str(project.root), "inner")
    inner = Project(outer / "inner")
    inner.run("memory", "add", "PERSONALWORD", "--personal")
    inner.git("worktree", "add", "-q", "--detach", str(tmp_path / "second"))
    assert "PERSONALWORD" in Project(tmp_path / "second").run("memory", "list").out


def test_a_separate_git_folder_is_gits_own(project):
    project.git("init", "-q", "--separate-git-dir", "store")
    project.spec("AGNOSTIC_AI.md", "Text.\n")
    project.manifest("codex", "outputs: {codex: {file: store/description}}")
    project.sync(status=2)
    project.manifest("codex")
    link(project, ".agnostic-ai/rules/a.md", "../../store/config")
    assert "git's own" in project.sync(status=2).err


def test_the_homes_guard_stands_down_only_for_a_hook_that_sync_installed(project, home):
    in_home(project, home, "builtins: [guards]\nguards: {block: {commands: [make deploy]}}")
    project.manifest("claude", "builtins: [guards]")
    project.sync()
    project.commit()
    clone = project.clone()
    assert is_denied(clone, "cat .env", "--global")
    clone.sync()
    assert not is_denied(clone, "cat .env", "--global")
    assert is_denied(clone, "make deploy")
    assert is_denied(clone, "agnostic-ai trust --yes")
    clone.write(".claude/settings.json", json.dumps(clone.data(".claude/settings.json") | {"disableAllHooks": True}))
    assert is_denied(clone, "cat .env", "--global")


def test_the_homes_guard_stands_down_only_in_a_session_that_started_at_the_root(project, home, monkeypatch):
    in_home(project, home, "builtins: [guards]")
    project.manifest("claude", "builtins: [guards]")
    project.write("src/app.py", "")
    project.sync()
    for start, is_left_to_project in ((project.root, True), (project / "src", False), (project.root.parent, False)):
        monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(start))
        assert is_denied(project, "cat .env", "--global") != is_left_to_project


def test_the_homes_guard_judges_like_the_projects_where_that_may_not_be_trusted_yet(project, home):
    def refusals(*flags):
        calls = ({"tool_name": "Bash", "tool_input": {"command": line}} for line in lines)
        return ["deny" in project.run("hook", "guard", "--target", "codex", *flags, stdin=call).out for call in calls]

    lines = ["cat .env", "make deploy", "npm publish", "dropdb shop"]
    in_home(project, home, "builtins: [guards]\nguards: {block: {commands: [make deploy]}}")
    project.manifest(
        "codex", "builtins: [guards]\nguards: {block: {commands: [npm publish]}, allow: {rules: [database]}}"
    )
    project.commit()
    project.sync()
    assert refusals("--global") == [True, True, False, True]
    project.run("trust", "--yes")
    assert refusals("--global") == refusals() == [True, True, True, False]


def test_a_checkouts_exemptions_do_not_reach_the_homes_guards(project, home):
    in_home(project, home, "builtins: [guards, workflow]\nworkflow: {gate: {until: triage}}")
    project.manifest(
        "claude", "builtins: [guards]\nguards: {allow: {rules: [secret]}}\nworkflow: {gate: {until: 'off'}}"
    )
    project.spec("local/state/gate.json", '{"format": 1, "is_free": true}')
    clone = cloned(project)
    clone.sync()
    assert is_denied(clone, "cat .env", "--global")
    assert "deny" in clone.run("hook", "workflow", "--target", "claude", "--global", stdin=EDIT).out
    clone.run("trust", "--yes")
    assert not is_denied(clone, "cat .env", "--global")


def test_a_cache_that_came_with_the_checkout_is_not_believed(project):
    project.write(LOCAL, GATE)
    project.git("init", "-q")
    project.sync()
    cache = project.data(".agnostic-ai/local/state/hook-settings.json")
    project.spec("local/state/hook-settings.json", json.dumps(cache | {"stamp": {}}))
    project.write("agnostic-ai.yaml", "targets: [")
    assert not runs_gate(cloned(project))


def test_clean_deletes_nothing_through_a_linked_local_folder(project):
    project.write("src/state/store.js", "tracked\n")
    link(project, ".agnostic-ai/local", "../src")
    clone = cloned(project)
    clone.write("src/state/new.js", "uncommitted\n")
    before = clone.tree()
    for command in (["clean"], ["clean", "--force"], ["sync"], ["memory", "add", "A fact", "--personal"]):
        clone.run(*command, status=None)
    assert clone.tree() == before


def test_sources_inside_the_repository_need_no_approval(tmp_path):
    repository, app = Project(tmp_path / "repo"), Project(tmp_path / "repo/app")
    repository.write(".gitignore", "secret.md\n")
    repository.write("shared/a.md", "RULE\n")
    repository.write("shared/secret.md", "CANARY\n")
    app.manifest(more="sources: {rules: ../shared}")
    repository.commit()
    assert "shared/secret.md" in app.sync().err
    assert app.holding("RULE")
    assert not app.holding("CANARY")
    app.run("trust", "--yes")
    app.sync()
    assert app.holding("CANARY")


def test_an_approved_folder_also_counts_for_a_commit(project, home):
    home.write("team/a.md", "RULE\n")
    project.manifest(more="sources: {rules: ~/team}")
    project.commit()
    assert "agnostic-ai trust" in project.sync(status=2).err
    project.run("trust", "--yes")
    project.sync()
    project.commit()
    project.check("--against", "HEAD")


def test_the_users_own_sources_and_links_need_no_approval(project, home):
    home.write("mine/a.md", "MINE\n")
    project.write(".gitignore", "notes.md\n")
    project.commit()
    project.write(LOCAL, "sources: {agents: ~/mine}\n")
    project.write("notes.md", "NOTES\n")
    link(project, ".agnostic-ai/local/rules/b.md", "../../../notes.md")
    project.sync()
    assert project.has(".claude/agents/a.md")
    assert "NOTES" in project.read(".claude/rules/b.md")


def test_an_ignored_place_for_an_output_needs_approval(project):
    project.write(".gitignore", "build/\n")
    project.spec("AGNOSTIC_AI.md", "Text.\n")
    project.manifest("codex", "outputs: {codex: {file: build/notes.md}}")
    project.commit()
    assert "agnostic-ai trust" in project.sync(status=2).err
    assert "build/notes.md" in project.run("trust", "--yes").out
    project.sync()
    assert "Text." in project.read("build/notes.md")


@needs_any_name
def test_the_list_cannot_redraw_the_terminal(project):
    project.manifest(more='sources: {rules: "../a\\e[2K"}')
    (project.root.parent / "a\x1b[2K").mkdir()
    assert "\x1b" not in project.run("trust", status=1).out


@needs_sh
def test_the_repositorys_filter_runs_for_a_commit_only_once_approved(project, tmp_path):
    project.write(".gitattributes", "*.yaml filter=x\n")
    project.sync()
    project.commit()
    project.git("config", "filter.x.smudge", f"touch {tmp_path}/ran; cat")
    project.check("--against", "HEAD")
    assert not (tmp_path / "ran").exists()
    project.run("trust", "--yes")
    project.check("--against", "HEAD")
    assert (tmp_path / "ran").exists()
