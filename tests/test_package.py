"""The wheel works away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig

from support import EIGHT, REPO

OUTER_ENVIRONMENT = dict(os.environ)  # the build needs the package index's settings


def test_an_installed_wheel_syncs(project, tmp_path):
    def run(*command):
        subprocess.run(command, check=True, env=OUTER_ENVIRONMENT, cwd=tmp_path)

    source = shutil.copytree(REPO, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    run(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", source)
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, *(tmp_path / "dist").glob("*.whl"))
    shutil.rmtree(source)
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"agnostic_ai", "bin"}

    project.manifest(EIGHT, 'requires: ">=0.81.0"\nbuiltins: [handoff, memory]')
    project.spec("hooks/h.yaml", "on: stop\ncommand: x\n")
    # Without `site`, the editable install of the checkout cannot stand in for the wheel.
    program = f'"{sys.executable}" -S -m agnostic_ai'
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    result = project.start(f"{program} sync && {program} sync --check", PYTHONPATH=path)
    assert result.status == 0, result.text
    assert project.has(".claude/skills/handoff/SKILL.md")
    assert project.has(".opencode/plugins/agnostic-ai.js")
