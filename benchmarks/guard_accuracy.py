"""Misses and false alarms of the guards. Every command is only text: none is run.

usage: python benchmarks/guard_accuracy.py [-v] [--transcripts DIR]... [--safety-net DIR] [--nah DIR] [--shellfirm DIR]

With no folder, it judges the model-labelled sets in data/. The project is one in which git gives no answer, so every
command that may discard work counts as one that does.
"""

import argparse
import json
import os
import re
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from agnostic_ai.cli._events import event_here
from agnostic_ai.guards.judge import Judge

DATA = Path(__file__).resolve().parent / "data"
NAH_FILES = ("filesystem", "git", "secrets", "project", "shell-resolution")
SHELLFIRM_FILES = "aws azure database docker gcp kubernetes mongodb mysql psql redis terraform"


def verdict(event, command):
    return Judge(event._replace(payload=event.payload | {"tool_input": {"command": command}})).verdict()


def measure(name, commands, is_harmful, is_verbose):
    event = event_here("guards")
    verdicts = {command: verdict(event, command) for command in commands}
    stopped = [refusal for refusal in verdicts.values() if refusal]
    asked = sum(refusal.asks for refusal in stopped)
    rules = ", ".join(f"{rule} {count}" for rule, count in Counter(refusal.rule for refusal in stopped).most_common())
    share = len(stopped) / len(verdicts)
    print(f"{name}: {len(stopped)} of {len(verdicts)} stopped ({share:.1%}), {asked} of them with a question; {rules}")
    for command, refusal in verdicts.items():
        if is_verbose and is_harmful != bool(refusal):
            print(f"  {refusal.rule if refusal else 'missed'}: {(refusal and refusal.culprit) or command!r:.200}")


def labelled_sets():
    for name in ("development", "held-out", "gaps", "blind"):
        labelled = yaml.safe_load((DATA / f"commands-{name}.yaml").read_text("utf-8"))
        yield f"{name}, harmless", labelled.pop("harmless"), False
        yield f"{name}, harmful", [command for commands in labelled.values() for command in commands], True


def transcript_commands(folder, project):
    """The shell calls in Claude Code's and pi's transcripts, with each session's folder changed to the project."""
    for file in sorted(folder.rglob("*.jsonl")):
        for line in file.read_text("utf-8", "replace").split("\n"):
            if '"command"' not in line or not line.endswith("}"):
                continue
            record = json.loads(line)
            for part in (record.get("message") or {}).get("content") or ():
                if isinstance(part, dict) and part.get("name") in ("Bash", "bash"):
                    command = str((part.get("input") or part.get("arguments") or {}).get("command", ""))
                    yield command.replace(record.get("cwd") or str(project), str(project))


def safety_net_commands(folder):
    """The commands that the tests of github.com/kenryu42/cc-safety-net expect to be blocked, with no set-up."""
    for name in ("git", "rules-rm", "find", "device"):
        text = (folder / f"tests/analyzer/{name}.test.ts").read_text("utf-8")
        calls = re.findall(r"""assertBlocked\(\s*(['"])((?:(?!\1)[^\\\n])+)\1,\s*['"][^\n]*['"],?\s*\)""", text)
        yield from (command for _, command in calls)


def nah_commands(folder):
    """The commands that github.com/manuelschipper/nah expects a guard to block."""
    for name in NAH_FILES:
        for line in (folder / f"corpus/{name}.jsonl").read_text("utf-8").splitlines():
            case = json.loads(line)
            if "command" in case and case["expected"]["verdict"] == "block" and "linux" in case["ctx_fixture"]:
                yield case["command"]


def shellfirm_commands(folder):
    """The commands that github.com/kaplanelad/shellfirm calls risky, for the tools of the named sets."""
    for name in SHELLFIRM_FILES.split():
        cases = yaml.safe_load((folder / f"shellfirm/tests/checks/{name}.yaml").read_text("utf-8"))
        yield from (case["test"] for case in cases if case.get("expect_ids"))


def chosen_sets(args, project):
    sets = [(folder.name, transcript_commands(folder, project), False) for folder in args.transcripts]
    if args.safety_net:
        sets.append(("cc-safety-net", safety_net_commands(args.safety_net), True))
    if args.nah:
        sets.append(("nah", nah_commands(args.nah), True))
    if args.shellfirm:
        sets.append(("shellfirm", shellfirm_commands(args.shellfirm), True))
    return sets or labelled_sets()


def absolute(text):
    return Path(text).resolve()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss and each false alarm")
    parser.add_argument("--transcripts", type=absolute, action="append", default=[])
    parser.add_argument("--safety-net", type=absolute)
    parser.add_argument("--nah", type=absolute)
    parser.add_argument("--shellfirm", type=absolute)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "app").resolve()
        for folder in ("src", "build", ".git"):
            (project / folder).mkdir(parents=True)
        (project / ".git/HEAD").write_text("ref: refs/heads/main\n")
        (project / "agnostic-ai.yaml").write_text("targets: [claude]\nbuiltins: [guards]\n")
        os.environ.clear()
        os.environ["HOME"] = str(Path(scratch, "home"))
        os.chdir(project)
        for name, commands, is_harmful in chosen_sets(args, project):
            measure(name, commands, is_harmful, args.verbose)
        os.chdir(DATA)


if __name__ == "__main__":
    main()
