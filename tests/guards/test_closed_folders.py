"""Folders that the user may not open, such as the data of a database in a container."""

import json
import os
import shlex
import shutil

import pytest
from guard_support import make_repository, verdicts
from systems import needs_modes

from agnostic_ai.guards.rules import edits

pytestmark = needs_modes


@pytest.fixture
def repository(project):
    project.spec("settings/p.yaml", "protected: {paths: [vendor]}\n")
    make_repository(project)
    project.write(".git/info/exclude", "pgdata/\nvolumes/\nsite/\n")
    closed = ("pgdata", "volumes/db/main", "node_modules/.cache", "site/node_modules")
    for folder in closed:
        project.write(f"{folder}/PG_VERSION", "17\n").parent.chmod(0)
    yield project
    for folder in closed:
        (project / folder).chmod(0o700)


def verdict(project, command):
    """Root opens any folder, so it gives up that power first."""
    start = ""
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("needs a user other than root, or setpriv")
        start = "setpriv --inh-caps=-all --bounding-set=-dac_override,-dac_read_search "
    result = project.shell(f"{start}agnostic-ai guard test --json -- {shlex.quote(command)}")
    assert result.status in (0, 1), result
    return json.loads(result.out)


@pytest.mark.parametrize(
    "command",
    ["sudo rm -rf pgdata", "sudo rm -rf volumes", "docker run --rm -v ./volumes:/v alpine rm -rf /v/db"],
)
def test_deleting_one_is_asked_about(repository, command):
    answer = verdict(repository, command)
    assert answer["rule"] == "delete" and answer["asks"]
    assert "cannot look into" in answer["reason"]


@pytest.mark.parametrize(
    "command",
    [
        "sudo rm -rf node_modules",
        "sudo rm -rf site",
        "sudo rm -rf pgdata/postmaster.pid",
        "sudo mv pgdata pgdata.old",
        "sudo cp -a volumes ../volumes.old && sudo rm -rf volumes",
    ],
)
def test_build_output_a_named_file_and_a_saved_folder_pass(repository, command):
    assert not verdict(repository, command)["rule"]


def test_a_step_that_cannot_be_judged_leaves_the_others_checked(repository, monkeypatch):
    judge = edits.edit_refusals

    def fail_in_docs(event, command, path, kind):
        if path.name == "guide.md":
            raise PermissionError(13, "Permission denied", str(path))
        return judge(event, command, path, kind)

    monkeypatch.setattr(edits, "edit_refusals", fail_in_docs)
    expected = {"rm docs/guide.md; rm -rf .git": "delete", "dropdb app; rm docs/guide.md": "database?"}
    assert verdicts(repository, expected) == expected
    assert "Permission denied" in repository.run("guard", "test", "rm docs/guide.md", status=2).err
