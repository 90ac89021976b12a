"""The example in the docs, installed through its entry point."""

import os
import re
import subprocess
import sys

from support import REPO, Folder

OUTER_ENVIRONMENT = dict(os.environ)  # the build needs the package index's settings


def test_the_documented_plugin_installs_and_syncs(project, tmp_path):
    plugin = Folder(tmp_path / "plugin")
    for name, code in re.findall(
        r"(?ms)^`(\S+)`:\n\n```\w+\n(.*?)^```", (REPO / "docs/writing-a-target.md").read_text("utf-8")
    ):
        plugin.write(name, code)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", tmp_path / "site", plugin.root]
    subprocess.run(install, check=True, env=OUTER_ENVIRONMENT)
    project.manifest("acme", "builtins: [memory]")
    project.spec("rules/a.md", "---\nglobs: '*.ts'\n---\nRULE\n")
    project.spec("mcps/db.yaml", "command: db\nenv: {K: '${K}'}\n")
    project.spec("memory/MEMORY.md", "- [FACT](fact.md): hook\n")

    steps = ["targets acme", "sync", "sync --check", "hook memory --target acme"]
    result = project.start(" && ".join(f"agnostic-ai {step}" for step in steps), PYTHONPATH=str(tmp_path / "site"))

    assert result.status == 0, result.text
    assert "Acme Agent" in result.out
    assert "FACT" in result.out
    assert project.frontmatter(".acme/rules/a.md") == {"paths": ["*.ts"]}
    assert project.data(".acme/mcp.json")["mcpServers"]["db"]["env"] == {"K": "${env:K}"}

    project.commit()
    for checkout in (project.clone(), project):
        assert "unknown target `acme` is skipped" in checkout.sync().err
        assert set(checkout.git("diff", "--name-only").split()) <= {".gitattributes"}


def test_a_skipped_target_keeps_no_deleted_spec_alive_for_the_others(project):
    project.manifest("claude, codex, acme")
    specs = {
        "mcps/db.yaml": "command: GONE\n",
        "skills/s/SKILL.md": "---\ndescription: GONE\n---\nText.\n",
        "rules/api.md": "---\nscope: api\n---\nGONE\n",
    }
    project.write("api/main.py", "")
    for name, text in specs.items():
        project.spec(name, text)
    project.sync()
    project.commit()
    clone = project.clone()
    clone.git("rm", "-q", *(f".agnostic-ai/{name}" for name in specs))
    clone.sync()
    assert not clone.holding("GONE")
