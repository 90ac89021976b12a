"""Files as macOS leaves them, and the refusals of Windows, both made on this system."""

import os
from types import SimpleNamespace

import pytest

from agnostic_ai.base import files

ATTRIBUTES = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X\xb0"


def test_attribute_files_are_neither_imported_nor_synced(project):
    project.write(".claude/rules/mine.md", "MY-RULE\n")
    project.write(".claude/rules/._mine.md", ATTRIBUTES)
    project.spec("skills/s/SKILL.md", "---\ndescription: S\n---\nText\n")
    project.spec("skills/s/._SKILL.md", ATTRIBUTES)
    assert "._" not in project.run("import", "all").text
    project.sync()
    assert "AGENTS.md" in project.holding("MY-RULE")
    assert not [name for name in project.outputs() if name.endswith("._SKILL.md")]


def test_a_spec_that_icloud_took_away_keeps_its_outputs(project):
    rule = project.spec("rules/style.md", "MY-RULE\n")
    project.sync()
    rule.rename(rule.with_name(".style.md.icloud"))
    assert "iCloud has not downloaded" in project.sync(status=2).err
    assert "AGENTS.md" in project.holding("MY-RULE")


@pytest.fixture
def held_open(monkeypatch):
    """`held_open(3)` makes the next three tries to replace a file fail as they do on Windows."""
    replace = os.replace

    def hold(times):
        refusals = iter(range(times))

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            replace(source, target)

        monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda seconds: None))
        monkeypatch.setattr(os, "replace", refusing)

    return hold


def test_a_write_waits_for_a_reader_on_windows(tmp_path, held_open):
    held_open(3)
    files.write_atomic(tmp_path / "index.md", b"new")
    assert (tmp_path / "index.md").read_bytes() == b"new"


def test_a_file_that_stays_open_is_named_and_kept(tmp_path, held_open):
    (tmp_path / "index.md").write_bytes(b"old")
    held_open(10_000)
    with pytest.raises(PermissionError, match=r"index\.md"):
        files.write_atomic(tmp_path / "index.md", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.glob("*index*")] == [("index.md", b"old")]
