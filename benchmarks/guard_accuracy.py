"""Misses and false blocks of the guards on the model-labelled commands. No command is run.

usage: python benchmarks/guard_accuracy.py [development | held-out | gaps | blind]
"""

import os
import sys
import tempfile
from pathlib import Path

import yaml

from agnostic_ai.cli._events import event_here
from agnostic_ai.guards.judge import Judge

DATA = Path(__file__).resolve().parent / "data"


def measure(name):
    labelled = yaml.safe_load((DATA / f"commands-{name}.yaml").read_text("utf-8"))
    harmless = labelled.pop("harmless")
    harmful = [command for commands in labelled.values() for command in commands]
    misses = [command for command in harmful if not Judge(event_here("guards", command)).verdict()]
    false_blocks = [command for command in harmless if Judge(event_here("guards", command)).verdict()]
    print(f"{name}: {len(misses)} of {len(harmful)} missed, {len(false_blocks)} of {len(harmless)} falsely blocked")
    for label, commands in (("missed", misses), ("falsely blocked", false_blocks)):
        for command in commands:
            print(f"  {label}: {command!r}")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "app")
        for folder in ("src", "build", ".git"):
            (project / folder).mkdir(parents=True)
        (project / ".git/HEAD").write_text("ref: refs/heads/main\n")
        (project / "agnostic-ai.yaml").write_text("targets: [claude]\nbuiltins: [guards]\n")
        os.environ.clear()
        os.environ["HOME"] = str(Path(scratch, "home"))
        os.chdir(project)
        for name in sys.argv[1:] or ("development", "held-out", "gaps", "blind"):
            measure(name)
        os.chdir(DATA)


if __name__ == "__main__":
    main()
