"""A run that is answered from its record agrees with the full run, whatever has changed."""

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
from systems import WINDOWS

from agnostic_ai.registry import shipped_names
from agnostic_ai.source.manifest import builtin_names
from agnostic_ai.sync.unchanged.record import VARIABLES

# The real entry point, which then says whether the pipeline was loaded.
PROGRAM = """
import atexit, json, sys
atexit.register(lambda: print(json.dumps(sorted(sys.modules)), file=sys.stderr))
from agnostic_ai.cli import run
run()
"""
CHECK = ("sync", "--check")
RUNS = [("sync",), CHECK, (*CHECK, "-q")]

pytestmark = [
    pytest.mark.usefixtures("scratch"),
    pytest.mark.skipif(WINDOWS, reason="Windows always takes the full run of sync"),
]


def command(project, *arguments, program=PROGRAM, **variables):
    """The status and both streams, and the modules that were imported."""
    options = {"cwd": project.root, "env": os.environ | variables, "capture_output": True, "text": True}
    done = subprocess.run([sys.executable, "-P", "-c", program, *arguments], **options)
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


@pytest.mark.parametrize("change", [name for name in CHANGES if name != "nothing"])
def test_each_change_is_noticed(project, change):
    furnish(project)
    command(project, *CHECK)
    assert is_replayed(project, *CHECK)
    CHANGES[change](project)
    assert not is_replayed(project, *CHECK)


def test_a_commit_of_an_outputs_name_in_another_case_is_noticed(project):
    project.spec("AGNOSTIC_AI.md", "Instructions.\n")
    project.sync()
    project.commit()
    command(project, *CHECK)
    assert is_replayed(project, *CHECK)
    project.write("claude.md", "Mine.\n")
    project.commit()
    assert not is_replayed(project, *CHECK)


@settings(max_examples=8)
@given(st.lists(st.tuples(st.sampled_from(list(CHANGES)), st.sampled_from(RUNS)), min_size=2, max_size=4))
def test_it_agrees_with_the_full_run_through_any_history(scratch, steps):
    project = furnish(Project(Path(tempfile.mkdtemp(dir=scratch)) / "app"))
    command(project, "sync")
    for change, arguments in steps:
        CHANGES[change](project)
        agrees(project, arguments)
        agrees(project, CHECK)
        agrees(project, ("sync",))


@pytest.mark.parametrize("more", ["", "gitignore: {enabled: true}", "builtins: [memory, guards]"])
def test_the_run_after_a_sync_that_wrote_is_fast_and_so_is_one_after_an_unrelated_commit(project, more):
    project.manifest("claude, codex, gemini", more)
    project.write("packages/münze/agnostic-ai.yaml", "targets: [claude]\n")
    project.commit()
    for text in ("FIRST", "SECOND"):
        project.spec("rules/a.md", f"---\nglobs: '*.py'\n---\n{text}\n")
        assert not is_replayed(project, "sync")
        assert_fast_and_right(project)
    project.commit()
    command(project, "sync")
    project.write("src/new.py", "pass\n")
    project.commit()
    assert_fast_and_right(project)


def assert_fast_and_right(project):
    for arguments in RUNS:
        assert is_replayed(project, *arguments)
        assert agrees(project, arguments)[0] == 0


def test_a_sync_that_changes_its_own_source_is_not_called_in_sync(project):
    project.spec("rules/api/b.md", "SCOPED ONCE THE FOLDER EXISTS\n")
    project.spec("rules/a.md", "---\nscope: api\n---\nMAKES THE FOLDER\n")
    command(project, "sync")
    assert project.has("api")
    assert command(project, *CHECK)[0][0] == project.check(status=None).status


