"""In nine harnesses that take less, each of the six items arrives once, or sync says that it does not."""

import pytest
from conformance.items import ITEMS, counts, write_index, write_items

# Each item has a kind of spec, and a file that a note names.
SOURCES = {
    "skill": ("skills", "marked-skill/SKILL.md"),
    "server": ("mcps", "markedserver.yaml"),
    "hook": ("hooks", "/start.yaml"),
    "memory": ("hooks", "memory-session-start.yaml"),
}
# These are the items that a project's sync does not bring to each harness.
MISSING = {
    "aider": ["skill", "server", "hook"],
    "cline": ["server", "hook", "memory"],
    "codebuddy": [],
    "continue": ["server", "hook", "memory"],
    "crush": ["skill", "hook", "memory"],
    "kilo": [],
    "kimi": ["hook", "memory"],
    "openhands": ["server", "hook", "memory"],
    "vibe": ["hook", "memory"],
}


def is_about(note, item):
    """A caveat holds for a whole kind of spec, and any other note names its specs."""
    kind, file = SOURCES[item]
    if note["field"] == "caveat":
        return note["kind"] == kind
    return any(spec.endswith(file) for spec in note["specs"])


def noted_items(report, name):
    notes = [note for note in report["warnings"] + report["notes"] if note["target"] == name]
    return {item for item in SOURCES if any(is_about(note, item) for note in notes)}


def sync_items(project, targets):
    project.manifest(", ".join(targets), "builtins: [handoff, memory]")
    write_items(project)
    report = project.sync("--json").json
    project.commit()
    write_index(project)
    return report


def expected_counts(name):
    return dict.fromkeys(ITEMS, 1) | dict.fromkeys(MISSING[name], 0)


@pytest.mark.parametrize("others", [[], ["claude"]], ids=["alone", "paired"])
@pytest.mark.parametrize("name", MISSING)
def test_each_item_arrives_once_unless_it_is_listed(project, harness, name, others):
    sync_items(project, [name, *others])
    assert counts(harness, name) == expected_counts(name)


@pytest.mark.parametrize("others", [[], ["claude"]], ids=["alone", "paired"])
@pytest.mark.parametrize("name", MISSING)
def test_sync_notes_each_item_that_does_not_arrive(project, name, others):
    report = sync_items(project, [name, *others])
    assert set(MISSING[name]) <= noted_items(report, name)
