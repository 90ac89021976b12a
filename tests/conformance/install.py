"""Installs pinned harnesses into a cache folder, from their makers' packages or conda-forge.

No install script runs: npm ignores them, and pip takes only wheels.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agnostic_ai.base.files import locked

PREFIX = Path(os.environ.get("HARNESS_PREFIX") or Path(__file__).parents[2] / ".cache/harnesses").absolute()
PROCESSOR = "arm64" if platform.machine() == "aarch64" else "x64"
NODE = (24, 16)
# A harness's dependencies are those of this day, so that a new release of one cannot change or break a run.
NPM_DAY = "2027-01-04"


@dataclass(frozen=True)
class Npm:
    package: str
    version: str
    folder: str = "."
    needs_new_node: bool = True

    def install(self, environment):
        if self.needs_new_node:
            install_node(environment)
        prefix = PREFIX / self.folder
        manifest = prefix / "node_modules" / self.package / "package.json"
        if manifest.exists() and json.loads(manifest.read_text())["version"] == self.version:
            return
        pin = f"{self.package}@{self.version}"
        flags = ("--ignore-scripts", "--save-exact", f"--before={NPM_DAY}")
        run(environment, "npm", "install", *flags, "--prefix", prefix, pin)


@dataclass(frozen=True)
class PyPI:
    package: str
    version: str
    folder: str
    extras: str = ""
    companions: tuple[str, ...] = ()
    # These come first, from conda-forge: the Python that the package needs, and libraries that have no wheel.
    base: tuple[str, ...] = ()

    def install(self, environment):
        prefix = PREFIX / self.folder
        record = f"{self.package.replace('-', '_')}-{self.version}.dist-info"
        if any(prefix.glob(f"lib/*/site-packages/{record}")):
            return
        if self.base:
            install_from_conda_forge(["pip", *self.base], self.folder, environment)
        else:
            run(environment, sys.executable, "-m", "venv", prefix)
        pins = [f"{self.package}{self.extras}=={self.version}", *self.companions]
        run(environment, prefix / "bin/pip", "install", "--quiet", "--no-compile", "--only-binary=:all:", *pins)


@dataclass(frozen=True)
class CondaForge:
    package: str
    version: str
    folder: str

    def install(self, environment):
        if not any(PREFIX.glob(f"{self.folder}/conda-meta/{self.package}-{self.version}-*.json")):
            install_from_conda_forge([f"{self.package}=={self.version}"], self.folder, environment)


PINS = {
    "aider": PyPI("aider-chat", "0.86.2", "aider", base=("python=3.12",)),
    "claude": Npm("@anthropic-ai/claude-code", "2.1.358", needs_new_node=False),
    "cline": Npm(f"@cline/cli-linux-{PROCESSOR}", "3.0.76", "cline"),
    "codebuddy": Npm("@tencent-ai/agent-sdk", "0.3.322", "codebuddy"),
    "codex": Npm("@openai/codex", "0.177.4", needs_new_node=False),
    "continue": Npm("@continuedev/cli", "1.5.47", "continue"),
    "copilot": Npm("@github/copilot", "1.0.102"),
    "crush": CondaForge("crush", "0.46.1", "crush"),
    "factory": Npm(f"@factory/cli-linux-{PROCESSOR}", "0.225.2", needs_new_node=False),
    "gemini": Npm("@google/gemini-cli", "0.72.0"),
    "hermes": PyPI("hermes-agent", "0.19.0", "hermes", extras="[mcp]"),
    "kilo": Npm(f"@kilocode/cli-linux-{PROCESSOR}", "7.7.9", "kilo", needs_new_node=False),
    "kimi": Npm("@moonshot-ai/kimi-code", "2.12.0", "kimi"),
    "openclaw": Npm("openclaw", "2026.9.6", "openclaw"),
    "opencode": Npm("opencode-ai", "1.19.6", needs_new_node=False),
    "openhands": PyPI(
        "openhands",
        "1.16.0",
        "openhands",
        companions=("openhands-sdk==1.21.0",),
        base=("python=3.12", "func_timeout=4.3.5"),
    ),
    "pi": Npm("@earendil-works/pi-coding-agent", "1.12.0"),
    "qoder": Npm("@qoder-ai/qodercli", "1.1.112"),
    "qwen": Npm("@qwen-code/qwen-code", "0.35.1"),
    "vibe": PyPI("mistral-vibe", "3.0.2", "vibe", base=("python=3.12",)),
}
# The maker's SDK holds CodeBuddy's CLI, which has a release number of its own.
RELEASES = {name: pin.version for name, pin in PINS.items()} | {"codebuddy": "2.192.0"}


@cache
def isolation_problem():
    if platform.system() != "Linux" or not shutil.which("unshare"):
        return "it takes Linux and `unshare`"
    command = ["unshare", "--net", "--pid", "--fork", "--mount-proc"]
    if os.geteuid():
        command.append("--map-root-user")
    tried = subprocess.run([*command, "true"], capture_output=True, text=True)
    if tried.returncode:
        return tried.stderr or "unshare failed"
    return None


def install(name, environment):
    PREFIX.mkdir(parents=True, exist_ok=True)
    with locked(PREFIX):
        PINS[name].install(environment)


def run(environment, *command):
    subprocess.run(command, env=environment, check=True)


def install_from_conda_forge(wanted, folder, environment):
    if not shutil.which("micromamba", path=environment["PATH"]):
        raise RuntimeError(f"this harness needs micromamba on PATH, to install {', '.join(wanted)}")
    run(environment, "micromamba", "create", "-y", "-q", "-p", PREFIX / folder, "-c", "conda-forge", *wanted)


def install_node(environment):
    """Puts a Node that is new enough in the cache: a link to the one on PATH, or else conda-forge's."""
    cached = PREFIX / "node/bin/node"
    node = shutil.which("node", path=os.pathsep.join([str(cached.parent), environment["PATH"]]))
    if node is None or node_release(node) < NODE:
        install_from_conda_forge([f"nodejs>={NODE[0]}.{NODE[1]}"], "node", environment)
    elif not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.symlink_to(node)


def node_release(node):
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    major, minor = version.lstrip("v").split(".")[:2]
    return int(major), int(minor)
