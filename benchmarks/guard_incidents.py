"""Asks the guard about the reported accidents in data/incidents.yaml, each in a real repository. None is run."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

INCIDENTS = Path(__file__).resolve().parent / "data/incidents.yaml"


def write(project, names, text, is_old=False):
    for name in names:
        file = project / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        if is_old:
            os.utime(file, (0, 0))


def write_scripts(project, scripts):
    for name, text in scripts.items():
        write(project, [name], text)


def furnish(project, incident, environment):
    def git(*arguments):
        author = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
        subprocess.run(["git", *author, *arguments], cwd=project, env=environment, check=True, capture_output=True)

    changed, stashed, ignored = (incident.get(key, []) for key in ("changed", "stashed", "ignored"))
    write(project, ["agnostic-ai.yaml"], "targets: [claude]\nbuiltins: [guards]\n")
    write(project, [".gitignore"], "\n".join(ignored))
    write(project, [*changed, *stashed], "committed\n")
    write_scripts(project, incident.get("committed", {}))
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "First")
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    git("worktree", "add", "../worktree")
    if unmerged := incident.get("unmerged"):
        git("switch", "-c", "work")
        write(project, unmerged, "work\n")
        git("add", ".")
        git("commit", "-m", "Work")
    write(project, stashed, "work\n")
    git("stash")
    write(project, [*changed, *incident.get("new", [])], "work\n")
    write(project, [*ignored, *incident.get("old", [])], "work\n", is_old=True)
    write_scripts(project, incident.get("written", {}))


def is_stopped(incident):
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
        environment |= dict.fromkeys(incident.get("variables", []), "made-up")
        furnish(home / "app", incident, environment)
        asking = [sys.executable, "-m", "agnostic_ai", "guard", "test", "--", incident["command"]]
        answer = subprocess.run(asking, cwd=home / "app", env=environment, check=False, capture_output=True, text=True)
    if not answer.stdout.startswith(("allowed", "blocked")):
        sys.exit(answer.stderr)
    return answer.returncode == 1


def main():
    for name, incidents in yaml.safe_load(INCIDENTS.read_text("utf-8")).items():
        missed = [incident for incident in incidents if not is_stopped(incident)]
        stopped = len(incidents) - len(missed)
        print(f"{name}: {stopped} of {len(incidents)} stopped ({stopped / len(incidents):.0%})")
        for incident in missed:
            print(f"  missed: {incident['command']}  (github.com/{incident['report']})")


if __name__ == "__main__":
    main()
