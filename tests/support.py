"""A temp project with a temp home, driven through the command."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from unittest.mock import patch

import pytest
import yaml
from systems import NO_SH, WINDOWS

from agnostic_ai.cli import main

BIN = Path(sysconfig.get_path("scripts"))
REPO = Path(__file__).parent.parent
EIGHT = "claude, codex, gemini, cursor, copilot, qoder, factory, opencode"


def _system_variables():
    """The variables that the system's own programs need, with a PATH that has git and none of the user's programs."""
    if not WINDOWS:
        return {"PATH": os.defpath}
    kept = {name: os.environ[name] for name in ("COMSPEC", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "WINDIR")}
    folders = [Path(program).parent for program in (sys.executable, shutil.which("git"), kept["COMSPEC"])]
    return kept | {"PATH": os.pathsep.join(map(str, folders))}


SYSTEM = _system_variables()


def home_variables(home):
    """The variables that name the user's home."""
    if not WINDOWS:
        return {"HOME": str(home)}
    folders = {"HOME": "", "USERPROFILE": "", "APPDATA": "AppData/Roaming", "LOCALAPPDATA": "AppData/Local"}
    return {name: str(home / folder) for name, folder in folders.items()}


def clean_environment(home):
    """Nothing of the real user's: no home, no git settings, no variable that moves a harness."""
    identity = {
        f"GIT_{role}_{part}": "test@example.com" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")
    }
    return {
        **SYSTEM,
        **home_variables(home),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(home.parent)),
        "PATH": os.pathsep.join([str(BIN), SYSTEM["PATH"]]),
        "LANG": "C.UTF-8",
        "GIT_CONFIG_NOSYSTEM": "1",
        **identity,
    }


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)


class Folder:
    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.root / name

    def write(self, name, content, mode=None):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        if mode:
            path.chmod(mode)
        return path

    def spec(self, name, content, mode=None):
        return self.write(f".agnostic-ai/{name}", content, mode)

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def has(self, name):
        return os.path.lexists(self.root / name)

    def data(self, name):
        parse = {".toml": tomllib.loads, ".yaml": yaml.safe_load, ".yml": yaml.safe_load}
        return parse.get(Path(name).suffix, json.loads)(self.read(name))

    def frontmatter(self, name):
        text = self.read(name)
        if name.endswith(".mdc"):  # Cursor reads the rest of this line as it stands.
            text = re.sub(r"(?m)^globs: (.+)$", lambda found: f"globs: {json.dumps(found[1])}", text, count=1)
        return yaml.safe_load(text[4 : text.index("\n---\n")]) if text.startswith("---\n") else {}

    def tree(self, without=(".git/",)):
        """Every file's bytes and executable bit."""
        names = {path.relative_to(self.root).as_posix(): path for path in self.root.rglob("*") if path.is_file()}
        return {
            name: (path.read_bytes(), bool(path.stat().st_mode & 0o100))
            for name, path in sorted(names.items())
            if not name.startswith(without)
        }

    def outputs(self):
        return self.tree((".git/", ".agnostic-ai/", "agnostic-ai."))

    def holding(self, marker):
        """The outputs that hold the text."""
        return [name for name, (data, _) in self.outputs().items() if marker.encode() in data]

    def git(self, *arguments, check=True):
        options = {"cwd": self.root, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(["git", *arguments], check=check, **options).stdout

    def commit(self):
        if not self.has(".git"):
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "work")


class Project(Folder):
    def manifest(self, targets="claude, codex", more=""):
        return self.write("agnostic-ai.yaml", f"targets: [{targets}]\n{dedent(more)}")

    def run(self, *arguments, status=0, stdin="", cwd="."):
        """Run the command in this process, and expect the status unless that is None."""
        text = stdin if isinstance(stdin, str) else json.dumps(stdin)
        source, out, err = _stream(text), _stream(""), _stream("")
        with chdir(self.root / cwd), patch("sys.stdin", source), redirect_stdout(out), redirect_stderr(err):
            try:
                code = main(list(map(str, arguments)))
            except SystemExit as leaving:
                code = leaving.code
        result = Result(code, _written(out), _written(err))
        assert status in (None, result.status), result
        return result

    def sync(self, *flags, status=0):
        return self.run("sync", *flags, status=status)

    def check(self, *flags, status=0):
        return self.run("sync", "--check", *flags, status=status)

    def drift(self, *flags):
        return {entry["path"]: entry["action"] for entry in self.check("--json", *flags, status=1).json["writes"]}

    def shell(self, command, stdin="", cwd=".", **variables):
        """Run a command line in sh, as a harness would. Windows has no sh, so the test ends there as skipped."""
        if WINDOWS:
            pytest.skip(NO_SH)
        return self.start(command, stdin, cwd, **variables)

    def start(self, command, stdin="", cwd=".", **variables):
        """Run a command line in the system's own shell, which is sh or cmd."""
        text = stdin if isinstance(stdin, str) else json.dumps(stdin)
        options = {"cwd": self.root / cwd, "env": os.environ | variables, "capture_output": True, "encoding": "utf-8"}
        done = subprocess.run(command, shell=True, input=text, check=False, **options)
        return Result(done.returncode, done.stdout, done.stderr)

    def clone(self, name="clone"):
        self.git("clone", "-q", ".", str(self.root.parent / name))
        return Project(self.root.parent / name)


def remove_tree(folder):
    """Git makes its objects read-only, and Windows does not delete such a file."""
    if WINDOWS:
        for path in folder.rglob("*"):
            path.chmod(0o777)
    shutil.rmtree(folder)


def hook_commands(node):
    """Every command in a parsed hook file."""
    if isinstance(node, dict):
        own = [node[key] for key in ("command", "bash") if isinstance(node.get(key), str)]
        return own + [command for child in node.values() for command in hook_commands(child)]
    return [command for child in node for command in hook_commands(child)] if isinstance(node, list) else []


def only_hook(node):
    """The one command in a parsed hook file, apart from the hook that files refused writes."""
    [command] = [command for command in hook_commands(node) if "hook outbox" not in command]
    return command


def _stream(text):
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n")


def _written(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()
