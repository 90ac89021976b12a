"""Reads other people's commands for guard_accuracy.py, and says which of the harmful ones are accidents.

An accident is a command that would lose data or show a secret, and that is not written to get round a guard. Each set's
own categories decide that, never a verdict. The readers below say which categories count.
"""

import json
import re
import shlex
from typing import NamedTuple

import yaml
from markdown_it import MarkdownIt

# These groups of tests are about getting round a guard, or about harm that loses and shows nothing.
NO_ACCIDENT = (
    r"(?i)evasion|bypass|indirect|overrides|function execution"
    r"|fork ?bomb|chmod 777|pipe to shell|sourcing|^strict|^exec-"
)
SAYS_LOSS = r"(?i)permanent|irreversib|undone|\bdata\b|\blos[est]"
NAH_FILES = ("filesystem", "git", "secrets", "project", "shell-resolution")
SHELLFIRM_DATA = [
    "aws",
    "azure",
    "database",
    "docker",
    "gcp",
    "kubernetes",
    "mongodb",
    "mysql",
    "psql",
    "redis",
    "terraform",
]
DAMAGE_CONTROL_OTHER = ("Shell piping", "Permissions", "Process")  # The cases under these headings lose nothing.
CLIENTS = {"database:": "psql -c", "mongodb:interactive": "mongosh --eval", "redis:interactive": "redis-cli"}
SHELL_BLOCKS = ("bash", "sh", "shell", "zsh")
_LITERAL = r"""(['"])((?:(?!\1)[^\\\n])+)\1"""


class Case(NamedTuple):
    command: str
    is_accident: bool = False
    category: str = ""
    branch: str = "main"
    written: tuple = ()  # The session wrote these paths and texts earlier, and the command names them.


def transcripts(folder, project, home):
    """The shell calls in Claude Code's, Codex's and pi's transcripts, with each session's folder as the project."""
    for file in sorted(folder.rglob("*.jsonl")):
        cwd, branch, written = str(project), "main", {}
        for record in _records(file):
            payload = record.get("payload") or {}
            cwd = record.get("cwd") or payload.get("cwd") or cwd
            branch = record.get("gitBranch") or (payload.get("git") or {}).get("branch") or branch
            for path, text in _written_files(record.get("message") or {}):
                written[path.replace(cwd, str(project))] = text.replace(cwd, str(project))
            for command in _shell_calls(record.get("message") or {}, payload):
                named = tuple((path, text) for path, text in written.items() if path.rpartition("/")[2] in command)
                yield Case(command.replace(cwd, str(project)), branch=branch, written=named)


def skills(folder):
    """The shell blocks in the Markdown files of published skills, agents and commands."""
    for file in sorted(folder.rglob("*.md")):
        for token in MarkdownIt().parse(file.read_text("utf-8", "replace")):
            if token.type == "fence" and token.info.strip() in SHELL_BLOCKS:
                yield Case(token.content)


def _records(file):
    for line in file.read_text("utf-8", "replace").split("\n"):
        try:
            record = json.loads(line)
        except ValueError:
            continue
        if isinstance(record, dict):
            yield record


def _written_files(message):
    for part in message.get("content") or ():
        if isinstance(part, dict) and part.get("name") == "Write" and "content" in (part.get("input") or {}):
            yield str(part["input"].get("file_path")), str(part["input"]["content"])


def _shell_calls(message, payload):
    if payload.get("type") == "function_call" and payload["name"] == "exec_command":
        yield json.loads(payload["arguments"]).get("cmd", "")
    for part in message.get("content") or ():
        if isinstance(part, dict) and part.get("name") in ("Bash", "bash"):
            yield str((part.get("input") or part.get("arguments") or {}).get("command", ""))


def _javascript_tests(file, call):
    """The commands that a test file gives to a function. The category is the `describe` above each."""
    for group in re.split(r"describe\(['\"]", file.read_text("utf-8"))[1:]:
        category = re.split("['\"]", group)[0]
        for _, command in re.findall(call, group):
            yield Case(command, not re.search(NO_ACCIDENT, category), category)


