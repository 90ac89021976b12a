"""A script that is added where the disk keeps no executable bit works in every clone.

`core.fileMode = false` is what git sets on Windows and on exFAT. With it, git ignores the bits of this disk.
"""

import sys

import pytest

SCRIPT = "#!/bin/sh\necho hello\n"
SKILL = "---\ndescription: S\n---\nRun it.\n"


@pytest.fixture
def repo(project):
    project.manifest("claude, cline")
    project.commit()
    project.git("config", "core.fileMode", "false")
    return project


def executables(folder):
    entries = folder.git("ls-files", "--stage").splitlines()
    return {entry.partition("\t")[2] for entry in entries if entry.startswith("100755")}


def committed_and_cloned(repo):
    repo.check()
    repo.commit()
    repo.check("--against", "HEAD")
    clone = repo.clone()
    clone.check()
    return clone


def test_a_new_hook_script_runs_in_a_clone(repo):
    repo.spec("scripts/new.sh", SCRIPT)
    repo.spec("hooks/a.yaml", "on: stop\ncommand: .agnostic-ai/scripts/new.sh\n")
    repo.spec("hooks/b.yaml", "on: session-start\ncommand: cat .agnostic-ai/scripts/new.sh\n")
    assert "marked executable in git" in repo.sync().out
    clone = committed_and_cloned(repo)
    assert {".claude/hooks/new.sh", ".cline/scripts/new.sh"} < executables(clone)
    if sys.platform != "win32":
        assert clone.shell(".claude/hooks/new.sh").out == "hello\n"


@pytest.mark.parametrize("is_committed_first", [False, True])
def test_the_bit_that_git_has_for_the_source_reaches_the_copies(repo, is_committed_first):
    repo.spec("skills/s/SKILL.md", SKILL)
    repo.spec("skills/s/run [1].sh", SCRIPT, 0o755)
    repo.spec("skills/s/notes.txt", "Notes.\n", 0o755)
    warning = repo.sync().err
    assert 'git add --chmod=+x ".agnostic-ai/skills/s/run [1].sh"' in warning
    assert executables(repo) == set()
    if is_committed_first:
        repo.commit()
    repo.git("--literal-pathspecs", "add", "--chmod=+x", ".agnostic-ai/skills/s/run [1].sh")
    assert ".claude/skills/s/run [1].sh" in repo.drift()
    repo.sync()
    found = executables(committed_and_cloned(repo))
    assert ".claude/skills/s/run [1].sh" in found
    assert all(path.endswith("/run [1].sh") for path in found)

    repo.git("--literal-pathspecs", "add", "--chmod=-x", ".agnostic-ai/skills/s/run [1].sh")
    repo.spec("skills/s/run [1].sh", SCRIPT + "echo more\n")
    repo.sync()
    assert executables(repo) == set()
    assert "more" not in repo.git("diff", "--cached")


def test_looking_changes_no_index_and_clean_undoes_the_staging(repo):
    repo.manifest("cline", "builtins: [guards]")
    repo.commit()
    repo.sync("--dry-run")
    repo.check(status=1)
    assert repo.git("status", "--porcelain") == ""
    assert repo.sync("--json").json["made_executable"] == sorted(executables(repo)) != []
    repo.run("clean")
    assert repo.git("status", "--porcelain") == ""


def test_personal_and_ignored_scripts_are_never_staged(repo):
    repo.write(".gitignore", ".cline*\n")
    repo.spec("local/scripts/mine.sh", SCRIPT, 0o755)
    repo.spec("local/hooks/mine.yaml", "on: stop\ncommand: .agnostic-ai/scripts/mine.sh\n")
    repo.spec("hooks/team.yaml", "on: session-start\ncommand: echo hello\n")
    repo.sync()
    repo.check()
    assert repo.git("diff", "--cached", "--name-only") == ""


def test_import_keeps_the_bit_that_git_has(repo):
    repo.manifest("claude")
    repo.write(".claude/skills/s/SKILL.md", SKILL)
    repo.write(".claude/skills/s/run.sh", SCRIPT)
    repo.git("add", "--chmod=+x", ".claude/skills/s/run.sh")
    repo.commit()
    repo.run("import", "all")
    repo.sync()
    assert executables(committed_and_cloned(repo)) == {".claude/skills/s/run.sh", ".agnostic-ai/skills/s/run.sh"}


def test_a_packs_script_keeps_its_bit_on_a_disk_that_loses_it(repo, tmp_path):
    pack = type(repo)(tmp_path / "tools")
    pack.write("skills/s/SKILL.md", SKILL)
    pack.write("skills/s/run.sh", SCRIPT)
    pack.git("init", "-q", "-b", "main")
    pack.git("config", "core.fileMode", "false")
    pack.git("add", "--chmod=+x", "skills/s/run.sh")
    pack.commit()
    repo.run("packs", "add", pack.root.as_uri())
    (repo / ".agnostic-ai/packs/tools/skills/s/run.sh").chmod(0o644)
    repo.sync()
    assert ".claude/skills/s/run.sh" in executables(committed_and_cloned(repo))


def test_scripts_keep_lf_in_a_checkout_with_crlf(repo):
    repo.manifest("claude", "sync: {linguist-generated: false}")
    repo.spec("scripts/new.sh", SCRIPT.replace("\n", "\r\n").encode())
    repo.spec("scripts/new.cmd", b"echo hello\r\n")
    command = "command: .agnostic-ai/scripts/new.sh .agnostic-ai/scripts/new.cmd"
    repo.spec("hooks/a.yaml", f"on: stop\n{command}\n")
    repo.sync()
    assert (repo / ".claude/hooks/new.cmd").read_bytes() == b"echo hello\r\n"
    repo.commit()
    repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../crlf")
    clone = type(repo)(repo.root.parent / "crlf")
    assert b"\r\n" in (clone / "agnostic-ai.yaml").read_bytes()
    assert (clone / ".claude/hooks/new.sh").read_bytes() == SCRIPT.encode()
    clone.check()
    clone.write(".claude/hooks/new.sh", SCRIPT.replace("\n", "\r\n").encode())
    assert clone.drift() == {".claude/hooks/new.sh": "stale"}
