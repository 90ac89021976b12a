"""Text that git lacks is backed up before a change to memory replaces it."""

import errno
import os
from unittest.mock import patch

import pytest

STORE = ".agnostic-ai/local/memory"
INDEX = f"{STORE}/MEMORY.md"


def is_backed_up(folder, word):
    return any(word.encode() in data for name, (data, _) in folder.tree().items() if "/backups/" in name)


@pytest.fixture
def store(project):
    project.run("memory", "add", "Deploys via release", "--name", "deploys", "--description", "CAREFUL", "--personal")
    return project


def test_index_backs_up_the_lines_that_it_removes(store):
    store.write(INDEX, store.read(INDEX) + "- [Again](deploys.md): SECOND\n- [Tabs](tabs.md): DEAD\n")
    assert "the old index is in .agnostic-ai/local/backups/memory/" in store.run("memory", "index").out
    assert "DEAD" not in store.read(INDEX)
    assert is_backed_up(store, "SECOND") and is_backed_up(store, "DEAD")


@pytest.mark.parametrize("command", [("forget", "deploys"), ("update", "deploys", "--description", "new")])
def test_a_reworded_line_and_a_description_are_backed_up(store, command):
    store.write(INDEX, "- [Deploys](deploys.md): BY_HAND\n")
    store.run("memory", *command)
    assert is_backed_up(store, "BY_HAND") and is_backed_up(store, "CAREFUL")


def test_a_global_index_is_backed_up_in_the_home(project, home):
    home.spec("memory/MEMORY.md", "- [Tabs](tabs.md): DEAD\n")
    project.run("memory", "index")
    assert is_backed_up(home, "DEAD")


def test_adding_and_verifying_need_no_backup(store):
    store.run("memory", "add", "Another", "--personal")
    store.run("memory", "verify", "deploys")
    assert not store.has(".agnostic-ai/local/backups")


def test_comments_stay_in_frontmatter_that_is_not_quite_yaml(store):
    store.write(f"{STORE}/deploys.md", "---\ndescription: Use for: deploys\ntype: user # WHY\n---\nOld\n")
    store.run("memory", "update", "deploys", "New")
    assert "# WHY" in store.read(f"{STORE}/deploys.md")


@pytest.mark.parametrize("failing", ["MEMORY.md", "pm.md"])
def test_a_second_run_completes_an_interrupted_update(project, failing):
    project.run("memory", "add", "Use npm", "--name", "pm")
    replace = os.replace

    def full_disk(source, destination):
        if str(destination).endswith(failing):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, destination)

    with patch("os.replace", full_disk):
        assert failing in project.run("memory", "update", "pm", "Use pnpm instead", status=2).err
    project.run("memory", "update", "pm", "Use pnpm instead")
    assert "pnpm" in project.read(".agnostic-ai/memory/MEMORY.md")
    assert "pnpm" in project.read(".agnostic-ai/memory/pm.md")


def test_a_dismissed_proposal_that_was_written_by_hand_is_backed_up(project):
    project.spec("local/inbox/mine.md", "BY_HAND\n")
    project.run("memory", "review", "--dismiss", "mine")
    assert is_backed_up(project, "BY_HAND")


def test_a_line_written_into_the_vaults_contents_is_backed_up(project):
    project.run("vault", "init")
    contents = ".agnostic-ai/vault/index.md"
    project.write(contents, project.read(contents).replace("No pages yet.", "BY_HAND"))
    project.run("vault", "index")
    assert "BY_HAND" not in project.read(contents) and is_backed_up(project, "BY_HAND")


def test_brackets_in_code_are_no_links(project):
    project.run("vault", "init")
    code = "`[[Span]]`\n\n    if [[ -f x ]]; then :; fi\n\n\t[[ tab ]]\n\n> ```\n> [[ quoted ]]\n> ```\n"
    project.spec("vault/page.md", f"# Page\n\n{code}\n- Item\n\n    - nested [[Missing]]\n".encode())
    findings = project.run("memory", "lint", status=1).out
    assert findings.count("leads nowhere") == 1 and "page.md:15" in findings and "`Missing`" in findings


@pytest.mark.parametrize("damage", [b"MINE\n<!-- agnostic-ai:managed:start -->\n", b"MINE caf\xe9\n"])
def test_a_damaged_board_is_backed_up_and_costs_no_handoff(project, damage):
    project.spec("local/BOARD.md", damage)
    project.run("handoff", "write", stdin="## Goal\nSECOND\n")
    assert "SECOND" in project.read(".agnostic-ai/local/BOARD.md")
    assert is_backed_up(project, "MINE")


def test_a_handoff_is_saved_even_if_its_log_entry_cannot_be(project):
    project.spec("log", "a file where the folder should be")
    assert "the handoff is saved" in project.run("handoff", "write", stdin="## Goal\nKEPT\n", status=2).err
    assert "KEPT" in project.run("handoff", "list").out
