"""A clone has no ledger, so `clean` there cannot give back what import took and sync moved. It must say so."""

import json
import re

import pytest
from support import Project

MOVED = [".claude/commands/git/ship.md", ".claude/settings.json", ".cursorrules"]


@pytest.fixture(params=["one commit", "import committed first"])
def adopted(repo, request):
    hook = {"hooks": [{"type": "command", "command": "./scripts/check.sh"}]}
    repo.write(".claude/settings.json", json.dumps({"hooks": {"Stop": [hook]}}))
    repo.write(".claude/commands/git/ship.md", "Ship it.\n")
    repo.write(".mcp.json", json.dumps({"mcpServers": {"db": {"command": "db"}}}))
    repo.write(".cursorrules", "Be brief.\n")
    repo.write("old.txt", "Deleted on purpose.\n")
    repo.commit()
    repo.run("import", "all", "--tidy")
    if request.param != "one commit":
        repo.commit()
    repo.sync()
    (repo / "old.txt").unlink()
    repo.commit()
    for change in (
        lambda: repo.spec("agents/brief.md", "Short-lived.\n"),
        (repo / ".agnostic-ai/agents/brief.md").unlink,
    ):
        change()
        repo.sync()
        repo.commit()
    return repo


@pytest.mark.parametrize("has_synced", [False, True])
def test_it_names_what_it_cannot_give_back_and_the_remedy_works(adopted, has_synced):
    clone = adopted.clone()
    if has_synced:
        clone.sync()
    source = (
        clone.tree((".git/", ".agnostic-ai/local", ".agnostic-ai/sync.lock", ".agnostic-ai/memory/")).keys()
        - clone.outputs().keys()
    )
    warned = clone.run("clean", "--dry-run").err

    assert clone.run("clean").err == warned
    assert f"cannot give back {', '.join(MOVED)} as" in warned
    assert source <= clone.tree().keys()
    assert clone.shell(re.search("`(.*) PATH`", warned)[1] + " " + " ".join(MOVED)).status == 0
    adopted.run("clean")
    assert [clone.read(path) for path in MOVED] == [adopted.read(path) for path in MOVED]


def test_the_checkout_that_imported_has_nothing_to_warn_of(adopted):
    assert not adopted.run("clean").err


def test_a_shallow_clone_says_that_it_cannot_tell(adopted):
    shallow = adopted.root.parent / "shallow"
    adopted.git("clone", "-q", "--depth", "1", adopted.root.as_uri(), str(shallow))
    assert "a shallow clone cannot tell" in Project(shallow).run("clean").err
