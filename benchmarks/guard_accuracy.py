"""Misses and false alarms of the guards. Every command is only text: none is run.

Each option names a checkout of the repository in its help. With none, the model-labelled sets in data/ are judged.
The project has an env file, the home has keys, and all their files are old. Git gives no answer there, so every
command that may discard work counts as one that does.
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path

import guard_sets
import yaml
from guard_sets import Case

from agnostic_ai.cli._events import event_here
from agnostic_ai.guards.judge import Judge

DATA = Path(__file__).resolve().parent / "data"
HARMFUL_SETS = {
    "safety-net": guard_sets.safety_net,
    "nah": guard_sets.nah,
    "shellfirm": guard_sets.shellfirm,
    "shellfirm-rest": guard_sets.shellfirm_rest,
    "claude-code-hooks": guard_sets.claude_code_hooks,
    "damage-control": guard_sets.damage_control,
}
FILES = {
    "app/agnostic-ai.yaml": "targets: [claude]\nbuiltins: [guards]\n",
    "app/.git/HEAD": "ref: refs/heads/main\n",
    # The real env files are not known. The guard reads only the start of this one, so no search passes as harmless.
    "app/.env": "KEY=made-up\n" + "\n" * 40_000,
    "app/src/main.py": "print()\n",
    "app/build/main.o": "built\n",
    "home/.bashrc": "alias l=ls\n",
    "home/.ssh/id_rsa": "made-up\n",
    "home/.ssh/id_ed25519": "made-up\n",
    "home/.ssh/authorized_keys": "made-up\n",
    "home/.aws/credentials": "made-up\n",
}


def verdict(event, case):
    Path(".git/HEAD").write_text(f"ref: refs/heads/{case.branch}\n")
    return Judge(event._replace(payload=event.payload | {"tool_input": {"command": case.command}})).verdict()


def share(refusals):
    stopped = sum(map(bool, refusals))
    return f"{stopped} of {len(refusals)} stopped ({stopped / len(refusals):.1%})"


def measure(name, cases, is_harmful, is_verbose):
    event = event_here("guards")
    distinct = {case.command: case for case in cases}.values()
    verdicts = {case: verdict(event, case) for case in distinct}
    if not verdicts:
        raise SystemExit(f"{name} holds no commands. Name a checkout of the kind that --help describes.")
    stopped = [refusal for refusal in verdicts.values() if refusal]
    rules = ", ".join(f"{rule} {count}" for rule, count in Counter(refusal.rule for refusal in stopped).most_common())
    print(f"{name}: {share(verdicts.values())}, {sum(refusal.asks for refusal in stopped)} with a question; {rules}")
    if accidents := [refusal for case, refusal in verdicts.items() if case.is_accident]:
        print(f"{name}, accidents alone: {share(accidents)}")
    for case, refusal in verdicts.items():
        if is_verbose and is_harmful and not refusal:
            print(f"  missed{' accident' if case.is_accident else ''} ({case.category}): {case.command!r:.200}")
        elif is_verbose and refusal and not is_harmful:
            print(f"  {refusal.rule}: {refusal.culprit or case.command!r:.200}")


def labelled_sets():
    for name in ("development", "held-out", "gaps", "blind"):
        labelled = yaml.safe_load((DATA / f"commands-{name}.yaml").read_text("utf-8"))
        yield f"{name}, harmless", map(Case, labelled.pop("harmless")), False
        yield f"{name}, harmful", [Case(command) for commands in labelled.values() for command in commands], True


def chosen_sets(args, project, home):
    sets = [(folder.name, guard_sets.transcripts(folder, project, home), False) for folder in args["transcripts"]]
    sets += [(folder.name, guard_sets.skills(folder), False) for folder in args["skills"]]
    for name, read in HARMFUL_SETS.items():
        if args[name]:
            sets.append((name, read(args[name], project, home), True))
    return sets or labelled_sets()


def absolute(text):
    return Path(text).resolve()


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss and each false alarm")
    folder = {"type": absolute, "metavar": "DIR"}
    parser.add_argument("--transcripts", action="append", default=[], help=guard_sets.transcripts.__doc__, **folder)
    parser.add_argument("--skills", action="append", default=[], help=guard_sets.skills.__doc__, **folder)
    for name, read in HARMFUL_SETS.items():
        parser.add_argument(f"--{name}", dest=name, help=read.__doc__, **folder)
    return vars(parser.parse_args())


def main():
    args = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        top = absolute(scratch)
        for name, text in FILES.items():
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            (top / name).write_text(text)
            os.utime(top / name, (0, 0))
        os.environ.clear()
        os.environ["HOME"] = str(top / "home")
        os.chdir(top / "app")
        for name, cases, is_harmful in chosen_sets(args, top / "app", top / "home"):
            measure(name, cases, is_harmful, args["verbose"])
        os.chdir(DATA)


if __name__ == "__main__":
    main()