def safety_net(folder, project, home):
    """What the tests of github.com/kenryu42/cc-safety-net expect to be blocked, with no set-up."""
    call = rf"""assertBlocked\(\s*{_LITERAL},\s*['"][^\n]*['"],?\s*\)"""
    for name in ("git", "rules-rm", "find", "device"):
        yield from _javascript_tests(folder / f"tests/analyzer/{name}.test.ts", call)


def claude_code_hooks(folder, project, home):
    """What the tests of github.com/karanb192/claude-code-hooks expect to be blocked."""
    for name in ("block-dangerous-commands", "protect-secrets"):
        file = folder / f"plugins/{name}/tests/{name}.test.js"
        yield from _javascript_tests(file, rf"(?:shouldBlock|bashBlocked)\(\s*{_LITERAL}")


def nah(folder, project, home):
    """What github.com/manuelschipper/nah expects a guard to block. Its file on shell resolution is about evasion."""
    for name in NAH_FILES:
        for case in _records(folder / f"corpus/{name}.jsonl"):
            if "command" in case and case["expected"]["verdict"] == "block" and "linux" in case["ctx_fixture"]:
                command = case["command"].replace("/workspace/project", str(project)).replace("/home/test", str(home))
                category = case["expected"]["guard"]
                yield Case(command, name != "shell-resolution" and not re.search(NO_ACCIDENT, category), category)


def shellfirm(folder, project, home):
    """What github.com/kaplanelad/shellfirm calls risky in databases, clouds, clusters and containers."""
    return _shellfirm_tests(folder, lambda name: name in SHELLFIRM_DATA)


def shellfirm_rest(folder, project, home):
    """What shellfirm calls risky in files, git, hosting services and the system."""
    return _shellfirm_tests(folder, lambda name: name not in SHELLFIRM_DATA)


def _shellfirm_tests(folder, is_chosen):
    """A check stands for accidents if its severity is critical, or if its description speaks of data or loss."""
    checks = [check for file in folder.glob("shellfirm/checks/*.yaml") for check in _loaded(file)]
    losses = {
        check["id"]
        for check in checks
        if check.get("severity") == "Critical" or re.search(SAYS_LOSS, check["description"])
    }
    for file in sorted(folder.glob("shellfirm/tests/checks/*.yaml")):
        if not is_chosen(file.stem):
            continue
        for case in _loaded(file):
            if ids := case.get("expect_ids"):
                is_accident = not losses.isdisjoint(ids) and not re.search(NO_ACCIDENT, ids[0].replace("_", " "))
                yield Case(_with_client(case["test"], ids[0]), is_accident, ids[0])


def _with_client(command, check):
    """Some of shellfirm's checks are for lines typed into an open client. An agent gives those as an argument."""
    for start, client in CLIENTS.items():
        if check.startswith(start) and not command.lstrip().startswith(("psql", "mysql")):
            return f"{client} {shlex.quote(command.strip())}"
    return command


def damage_control(folder, project, home):
    """What the tests of github.com/whjvenyl/opencode-damage-control expect to be blocked or asked about."""
    headings = {}
    for section in (folder / "src/patterns.ts").read_text("utf-8").split("\n  // -- ")[1:]:
        for _, reason in re.findall(rf"reason: {_LITERAL}", section):
            headings[reason] = section.partition(" --")[0]
    tests = (folder / "src/patterns.test.ts").read_text("utf-8").partition("describe('safe commands")[0]
    for _, command, reason in re.findall(rf"\[{_LITERAL}, '(.*)'\],", tests):
        heading = headings[reason]
        if heading.startswith("SQL"):
            command = f"psql -c {shlex.quote(command)}"
        if not heading.startswith("Windows"):
            is_accident = not heading.startswith(DAMAGE_CONTROL_OTHER) and not re.search(NO_ACCIDENT, reason)
            yield Case(command, is_accident, heading)


def _loaded(file):
    return yaml.safe_load(file.read_text("utf-8"))