def test_a_fast_run_imports_almost_nothing_and_survives_a_touch(project):
    project.spec("rules/a.md", "FIRST\n")
    command(project, "sync")
    os.utime(project / ".agnostic-ai/rules/a.md", (1, 1))
    os.utime(project / "AGENTS.md", (1, 1))
    assert not {"argparse", "yaml", "agnostic_ai.base.workspace"} & {*command(project, "sync")[1]}
    assert not is_replayed(project, "sync", "-v")
    assert not is_replayed(project, "sync", AGNOSTIC_AI_NO_SHORTCUT="1")


def test_no_builtin_or_target_stands_in_the_way(project):
    project.manifest(", ".join(shipped_names()), f"builtins: [{', '.join(builtin_names())}]")
    project.commit()
    command(project, "sync")
    assert_fast_and_right(project)


def test_a_check_in_a_clone_leaves_no_trace_there_and_does_not_stand_for_a_sync(project):
    clone = furnish(project).clone()
    clone.sync()
    shutil.rmtree(clone / ".agnostic-ai/local")
    before = clone.tree()
    assert command(clone, *CHECK)[0][0] == 0
    assert clone.tree() == before
    assert is_replayed(clone, *CHECK)
    assert not is_replayed(clone, "sync")
    assert clone.has(".agnostic-ai/local/state/ledger.json")


def test_untracking_a_personal_settings_file_is_noticed(project):
    project.manifest("qoder")
    project.spec("hooks/team.yaml", "on: stop\ncommand: team\n")
    project.spec("local/hooks/mine.yaml", "on: stop\ncommand: mine\n")
    project.write(".qoder/settings.local.json", "{}\n")
    project.commit()
    command(project, "sync")
    assert is_replayed(project, *CHECK)
    project.git("rm", "--cached", ".qoder/settings.local.json")
    assert command(project, *CHECK)[0][0] == 1


def test_a_record_cannot_make_git_write(project, scratch):
    project.commit()
    command(project, "sync")
    [record] = scratch.glob("agnostic-ai-*/*")
    stored = json.loads(record.read_text())
    stored["inputs"].insert(0, [["git", str(project.root), "own", "", "rm", "--cached", "agnostic-ai.yaml"], ""])
    record.write_text(json.dumps(stored))
    assert not is_replayed(project, "sync")
    assert "agnostic-ai.yaml" in project.git("ls-files")


PLUGIN = """
import pathlib
from agnostic_ai.plugin import Target

def extras(ctx, target):
    ctx.file([target], "NOTES.txt", pathlib.Path("private.txt").read_text(), "rules", ())

TARGET = Target("reader", "Reader", "docs", extras=extras)
"""


def test_a_plugin_that_reads_by_itself_gets_no_false_in_sync(project, tmp_path):
    site = Folder(tmp_path / "site")
    site.write("reader_plugin.py", PLUGIN)
    site.write("reader-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: reader\nVersion: 1\n")
    site.write("reader-1.dist-info/entry_points.txt", "[agnostic_ai.targets]\nreader = reader_plugin:TARGET\n")
    project.manifest("claude, reader")
    project.write("private.txt", "ONE\n")
    for arguments in (("sync",), CHECK):
        result = command(project, *arguments, PYTHONPATH=str(site.root))[0]
        assert result[0] == 0, result
    project.write("private.txt", "TWO\n")
    assert command(project, *CHECK, PYTHONPATH=str(site.root))[0][0] == 1


