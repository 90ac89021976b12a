"""`memory related`."""

import pytest

QUEUE = "wiki/decisions/queue.md"


@pytest.fixture(autouse=True)
def memory(project):
    project.run("vault", "init")
    project.write("src/jobs/worker.py", "")
    project.write("src/lonely.py", "")
    project.spec(
        f"vault/{QUEUE}",
        "---\nsupersedes: '[[cron]]'\n---\n# The queue\n\nRun by [it](../../../../src/jobs/worker.py).\n",
    )
    project.spec("vault/wiki/decisions/cron.md", "# Cron\n\nJobs ran hourly. `[[sizes]]` is no link.\n")
    project.spec("vault/wiki/concepts/apart.md", "# Apart\n")
    project.run("vault", "index")
    for page in ("queue", "apart"):
        project.run("memory", "promote", page)
    project.run("memory", "add", "Jobs are small; see [[queue]] and [[retries]]", "--name", "sizes")
    project.run("memory", "add", "worker.py retries three times", "--name", "retries", "--personal")
    project.run("memory", "add", "Keep any worker.py short", "--name", "habit", "--global")
    project.commit()


def related(project, *words, cwd="."):
    rows = project.run("memory", "related", *words, "--json", cwd=cwd).json["related"]
    return {row["name"]: (row["hops"], row["reason"]) for row in rows}


def test_each_line_has_its_reason(project):
    assert related(project, "The queue") == {
        "wiki/decisions/cron.md": (1, f"is superseded by {QUEUE}"),
        "project/sizes": (1, f"links to {QUEUE}"),
        "src/jobs/worker.py": (1, f"is linked from {QUEUE}"),
        "project/MEMORY.md": (1, f"points to {QUEUE}"),
        "personal/retries": (2, "is linked from project/sizes"),
    }
    assert list(related(project, "cron", "--hops", "1")) == [QUEUE]
    assert f"fact project/sizes (links to {QUEUE}): Jobs are small" in project.run("memory", "related", "queue").out


@pytest.mark.parametrize(("path", "cwd"), [("src/jobs/worker.py", "."), ("worker.py", "."), ("jobs/", "src")])
def test_a_file_or_folder_leads_to_what_names_it(project, path, cwd):
    found = related(project, path, "--hops", "1", cwd=cwd)
    assert found == {QUEUE: (1, "links to src/jobs/worker.py"), "personal/retries": (1, "names src/jobs/worker.py")}


def test_entries_and_notes_are_walked(project):
    old = project.run("memory", "store", "dev", "ops", "`src/gone.py` leaks", "--json").json["entry"]["id"]
    new = project.run("memory", "supersede", old, "The leak is mended", "--json").json["entry"]["id"]
    project.run("memory", "note", "dev", "Read src/gone.py first")
    assert related(project, "src/gone.py") == {
        old: (1, "names src/gone.py"),
        "dev:3": (1, "names src/gone.py"),
        new: (2, f"supersedes {old}"),
    }
    assert "[SUPERSEDED]" in project.run("memory", "related", new).out


def test_nothing_too_much_and_a_wrong_name(project):
    assert "Nothing is tied to src/lonely.py" in project.run("memory", "related", "src/lonely.py").out
    assert "4 more" in project.run("memory", "related", "queue", "--limit", "1").err
    assert "sizes" in project.run("memory", "related", "sizez", status=2).err
    project.run("memory", "related", "", status=2)
    assert project.git("status", "--short") == ""
