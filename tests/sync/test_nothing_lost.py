"""Comments, owners and unusual names survive sync."""

import errno
import os
import stat
from unittest.mock import patch

import pytest
from support import Project
from systems import needs_any_name, needs_byte_names, needs_root

SKILL = "---\ndescription: d\n---\nx\n"
NAMES = [
    "Screenshot 1.02.03\u202fPM.png",
    "no\xa0break.txt",
    "می\u200cروم.md",
    "名" * 80 + ".txt",
    "e\u0301 #[1].txt",
]


def backed_up(project, word):
    return any(word.encode() in data for name, (data, _) in project.tree().items() if "/backups/" in name)


def comment(project, path, line, text):
    assert line in project.read(path)
    project.write(path, project.read(path).replace(line, f"{line} {text}", 1).encode())


@pytest.mark.parametrize("step", ["change", "remove", "clean"])
@pytest.mark.parametrize(
    ("target", "path", "line", "mark"),
    [
        ("codex", ".codex/config.toml", 'command = "npx"', "#"),
        ("opencode", "opencode.json", '"type": "local",', "//"),
    ],
)
def test_a_comment_in_an_owned_entry_stays_or_is_backed_up(project, step, target, path, line, mark):
    project.manifest(target)
    spec = project.spec("mcps/db.yaml", "command: npx\nargs: [-y, db]\n")
    project.sync()
    comment(project, path, line, f"{mark} MINE")
    project.spec("mcps/db.yaml", "command: uvx\n")
    if step == "remove":
        spec.unlink()
    project.run("clean" if step == "clean" else "sync")
    assert project.holding("MINE") or backed_up(project, "MINE")


def test_clean_backs_up_a_comment_in_a_yaml_list(project):
    project.manifest("aider")
    project.spec("AGNOSTIC_AI.md", "hi\n")
    project.sync()
    project.write(".aider.conf.yml", project.read(".aider.conf.yml").replace("read:", "read:\n  # MINE") + "model: x\n")
    project.run("clean")
    assert backed_up(project, "MINE")


def test_a_comment_in_any_script_is_an_edit(project):
    project.spec("skills/s/SKILL.md", SKILL)
    project.sync()
    comment(project, ".claude/skills/s/SKILL.md", "description: d", "# 不要改")
    project.spec("skills/s/SKILL.md", SKILL + "more\n")
    project.sync(status=1)
    assert project.holding("不要改")


def test_an_entry_with_no_comment_needs_no_backup(project):
    for command in ("curl http://example.com/#top", "other"):
        project.spec("mcps/db.yaml", f"command: sh\nargs: [-c, '{command} # x']\n")
        project.sync()
    assert not project.has(".agnostic-ai/local/backups")


@pytest.mark.parametrize("name", NAMES)
def test_an_asset_of_any_name_is_imported_updated_and_removed(project, name):
    project.write(".claude/skills/s/SKILL.md", SKILL)
    project.write(f".claude/skills/s/{name}", "1")
    project.run("import", "all")
    project.sync()
    asset = project / f".agnostic-ai/skills/s/{name}"
    assert asset.read_text() == "1"
    asset.write_text("2")
    project.sync()
    assert project.read(f".claude/skills/s/{name}") == "2"
    project.check()
    asset.unlink()
    project.sync()
    assert not project.has(f".claude/skills/s/{name}")


@pytest.mark.parametrize("name", [pytest.param("Icon\r", marks=needs_any_name), ".SKILL.md.12714.agnostic-ai-tmp"])
def test_litter_in_a_skill_is_not_synced(project, name):
    project.spec("skills/s/SKILL.md", SKILL)
    project.spec(f"skills/s/{name}", "LITTER")
    project.sync()
    project.check()
    assert not project.holding("LITTER")


@needs_byte_names
def test_import_names_a_folder_that_is_not_utf8_and_takes_the_rest(project):
    project.write(os.fsdecode(b"d\xe9/AGENTS.md"), "nested\n")
    project.write("CLAUDE.md", "ROOT\n")
    assert "d\\udce9" in project.run("import", "all").text
    assert "ROOT" in project.read(".agnostic-ai/AGNOSTIC_AI.md")


@needs_byte_names
def test_a_project_in_a_folder_that_is_not_utf8_syncs_and_remembers(tmp_path):
    project = Project(tmp_path / os.fsdecode(b"caf\xe9"))
    project.manifest("claude", "builtins: [memory]")
    project.sync()
    project.check()
    project.run("memory", "add", "Queues drain hourly")
    for _ in range(2):
        assert "Queues drain hourly" in project.run("memory", "search", "queues").out


@needs_root
def test_a_shared_file_keeps_its_owner(project):
    path = project.write("AGENTS.md", "Mine\n", 0o664)
    os.chown(path, 1234, 5678)
    project.spec("AGNOSTIC_AI.md", "SHARED\n")
    project.sync()
    assert "SHARED" in path.read_text()
    assert (path.stat().st_uid, path.stat().st_gid, stat.S_IMODE(path.stat().st_mode)) == (1234, 5678, 0o664)


def test_a_file_that_cannot_be_given_back_to_its_owner_is_written_in_place(project):
    path = project.write("AGENTS.md", "Mine\n", 0o664)
    before = path.stat()
    project.spec("AGNOSTIC_AI.md", "SHARED\n")
    with patch("agnostic_ai.base.files._give_owner", return_value=False):
        project.sync()
    assert "SHARED" in path.read_text()
    assert (path.stat().st_ino, path.stat().st_mode) == (before.st_ino, before.st_mode)
    assert not [name for name in project.tree() if name.endswith("-tmp")]


def test_a_write_error_names_its_file(project):
    project.manifest("codex")
    project.spec("AGNOSTIC_AI.md", "TOO_MUCH\n")
    write = os.write

    def full_disk(handle, data):
        if b"TOO_MUCH" in bytes(data):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(handle, data)

    with patch("os.write", full_disk):
        assert "AGENTS.md: No space left" in project.sync(status=2).err
