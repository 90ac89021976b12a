"""Adopts a clone of each given repository, and prints the table of docs/import.md.

usage: python benchmarks/adoption.py REPOSITORY...

It runs the `agnostic-ai` that is beside this Python, with a temporary home. Nothing of the repositories is run.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TARGETS = ["claude", "codex", "copilot", "cursor"]
PROGRAM = str(Path(sys.executable).parent / "agnostic-ai")
SOURCE = (".agnostic-ai/", "agnostic-ai.yaml")


class Checkout:
    def __init__(self, origin: Path, folder: Path) -> None:
        self.folder = folder
        self.environment = {"PATH": os.defpath, "HOME": str(folder.parent / "home"), "LANG": "C.UTF-8"}
        subprocess.run(["git", "clone", "-q", origin, folder], env=self.environment, check=True)

    def run(self, *command: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True, check=check
        )

    def git(self, *arguments: str) -> list[str]:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        return self.run("git", *identity, *arguments).stdout.splitlines()


def measure(repository: Path, scratch: Path) -> list[str]:
    (scratch / "home").mkdir()
    checkout = Checkout(repository, scratch / "adopted")
    (first_commit,) = checkout.git("rev-parse", "HEAD")
    checkout.run(PROGRAM, "init", "-t", ",".join(TARGETS))
    report = json.loads(checkout.run(PROGRAM, "import", "all", "--json").stdout)
    checkout.run(PROGRAM, "sync")
    gone = checkout.git("ls-files", "--deleted")
    changes = [line.split("\t") for line in checkout.git("diff", "--numstat")]

    checkout.git("add", "-A")
    checkout.git("commit", "-qm", "Adopt")
    is_green = Checkout(checkout.folder, scratch / "clone").run(PROGRAM, "sync", "--check", check=False).returncode == 0
    checkout.run(PROGRAM, "clean")
    left = [path for path in checkout.git("diff", "--name-only", first_commit) if not path.startswith(SOURCE)]

    tokens = dict.fromkeys(TARGETS, "nothing imported")
    for load in report["harnesses"]:
        tokens[load["target"]] = f"{load['tokens_before']:,} → {load['tokens_after']:,}"
    added, removed = (sum(int(change[column]) for change in changes) for column in (0, 1))
    problems = [f"{path} is gone" for path in gone] + [f"`clean` left {path}" for path in left]
    if not is_green:
        problems.append("the clone is not in sync")
    edited = f"{len(changes)} (+{added}, -{removed})"
    counts = [tokens[name] for name in TARGETS]
    return [repository.name, *counts, str(len(report["taken"])), edited, "; ".join(problems) or "none"]


def main() -> None:
    titles = ["Repository", *TARGETS, "Files taken", "Files changed (lines)", "Problems"]
    print("| " + " | ".join(titles) + " |")
    print("|---" * len(titles) + "|")
    for repository in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            print("| " + " | ".join(measure(Path(repository).resolve(), Path(scratch))) + " |", flush=True)


if __name__ == "__main__":
    main()
