"""Uses each required library once, through an installed command. `make lowest` runs it with their oldest versions."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(sys.executable).with_name("agnostic-ai")


def expect(text, status, *arguments):
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    printed = result.stdout + result.stderr
    if result.returncode != status or text not in printed or "Traceback" in printed:
        sys.exit(f"`{' '.join(arguments)}` exited with {result.returncode}:\n{printed}")


def story():
    expect("created", 0, "init", "--demo", "-t", "claude,codex,opencode")
    server = Path(".agnostic-ai/mcps/tools.yaml")
    server.write_text("command: first-tool\n")
    expect("Synced", 0, "sync")
    output = Path(".mcp.json")
    output.write_text(output.read_text().replace("first-tool", "second-tool"))
    expect("second-tool", 1, "sync", "--check")
    expect("tools.yaml", 0, "import", "all")
    expect("Synced", 0, "sync")
    expect("No mistakes", 0, "lint")
    expect("Saved", 0, "memory", "add", "Deploys go through the release branch", "--name", "deploys")
    expect("release branch", 0, "memory", "search", "deploying")
    expect("", 1, "guard", "test", "rm -rf ~")
    server.write_text("command: tool\ntimeout: soon\n")
    expect("timeout", 2, "validate")


def main():
    start = Path.cwd()
    with tempfile.TemporaryDirectory() as scratch:
        home, project = Path(scratch, "home"), Path(scratch, "project")
        home.mkdir()
        project.mkdir()
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(PATH=path, HOME=str(home), USERPROFILE=str(home), TMPDIR=scratch)
        os.chdir(project)
        Path("main.py").touch()
        story()
        os.chdir(start)


if __name__ == "__main__":
    main()
