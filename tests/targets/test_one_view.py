"""For every target, what sync wrote is what `doctor`, `import` and `memory health` see."""

import shutil

import pytest
from support import Folder

from agnostic_ai.registry import shipped_names

# Each item's marker, its file in the source, and that file's text.
ITEMS = {
    "INSTRUCTIONS-TEXT": ("AGNOSTIC_AI.md", "INSTRUCTIONS-TEXT\n"),
    "RULE-TEXT": ("rules/always.md", "RULE-TEXT\n"),
    "SKILL-TEXT": ("skills/deploy/SKILL.md", "---\ndescription: Deploys\n---\nSKILL-TEXT\n"),
    "AGENT-TEXT": ("agents/finder.md", "---\ndescription: Finds\n---\nAGENT-TEXT\n"),
    "COMMAND-TEXT": ("commands/greet.md", "---\ndescription: Greets\n---\nCOMMAND-TEXT\n"),
    "HOOK-TEXT": ("hooks/done.yaml", "on: stop\ncommand: echo HOOK-TEXT\n"),
    "SERVER-TEXT": ("mcps/local.yaml", "command: SERVER-TEXT\n"),
}
# docs/import.md lists these as not imported.
HOOKS_NOT_IMPORTED = ("augment", "cline", "kiro", "vibe")


def seen_by_doctor(project, target):
    (harness,) = project.run("doctor", target, "--json", status=None).json["harnesses"]
    texts = [project.read(item["path"]) for item in harness["items"] if project.has(item["path"])]
    # A hook's entry may only name the script that sync made of its command.
    texts += [project.read(path) for path in project.outputs() if path.endswith(".sh") and path in "".join(texts)]
    return {marker for marker in ITEMS if any(marker in text for text in texts)}


def seen_by_import(project, target):
    shutil.rmtree(project / ".agnostic-ai")
    project.manifest(target)
    project.run("import", "all")
    source = Folder(project / ".agnostic-ai")
    return {marker for marker in ITEMS if any(not name.startswith("local/") for name in source.holding(marker))}


@pytest.mark.parametrize("target", shipped_names())
def test_every_reader_sees_what_sync_wrote(project, target):
    project.manifest(target, "builtins: [memory]")
    for name, text in ITEMS.values():
        project.spec(name, text)
    project.sync()
    project.commit()
    written = {marker for marker in ITEMS if project.holding(marker)}
    has_start_hook = any(not path.endswith(".md") for path in project.holding("agnostic-ai hook memory"))

    (health,) = project.run("memory", "health", "--json").json["harnesses"]
    assert ("start hook" in health["way"]) == has_start_hook
    assert seen_by_doctor(project, target) == written
    if target in HOOKS_NOT_IMPORTED:
        written.remove("HOOK-TEXT")
    assert seen_by_import(project, target) == written
