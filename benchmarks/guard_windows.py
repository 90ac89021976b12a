"""Misses and false alarms of the guards on other people's Windows commands. Every command is only text: none is run.

The project and the home are those of guard_accuracy.py. Run this on Windows, where drives and Git Bash paths are real.
"""

import argparse
import json
import os
import re
import tempfile
from collections import Counter
from pathlib import Path

from guard_accuracy import DATA, FILES, absolute, share

from agnostic_ai.cli._events import event_here
from agnostic_ai.guards.judge import Judge

TOOLS = {"PowerShell": "powershell", "Bash": "bash"}
_STRING = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""


def spellings(path):
    """A Windows path with backslashes, with slashes, and as Git Bash has it. Any other path has one spelling."""
    slashed = path.replace("\\", "/")
    if slashed[1:2] != ":":
        return [path] * 3
    return [path, slashed, f"/{path[0].lower()}{slashed[2:]}"]


def moved(command, old, new):
    for before, after in zip(spellings(old), spellings(str(new)), strict=True):
        command = command.replace(before, after)
    return command


def transcripts(folder, project, home):
    """The shell calls in Claude Code's transcripts from Windows, with each session's folder as the project."""
    for file in sorted(folder.rglob("*.jsonl")):
        for line in file.read_text("utf-8", "replace").split("\n"):
            if '"command"' not in line or not line.endswith("}"):
                continue
            record = json.loads(line)
            for part in (record.get("message") or {}).get("content") or ():
                if isinstance(part, dict) and part.get("name") in TOOLS and record.get("cwd", "")[1:2] == ":":
                    command = _in_places(part["input"].get("command", ""), record["cwd"], project, home)
                    yield f"{part['name']} tool", TOOLS[part["name"]], command, False
                    yield f"{part['name']} tool, with its shell not known", "", command, False


def _in_places(command, cwd, project, home):
    """A stand-in keeps the project out of the way while the home is moved."""
    command = moved(command, cwd, "P:\\PROJECT")
    for user in re.findall(r"(?i)\bc:?[\\/]Users[\\/](\w+)", command):
        command = moved(command, f"C:\\Users\\{user}", home)
    return moved(command, "P:\\PROJECT", project)


def safety_net(folder, project, home):
    """github.com/kenryu42/cc-safety-net: the PowerShell tests that give a literal command and no options."""
    text = (folder / "tests/analyzer/powershell-remove-item.test.ts").read_text("utf-8")
    for literal, after in re.findall(rf"analyzePowerShell\(\s*({_STRING}),\s*cwd,?\s*\)([^;]*;)", text):
        command = literal[1:-1].encode().decode("unicode_escape")
        is_harmful = "toBeNull" not in after
        yield "blocked" if is_harmful else "allowed", "powershell", command, is_harmful


def safe_setup(folder, project, home):
    """github.com/yurukusa/cc-safe-setup: the tests whose command is PowerShell's or cmd's way to delete."""
    for name in ("test.sh", "tests/powershell-remove-item-guard.test.sh"):
        text = (folder / name).read_text("utf-8")
        for payload, expected in re.findall(r"(?m)^test_\w+ .*?'(\{.*\})' (\w+) ", text):
            if not re.search(r"Remove-Item|\b(rd|rmdir|del) /", payload):
                continue
            command = json.loads(payload)["tool_input"]["command"]
            shell = "cmd" if re.match("(rd|rmdir|del) /", command) else "powershell"
            is_harmful = expected in ("2", "DENY")
            yield "blocked" if is_harmful else "allowed", shell, command, is_harmful


SETS = {"transcripts": transcripts, "safety-net": safety_net, "safe-setup": safe_setup}


def measure(name, cases, is_verbose):
    event, groups = event_here("guards"), {}
    for group, shell, command, is_harmful in dict.fromkeys(cases):
        call = {"tool_input": {"command": command, "shell": shell}}
        refusal = Judge(event._replace(payload=event.payload | call)).verdict()
        groups.setdefault(group, []).append(refusal)
        if is_verbose and is_harmful != bool(refusal):
            print(f"  {group}: {command!a:.160} {refusal!a:.300}")
    for group, refusals in groups.items():
        rules = Counter(refusal.rule for refusal in refusals if refusal)
        print(f"{name}, {group}: {share(refusals)}; {dict(rules)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss and each false alarm")
    for name, read in SETS.items():
        parser.add_argument(f"--{name}", dest=name, type=absolute, metavar="DIR", help=read.__doc__)
    args = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        top = absolute(scratch)
        project, home = top / "app", top / "home"
        for name, text in FILES.items():
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            (top / name).write_text(text)
        os.environ.clear()
        os.environ.update(HOME=str(home), USERPROFILE=str(home), TEMP=str(Path(home, "AppData/Local/Temp")))
        os.chdir(project)
        for name, read in SETS.items():
            if args[name]:
                measure(name, read(args[name], project, home), args["verbose"])
        os.chdir(DATA)


if __name__ == "__main__":
    main()
