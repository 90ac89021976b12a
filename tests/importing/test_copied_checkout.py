"""An import in a copy of a checkout, before any sync there. The copy's ledger was written elsewhere."""

import shutil

from support import Project


def test_personal_outputs_stay_syncs_own(project, tmp_path):
    project.manifest(more="builtins: [memory, handoff]")
    project.commit()
    project.spec("local/rules/mine.md", "FIRST\n")
    project.sync()
    project.commit()
    copy = Project(shutil.copytree(project.root, tmp_path / "copy"))
    copy.write("web/AGENTS.md", "Use pnpm.\n")
    copy.run("import", "all")
    copy.spec("local/rules/mine.md", "SECOND\n")
    copy.sync()
    assert copy.holding("SECOND") and not copy.holding("FIRST")
    copy.run("clean")
    assert not copy.has(".claude/settings.local.json") and not copy.holding("SECOND")
