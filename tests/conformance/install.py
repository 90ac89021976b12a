"""Installs pinned harnesses into a cache folder. Their install scripts never run."""

import json
import os
import platform
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from agnostic_ai.base.files import locked

PREFIX = Path(os.environ.get("HARNESS_PREFIX") or Path(__file__).parents[2] / ".cache/harnesses").absolute()
PROCESSOR = "arm64" if platform.machine() == "aarch64" else "x64"
NPM = {
    "claude": ("@anthropic-ai/claude-code", "2.1.358"),
    "codex": ("@openai/codex", "0.177.3"),
    "copilot": ("@github/copilot", "1.0.102"),
    "factory": (f"@factory/cli-linux-{PROCESSOR}", "0.225.2"),  # the program itself, without its launcher
    "gemini": ("@google/gemini-cli", "0.72.0"),
    "openclaw": ("openclaw", "2026.9.6"),
    "opencode": ("opencode-ai", "1.19.5"),
    "pi": ("@earendil-works/pi-coding-agent", "1.10.0"),
    "qoder": ("@qoder-ai/qodercli", "1.1.52"),
    "qwen": ("@qwen-code/qwen-code", "0.24.4"),
}
HERMES = "hermes-agent[mcp]==0.19.0"
NODE = (24, 16)
RUN_ON_ANY_NODE = ("claude", "codex", "factory", "hermes", "opencode")


@cache
def isolation_problem():
    if platform.system() != "Linux" or not shutil.which("unshare"):
        return "it takes Linux and `unshare`"
    as_root = ["--map-root-user"] if os.geteuid() else []
    tried = subprocess.run(
        ["unshare", *as_root, "--net", "--pid", "--fork", "--mount-proc", "true"], capture_output=True
    )
    return tried.stderr.decode() or "unshare failed" if tried.returncode else None


def install(name, environment):
    PREFIX.mkdir(parents=True, exist_ok=True)

    def run(*command):
        subprocess.run(command, env=environment, check=True)

    with locked(PREFIX):
        if name not in RUN_ON_ANY_NODE:
            install_node(environment)
        if name == "hermes":
            if not (PREFIX / "hermes/bin/hermes").exists():
                run(sys.executable, "-m", "venv", PREFIX / "hermes")
                run(PREFIX / "hermes/bin/pip", "install", "--quiet", HERMES)
            return
        package, version = NPM[name]
        prefix = PREFIX / "openclaw" if name == "openclaw" else PREFIX
        manifest = prefix / "node_modules" / package / "package.json"
        if not manifest.exists() or json.loads(manifest.read_text())["version"] != version:
            run("npm", "install", "--ignore-scripts", "--save-exact", "--prefix", prefix, f"{package}@{version}")


def install_node(environment):
    """A Node that is new enough: the one on PATH, else conda-forge's."""
    path = os.pathsep.join([str(PREFIX / "node/bin"), environment["PATH"]])
    if node := shutil.which("node", path=path):
        version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
        if tuple(map(int, version.lstrip("v").split(".")[:2])) >= NODE:
            if not Path(node).is_relative_to(PREFIX):
                (PREFIX / "node/bin").mkdir(parents=True, exist_ok=True)
                (PREFIX / "node/bin/node").symlink_to(node)
            return
    wanted = f"nodejs>={NODE[0]}.{NODE[1]}"
    if not shutil.which("micromamba", path=path):
        raise RuntimeError(f"this harness needs {wanted} on PATH, or micromamba to install it")
    command = ["micromamba", "create", "-y", "-q", "-p", PREFIX / "node", "-c", "conda-forge", wanted]
    subprocess.run(command, env=environment, check=True)
