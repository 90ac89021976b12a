"""The index that outputs name exists before the first fact."""

import pytest

INDEX = ".agnostic-ai/memory/MEMORY.md"


@pytest.fixture
def synced(project):
    project.manifest("claude, opencode", "builtins: [memory]\n")
    project.commit()
    project.sync()
    return project


def test_it_exists_here_and_in_a_clone(synced):
    synced.commit()
    clone = synced.clone()

    assert clone.holding(INDEX)
    assert clone.has(INDEX)
    clone.check()


def test_sync_makes_it_again(synced):
    synced.sync()
    synced.sync()
    (synced / INDEX).unlink()

    synced.sync()

    assert synced.has(INDEX)


def test_clean_leaves_no_litter(synced):
    synced.run("clean")

    assert synced.git("status", "--short", "--ignored") == ""
    assert not synced.has(".agnostic-ai/memory")


def test_a_fact_is_no_drift_and_outlives_clean(synced):
    synced.run("memory", "add", "The build uses pnpm.")

    synced.check()
    synced.run("clean")

    assert "pnpm" in synced.read(INDEX)
