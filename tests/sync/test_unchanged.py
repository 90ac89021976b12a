"""The shortcut agrees with the full run, whatever has changed."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REPO, Folder, Project

from agnostic_ai.registry import shipped_names
from agnostic_ai.source.manifest import builtin_names

# The real entry point, which then says whether the pipeline was loaded.
PROGRAM = """
import atexit, json, sys
atexit.register(lambda: print(json.dumps(sorted(sys.modules)), file=sys.stderr))
from agnostic_ai.cli import run
run()
"""
CHECK = ("sync", "--check")

pytestmark = pytest.mark.usefixtures("scratch")


def command(project, *arguments, **variables):
    """The status and both streams, and the modules that were imported."""
    options = {"cwd": project.root, "env": os.environ | variables, "capture_output": True, "text": True}
    done = subprocess.run([sys.executable, "-P", "-c", PROGRAM, *arguments], **options)
    *said, modules = done.stderr.splitlines(keepends=True)
    return (done.returncode, done.stdout, "".join(said)), json.loads(modules)


def is_replayed(project, *arguments, **variables):
    return "argparse" not in command(project, *arguments, **variables)[1]


def furnish(project):
    project.manifest("claude, codex, cursor", "builtins: [handoff]\ngitignore: {enabled: true}")
    project.spec("rules/a.md", "FIRST\n")
    project.spec("rules/api/b.md", "SCOPED ONCE THE FOLDER EXISTS\n")
    project.spec("skills/s/SKILL.md", "---\ndescription: d\n---\nSKILL\n")
    project.spec("skills/s/run.sh", "true\n", 0o755)
    project.spec("mcps/m.yaml", "command: server\nenv: {API_TOKEN: abcdefgh12345678}\n")
    project.write("docs/one.md", "ONE\n")
    (project / ".agnostic-ai/rules/linked.md").symlink_to("../../docs/one.md")
    Folder(project.root.parent / "pack").write("rules/p.md", "PACK\n")
    project.run("packs", "add", "../pack")
    project.git("init", "-q")
    project.sync()
    project.commit()
    return project


def alter(path):
    """Other content, with the same size and times."""
    if path.is_file():
        status = path.stat()
        path.write_bytes(path.read_bytes().swapcase())
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def relink(path, target):
    path.unlink(missing_ok=True)
    path.symlink_to(target)


CHANGES = {
    "nothing": lambda p: None,
    "a rule": lambda p: alter(p / ".agnostic-ai/rules/a.md"),
    "a new spec": lambda p: p.spec("agents/new.md", "---\ndescription: d\n---\nNEW\n"),
    "a removed spec": lambda p: (p / ".agnostic-ai/rules/a.md").unlink(missing_ok=True),
    "a local spec": lambda p: p.spec("local/rules/mine.md", "MINE\n"),
    "an asset's mode": lambda p: (p / ".agnostic-ai/skills/s/run.sh").chmod(0o644),
    "the manifest": lambda p: p.manifest("claude, gemini"),
    "a local manifest": lambda p: p.write("agnostic-ai.local.yaml", "targets: [claude]\n"),
    "a pack's copy": lambda p: alter(p / ".agnostic-ai/packs/pack/rules/p.md"),
    "the packs": lambda p: (p / "agnostic.packs.lock").unlink(missing_ok=True),
    "an output": lambda p: alter(p / ".claude/skills/s/SKILL.md"),
    "a removed output": lambda p: (p / ".mcp.json").unlink(missing_ok=True),
    "an output's mode": lambda p: (p / ".claude/skills/s/run.sh").chmod(0o644),
    "the lock": lambda p: p.spec("sync.lock", "format 1\n"),
    "the ledger": lambda p: p.spec("local/state/ledger.json", "{}"),
    "a surveyed file": lambda p: p.write("AGENTS.override.md", "BY HAND\n"),
    "a linked file": lambda p: alter(p / "docs/one.md"),
    "a link": lambda p: relink(p / ".agnostic-ai/rules/linked.md", p.write("docs/two.md", "TWO\n")),
    "a scope's folder": lambda p: (p / "api").mkdir(exist_ok=True),
    "git's index": lambda p: p.git("add", "-f", "AGENTS.md", check=False),
}


def agrees(project, arguments):
    result, modules = command(project, *arguments)
    if "argparse" not in modules:
        before, full = project.tree(), project.run(*arguments, status=None)
        assert result == (full.status, full.out, full.err)
        assert project.tree() == before
    return result


@pytest.mark.parametrize("change", [name for name in CHANGES if name not in ("nothing", "the ledger")])
def test_each_change_is_noticed(project, change):
    furnish(project)
    before = command(project, *CHECK, "-v")[0]
    assert is_replayed(project, *CHECK, "-v")
    CHANGES[change](project)
    assert agrees(project, (*CHECK, "-v")) != before


@settings(max_examples=8)
@given(
    st.sampled_from([("sync",), ("sync", "--keep-edits", "-v"), CHECK, (*CHECK, "--json"), ("sync", "--diff")]),
    st.lists(st.tuples(st.sampled_from(list(CHANGES)), st.booleans()), min_size=2, max_size=4),
)
def test_it_agrees_with_the_full_run_through_any_history(scratch, arguments, steps):
    project = furnish(Project(Path(tempfile.mkdtemp(dir=scratch)) / "app"))
    agrees(project, arguments)
    for change, then_sync in steps:
        CHANGES[change](project)
        if then_sync:
            project.sync("--force", status=None)
        agrees(project, arguments)
        agrees(project, arguments)


def test_a_replay_imports_almost_nothing_and_survives_a_touch(project):
    project.spec("rules/a.md", "FIRST\n")
    project.sync()
    first = command(project, "sync")[0]
    os.utime(project / ".agnostic-ai/rules/a.md", (1, 1))
    os.utime(project / "AGENTS.md", (1, 1))
    second, modules = command(project, "sync")
    assert second == first
    assert not {"argparse", "yaml", "agnostic_ai.base.workspace"} & {*modules}
    assert not is_replayed(project, "sync", "-v")
    assert not is_replayed(project, "sync", AGNOSTIC_AI_NO_SHORTCUT="1")


def test_no_builtin_or_target_stands_in_the_way_of_a_replay(project):
    project.manifest(", ".join(shipped_names()), f"builtins: [{', '.join(builtin_names())}]")
    project.commit()
    project.sync()
    first = command(project, "sync")[0]
    assert is_replayed(project, "sync")
    assert agrees(project, ("sync",)) == first
    project.commit()
    project.check("--against", "HEAD")


def test_the_shortcut_returns_after_an_edit_that_changes_no_output(project):
    project.sync()
    project.manifest(more="# a comment")
    assert [is_replayed(project, "sync") for _ in range(4)][-1]


def test_nothing_is_kept_where_sync_never_ran(project, scratch):
    clone = furnish(project).clone()
    before = clone.tree()
    assert command(clone, *CHECK)[0][0] == 0
    assert clone.tree() == before and not list(scratch.iterdir())


def test_a_record_is_not_trusted_after_a_copy_or_when_damaged_or_open_to_others(project, scratch):
    project.sync()
    command(project, *CHECK)
    [folder] = scratch.iterdir()
    [record] = folder.iterdir()
    record.write_bytes(record.read_bytes()[:-1])
    assert not is_replayed(project, *CHECK)
    folder.chmod(0o755)
    assert not is_replayed(project, *CHECK)
    folder.chmod(0o700)
    assert is_replayed(project, *CHECK)
    shutil.copytree(project.root.rename(project.root.with_name("old")), project.root)
    assert not is_replayed(project, *CHECK)


def test_a_variable_that_the_run_read_counts(project, home):
    home.spec("agnostic-ai.yaml", "targets: [codex]\n")
    home.spec("rules/a.md", "FIRST\n")
    project.sync("--global")
    command(project, *CHECK, "--global")
    assert is_replayed(project, *CHECK, "--global", UNRELATED="1")
    assert command(project, *CHECK, "--global", CODEX_HOME=str(home / "moved"))[0][0] == 1


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("builtins/handoff/skills/handoff/SKILL.md", "e", "E"), ("agnostic_ai/cli/_sync_output.py", "In sync", "Fine")],
)
def test_the_programs_own_files_count(project, tmp_path, file, old, new):
    program = Folder(tmp_path / "program")
    for name in ("agnostic_ai", "builtins", "schemas"):
        shutil.copytree(REPO / name, program / name)
    shutil.copytree(REPO / "targets", program / "agnostic_ai/targets")
    project.manifest(more="builtins: [handoff]")
    project.sync()
    before = command(project, *CHECK, PYTHONPATH=str(program.root))[0]
    assert is_replayed(project, *CHECK, PYTHONPATH=str(program.root))
    head, _, tail = program.read(file).rpartition(old)
    program.write(file, (head + new + tail).encode())
    assert command(project, *CHECK, PYTHONPATH=str(program.root))[0] != before