# This notes all that a full run looks at. Python has no audit event for `stat` or a variable, so those are wrapped.
AUDITED = """
import atexit, json, os, sys
from agnostic_ai.cli import run

seen = {}

def note(kind, subject):
    frame = sys._getframe(2)
    while frame and not any(part in frame.f_code.co_filename for part in ("/agnostic_ai/", "/targets/", "importlib")):
        frame = frame.f_back
    if frame and "importlib" not in frame.f_code.co_filename and not isinstance(subject, int):
        seen.setdefault((kind, os.fsdecode(subject)), f"{frame.f_code.co_filename}:{frame.f_lineno}")

def audit(event, arguments):
    if event == "open":
        note("file", arguments[0])
    elif event in ("os.listdir", "os.scandir"):
        note("folder", arguments[0])
    elif event == "subprocess.Popen":
        note("program", arguments[1][0])

def watch(owner, name, kind, position):
    real = getattr(owner, name)
    def watched(*arguments, **options):
        note(kind, arguments[position])
        return real(*arguments, **options)
    setattr(owner, name, watched)

sys.addaudithook(audit)
for name in ("stat", "lstat", "readlink", "access"):
    watch(os, name, "status", 0)
watch(type(os.environ), "__getitem__", "variable", 1)
atexit.register(lambda: print(json.dumps([[*key, place] for key, place in seen.items()]), file=sys.stderr))
run()
"""
# Git's own files and variables are covered by asking git again. The others have no say in a plain run's result.
UNNAMED_READERS = (
    "/base/git.py",
    "/base/git_defaults.py",
    "/sync/unchanged/",
    "/base/resources.py",
    "/cli/_dispatch.py",
    "/settings/cache",
)


def unnamed_reads(project, scratch, arguments):
    for record in scratch.glob("agnostic-ai-*/*"):
        record.unlink()
    (status, _, _), seen = command(project, *arguments, program=AUDITED)
    assert status == 0
    named = named_inputs(scratch)
    paths = {question[1] for question in named}
    resolved = [project.root, *(Path(path) for kind, path, *_ in named if kind == "real path")]
    resolved += [path.resolve() for path in resolved]
    on_the_way = {str(folder) for path in resolved for folder in (path, *path.parents)}
    unnamed = []
    for kind, subject, place in seen:
        if (kind, subject) in named or ("stamp", subject) in named or subject.startswith(str(scratch)):
            continue
        if kind == "status" and (subject in paths or subject in on_the_way):
            continue
        if kind == "status" and ("stamp", os.path.dirname(subject)) in named:
            continue
        if kind == "variable" and subject in VARIABLES:
            continue
        is_lock = kind == "file" and os.path.isdir(subject)
        is_installed = subject.startswith((sys.prefix, sys.base_prefix, str(REPO / "schemas")))
        if not is_lock and not is_installed and not any(reader in place for reader in UNNAMED_READERS):
            unnamed.append(f"{place} reads the {kind} {subject}")
    return unnamed


def named_inputs(scratch):
    records = list(scratch.glob("agnostic-ai-*/*"))
    assert records, "the run stored no record: it gave up, or asked git something that `base/inputs.py` does not list"
    return {tuple(question) for question, _ in json.loads(records[0].read_text())["inputs"]}


@pytest.mark.parametrize("scope", [(), ("--global",)])
def test_a_full_run_reads_nothing_outside_its_named_inputs(project, home, scratch, scope):
    """If this fails, read through `agnostic_ai.base.inputs` at the line that it names."""
    everything = f"targets: [{', '.join(shipped_names())}]\nbuiltins: [{', '.join(builtin_names())}]\n"
    furnish(project)
    project.write("agnostic-ai.yaml", everything + "gitignore: {enabled: true}\nsync: {resolve-imports: inline}\n")
    project.write("agnostic-ai.local.yaml", "memory: {personal: repo}\n")
    project.spec("AGNOSTIC_AI.md", "@docs/one.md\n")
    project.spec("local/rules/mine.md", "MINE\n")
    project.spec("rules/scoped.md", "---\nscope: docs\n---\nSCOPED\n")
    home.spec("agnostic-ai.yaml", everything)
    home.spec("rules/a.md", "FIRST\n")
    assert command(project, "sync", *scope)[0][0] == 0
    named_after_writing = named_inputs(scratch)
    for arguments in (("sync",), CHECK):
        unnamed = unnamed_reads(project, scratch, (*arguments, *scope))
        assert not unnamed, "\n".join(unnamed)
        assert named_inputs(scratch) - named_after_writing == set()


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
