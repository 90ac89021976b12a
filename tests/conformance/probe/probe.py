#!/usr/bin/env python3
"""Run a real coding harness against a mock model and print what it sent.

The harness gets an empty environment, a throwaway HOME, a dummy key and fresh
network and PID namespaces, so it reaches only the mock and nothing it starts
outlives the run. Linux only. Request bodies go to stdout, one JSON document a
line; the harness's own output goes to stderr. Arguments after `--` are handed
to the harness.

Harnesses are looked for under $HARNESS_PREFIX (default: "harness" in the system
temp folder), as ../install.py leaves them. A Node in node/bin is preferred to the
one on PATH. The file system is not isolated.

Exit status: 0 the harness sent a request and ended well; 1 it failed, timed out
or sent none; 2 it could not be started.
"""

from __future__ import annotations

import argparse
import fcntl
import json
import os
import pwd
import shlex
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from harnesses import HARNESSES
from launch import NotInstalled, Setup
from mock_model import MockModel, Subagent

INSIDE = "--inside-namespace"
SIOCSIFFLAGS, IFF_UP = 0x8914, 0x1


def tool_call(text: str) -> tuple[str, dict]:
    name, _, arguments = text.partition("=")
    return name, json.loads(arguments or "{}")


def assignment(text: str) -> tuple[str, str]:
    name, value = text.split("=", 1)
    return name, value


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("harness", choices=HARNESSES)
    add("project", type=Path, metavar="PROJECT_DIR", help="a scratch project; the harness may write in it")
    add("--home", type=Path, metavar="DIR", help="use and keep this throwaway HOME; mock settings are merged into it")
    add("--prompt", default="PROBE_PROMPT")
    add("--call", type=tool_call, action="append", default=[], metavar="TOOL=JSON", help="script a tool call")
    add("--subagent-call", type=tool_call, action="append", default=[], metavar="TOOL=JSON", help="for a subagent")
    add("--env", type=assignment, action="append", default=[], metavar="NAME=VALUE", help="set for the harness")
    add("--untrusted", action="store_true", help="leave out the step that trusts the project")
    add("--input-tokens", type=int, default=10, help="usage reported with a scripted call; large provokes compaction")
    add("--full", action="store_true", help="print method, path and headers too, for every request")
    add("--timeout", type=float, default=120, metavar="SECONDS")
    add("--patience", type=float, default=3, metavar="SECONDS", help="from RATE_LIMIT or KILL until it is killed")
    add("--switch", action="store_true", help="start it by `agnostic-ai switch`, which supplies the prompt")
    add("--first", type=shlex.split, action="append", default=[], metavar="ARGS", help="run the harness so beforehand")
    split = argv.index("--") if "--" in argv else len(argv)
    args = parser.parse_args(argv[:split])
    args.extra = argv[split + 1 :]
    if not args.project.is_dir():
        parser.error(f"{args.project} is not a folder")
    return args


def launch_isolated(argv: list[str]) -> int:
    """Run this script again in new namespaces, with an environment built from nothing."""
    args = parse(argv)
    real_homes = {Path.home().resolve(), Path(pwd.getpwuid(os.getuid()).pw_dir).resolve()}
    if args.home and args.home.resolve() in real_homes:
        return fail("--home must be a throwaway folder, not your real home")
    unshare = shutil.which("unshare")
    if not unshare:
        return fail("unshare (util-linux) is needed")
    prefix = Path(os.environ.get("HARNESS_PREFIX") or Path(tempfile.gettempdir(), "harness")).resolve()
    node = shutil.which("node", path=prefix / "node" / "bin") or shutil.which("node")
    command = [unshare, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    if os.geteuid() != 0:
        command.append("--map-root-user")
    command += [sys.executable, "-B", str(Path(__file__).resolve()), INSIDE, *argv]
    with tempfile.TemporaryDirectory(prefix="probe-") as scratch:
        home = (args.home or Path(scratch, "home")).resolve()
        tools, tmp = Path(scratch, "bin"), Path(scratch, "tmp")
        for folder in (home, tools, tmp):
            folder.mkdir(parents=True, exist_ok=True)
        # Linked singly: their own folders may hold other, real agent programs.
        (tools / "python3").symlink_to(Path(sys.executable).resolve())
        if (program := Path(sys.executable).with_name("agnostic-ai")).exists():
            (tools / "agnostic-ai").symlink_to(program)
        if node:
            (tools / "node").symlink_to(node)
        env = {
            "HARNESS_PREFIX": str(prefix),
            "HOME": str(home),
            "TMPDIR": str(tmp),
            "PATH": f"{tools}{os.pathsep}{os.defpath}",
            "LANG": "C.UTF-8",
            "TERM": "dumb",
            "NO_COLOR": "1",
            "DO_NOT_TRACK": "1",
        }
        return subprocess.run(command, env=env, check=False).returncode


def run_inside(argv: list[str]) -> int:
    """Serve the mock and run the harness. As PID 1, our exit ends all it left behind."""
    args = parse(argv)
    if os.getpid() != 1:
        return fail("not inside the probe's own namespaces")
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    server = MockModel(args.call, args.input_tokens)
    if args.subagent_call:
        server.subagent = Subagent(args.subagent_call, args.prompt)
    threading.Thread(target=server.serve_forever, daemon=True).start()

    prefix, project = Path(os.environ.pop("HARNESS_PREFIX")), args.project.resolve()
    setup = Setup(prefix, Path(os.environ["HOME"]), project, server.url, args.prompt, not args.untrusted)
    try:
        command, harness_env = HARNESSES[args.harness](setup)
    except NotInstalled as error:
        return fail(str(error))
    if args.switch:
        command = through_switch(args.harness, command, args.prompt)
    env = {**os.environ, "PWD": str(project), **harness_env, **dict(args.env)}
    for arguments in args.first:
        options = {"cwd": project, "env": env, "stdin": subprocess.DEVNULL, "timeout": args.timeout}
        if subprocess.run([command[0], *arguments], stdout=sys.stderr, check=False, **options).returncode:
            return fail(f"`{shlex.join(arguments)}` failed")
    process = subprocess.Popen(command + args.extra, cwd=project, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    threading.Thread(target=kill_when_stopped, args=(process, server, args.patience), daemon=True).start()
    try:
        status: int | str = process.wait(args.timeout)
    except subprocess.TimeoutExpired:
        status = "timeout"

    posts = [request["body"] for request in server.requests if request["method"] == "POST"]
    for record in server.requests if args.full else posts:
        print(json.dumps(record, ensure_ascii=False))
    print(f"probe: {args.harness} ended with {status} after {len(posts)} request(s)", file=sys.stderr)
    return 0 if status == 0 and posts else 1


def through_switch(harness: str, command: list[str], prompt: str) -> list[str]:
    """Put the harness on the probe's PATH, and hand its arguments to `switch` without the prompt."""
    program, *arguments = command
    Path(os.environ["PATH"].split(os.pathsep)[0], Path(program).name).symlink_to(program)
    return ["agnostic-ai", "switch", harness, "--", *(word for word in arguments if word != prompt)]


def kill_when_stopped(process: subprocess.Popen, server: MockModel, patience: float) -> None:
    """Some harnesses retry a 429 for ever, and a request at KILL is never answered."""
    server.stopped.wait()
    time.sleep(patience)
    process.kill()


def fail(message: str) -> int:
    print(f"probe: {message}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    arguments = sys.argv[1:]
    sys.exit(run_inside(arguments[1:]) if arguments[:1] == [INSIDE] else launch_isolated(arguments))
