"""Times `switch --print` and `hook brief` with a 50 MB transcript and 2,000 older sessions on disk."""

import json
import os
import random
import re
import shutil
import sys
import time

from timing.report import BARE, progress

SIZE, OLDER = 50 * 10**6, 2000
SHAPES = {"a request every 40 commands": 40, "one request, at the start": SIZE}
REQUEST = "Round the invoice totals to even, and leave the public API as it is."
OUTPUT = 'def round_total(lines):\n    return sum(line["price"] for line in lines)  # "cut off"\n'


def line(record):
    return json.dumps(record, separators=(",", ":")) + "\n"


def claude_line(root, session, role, content):
    ids = {"parentUuid": "0" * 36, "isSidechain": False, "promptId": "1" * 36}
    rest = {"uuid": "2" * 36, "cwd": str(root), "sessionId": session, "version": "2.1.358", "gitBranch": "main"}
    return line({**ids, "type": role, "message": {"role": role, "content": content}, **rest})


def write_large(path, root, asks_every):
    """Commands with 0.5 to 16 kB of output, a request every so many commands, and a failure at the end."""
    with open(path, "w") as file:
        number = 0
        while file.tell() < SIZE:
            if number % asks_every == 0:
                file.write(claude_line(root, "large", "user", f"{REQUEST} This is part {number}."))
            number += 1
            call = {"type": "tool_use", "id": f"t{number}", "name": "Bash", "input": {"command": f"cat {number}.py"}}
            result = {"tool_use_id": f"t{number}", "type": "tool_result", "content": OUTPUT * 6 * 2 ** (number % 6)}
            file.write(claude_line(root, "large", "assistant", [call]) + claude_line(root, "large", "user", [result]))
        failure = {"tool_use_id": "last", "type": "tool_result", "content": "Exit code 1\nFAILED", "is_error": True}
        file.write(claude_line(root, "large", "assistant", [call | {"id": "last"}]))
        file.write(claude_line(root, "large", "user", [failure]))


def furnish(runner, program, root, asks_every):
    """A synced project and its sessions. Half of the older ones are Claude's, and half are Codex's."""
    claude = runner.scratch / "home/.claude/projects" / re.sub(r"\W", "-", str(root))
    codex = runner.scratch / "home/.codex/sessions/2026/01/01"
    for made in (root, claude, codex):
        made.mkdir(parents=True)
    for number in range(OLDER // 2):
        texts = {
            claude / f"old-{number}.jsonl": claude_line(root, f"old-{number}", "user", REQUEST),
            codex / f"rollout-2026-old{number}.jsonl": line(
                {"type": "session_meta", "payload": {"id": f"old{number}", "cwd": str(root)}}
            ),
        }
        for path, text in texts.items():
            path.write_text(text)
            os.utime(path, (time.time() - 3600 - number,) * 2)
    write_large(claude / "large.jsonl", root, asks_every)
    (root / "agnostic-ai.yaml").write_text("targets: [claude, codex]\nbuiltins: [handoff, handoff-hook]\n")
    runner.time([program, "sync"], root)
    time.sleep(1)  # Git would read again, at every `status`, the files that are as new as its index.
    runner.commit(root)
    runner.time([program, "sync"], root)


def measure(runner, ours, rounds):
    """The samples for each shape of transcript. A shape's sessions are removed before the next is made."""
    progress("switch")
    program = ours.sync[0]
    start = json.dumps({"hook_event_name": "SessionStart", "session_id": "new"})
    calls = [
        (BARE, [program.with_name("python"), "-c", "pass"]),
        ("switch --print", [program, "switch", "--print"]),
        ("hook brief", [program, "hook", "brief", "--target", "codex"]),
    ]
    by_shape = {}
    for shape, asks_every in SHAPES.items():
        root = runner.scratch / f"switch-{asks_every}"
        furnish(runner, program, root, asks_every)
        samples = by_shape[shape] = {name: [] for name, _ in calls}
        for number in range(rounds):
            for name, command in random.Random(number).sample(calls, len(calls)):
                sample = runner.time(command, root, start)
                if name != BARE and not (REQUEST in sample.output and "FAILED" in sample.output):
                    sys.exit(f"{name} did not give the work state:\n{sample.output}")
                samples[name].append(sample)
        for folder in (".claude", ".codex"):
            shutil.rmtree(runner.scratch / "home" / folder)
    return by_shape
