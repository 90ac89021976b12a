"""Installs the three tools, and times one process."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from timing import projects

REPO = Path(__file__).resolve().parents[2]
RULESYNC, RULER = "rulesync@17.0.0", "@intellectronica/ruler@0.3.44"
OLDEST_NODE = 22


class Tool(NamedTuple):
    name: str
    write_project: Callable  # returns the rule to change
    sync: list
    check: list | None


class Sample(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class Runner:
    """Every process gets a temporary home and none of the caller's settings."""

    def __init__(self, scratch, counts_cpu):
        self.scratch = scratch
        self.counts_cpu = counts_cpu
        (scratch / "home").mkdir()
        path = os.pathsep.join([os.path.dirname(shutil.which("git")), os.defpath])
        self.environment = {"HOME": str(scratch / "home"), "TMPDIR": str(scratch), "PATH": path, "LANG": "C.UTF-8"}

    def time(self, command, folder, stdin=""):
        (self.scratch / "stdin").write_text(stdin)
        with open(self.scratch / "stdin") as given, open(self.scratch / "output", "w+") as output:
            start = time.perf_counter()
            streams = {"stdin": given, "stdout": output, "stderr": output}
            process = subprocess.Popen(command, cwd=folder, env=self.environment, **streams)
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            text = output.read()
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} exited with {process.returncode}:\n{text[-2000:]}")
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Sample(usage.ru_utime + usage.ru_stime if self.counts_cpu else elapsed, megabytes, text)

    def forget_records(self):
        shutil.rmtree(self.scratch / f"agnostic-ai-{os.getuid()}", ignore_errors=True)

    def git(self, folder, *arguments):
        settings = ("user.name=bench", "user.email=bench@example.com", "gc.auto=0", "maintenance.auto=false")
        self.time(["git", *(word for setting in settings for word in ("-c", setting)), *arguments], folder)

    def commit(self, folder):
        for arguments in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "work")):
            self.git(folder, *arguments)


def default_cache():
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "agnostic-ai-bench"


def install_ours(cache, scratch):
    """A wheel of this checkout, in an environment that holds nothing else but its dependencies."""
    venv, source = cache / f"venv-{sys.version_info.major}.{sys.version_info.minor}", scratch / "source"
    if not venv.exists():
        _run(sys.executable, "-m", "venv", "--without-pip", venv)
    # From a copy, since a build leaves files behind, and would pick up those of an earlier one.
    shutil.copytree(REPO, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    _run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", source)
    program = venv / "bin/agnostic-ai"
    return Tool("agnostic-ai", projects.agnostic_ai, [program, "sync"], [program, "sync", "--check"])


def install_peers(cache):
    """The two tools, and the version of Node that runs them."""
    node, prefix = _node(cache), cache / "-".join(name.rpartition("/")[2] for name in (RULESYNC, RULER))
    if not (prefix / "package-lock.json").exists():
        _npm(node, prefix, RULESYNC, RULER)
    rulesync, ruler = ([node, prefix / "node_modules/.bin" / name] for name in ("rulesync", "ruler"))
    return [
        Tool("rulesync", projects.rulesync, [*rulesync, "generate"], [*rulesync, "generate", "--check"]),
        Tool("ruler", projects.ruler, [*ruler, "apply", "--no-gitignore", "--no-backup"], None),
    ], _node_version(node)


def _node(cache):
    on_path = shutil.which("node")
    if on_path and int(_node_version(on_path).partition(".")[0]) >= OLDEST_NODE:
        return Path(on_path)
    node = cache / "node/bin/node"
    if not node.exists():
        if not shutil.which("micromamba"):
            sys.exit(
                f"The other tools need Node {OLDEST_NODE} or later: put it or micromamba on PATH, or pass --alone."
            )
        _run("micromamba", "create", "-y", "-p", cache / "node", "-c", "conda-forge", "nodejs=24")
    return node


def _node_version(node):
    return _run(node, "--version").strip().removeprefix("v")


def _npm(node, prefix, *packages):
    path = os.pathsep.join([str(node.parent), os.environ["PATH"]])
    _run("npm", "install", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", *packages, PATH=path)


def _run(*command, **variables):
    done = subprocess.run(command, env=os.environ | variables, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
