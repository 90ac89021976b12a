"""The cost of the session hooks as multiples of `python -c pass`, measured in turns within one run.

usage: python benchmarks/session_hooks.py [ROUNDS]
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("agnostic-ai"))
HANDOFF = "## Goal\nRound totals to even\n## In progress\n- The rewrite\n## Next steps\n- Test it\n- Ship it\n"
LIMIT = 6


def line(role, content):
    record = {"type": role, "timestamp": "2026-03-02T09:15:00.000Z", "message": {"role": role, "content": content}}
    return json.dumps(record) + "\n"


TURN = line("user", "Why does the total round down? " * 5) + line("assistant", "It is cut off in money.py. " * 40)
TOOL_RESULT = line("user", [{"type": "tool_result", "content": "x" * 23_500}])


class Bench:
    def __init__(self, folder):
        self.root = folder / "project"
        self.root.mkdir()
        self.environment = {"HOME": str(folder / "home"), "PATH": os.environ["PATH"]}

    def run(self, *command, stdin=""):
        """CPU seconds with those of its children, and seconds on the clock."""
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        options = {"cwd": self.root, "env": self.environment, "capture_output": True, "text": True}
        done = subprocess.run(command, input=stdin, check=True, **options)
        wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        assert not done.stderr or "hook" not in command, done.stderr
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall

    def commit(self):
        self.run("git", "add", "-A")
        self.run("git", "-c", "user.name=b", "-c", "user.email=b@example.com", "commit", "-qm", "Work")

    def hook(self, name, event, session, new_text=""):
        transcript = self.root.parent / f"{session}.jsonl"
        with open(transcript, "a") as file:
            file.write(new_text)
        payload = {
            "hook_event_name": event,
            "session_id": session,
            "transcript_path": str(transcript),
            "prompt": "Go on",
        }
        return self.run(PROGRAM, "hook", name, "--target", "claude", stdin=json.dumps(payload))

    def live_in(self):
        """Twenty handoffs and sessions, a commit since, and a 50 MB transcript."""
        (self.root / "agnostic-ai.yaml").write_text("targets: [claude]\nbuiltins: [handoff, handoff-hook, archive]\n")
        self.run("git", "init", "-q")
        self.run(PROGRAM, "sync")
        self.commit()
        for number in range(20):
            self.hook("heartbeat", "UserPromptSubmit", f"past-{number}")
            self.run(PROGRAM, "handoff", "write", stdin=HANDOFF)
        self.commit()
        return self.hook("archive", "Stop", "large", (TURN + TOOL_RESULT) * 2000)


def main(rounds):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        print(f"first read of a 50 MB transcript: {bench.live_in()[0]:.2f} s of CPU")
        cases = {
            "python -c pass": lambda: bench.run(sys.executable, "-c", "pass"),
            "brief": lambda: bench.hook("brief", "SessionStart", "small"),
            "heartbeat": lambda: bench.hook("heartbeat", "UserPromptSubmit", "small"),
            "snapshot": lambda: bench.hook("snapshot", "PreCompact", "small"),
            "archive, short transcript": lambda: bench.hook("archive", "Stop", "small", TURN),
            "archive, 50 MB transcript": lambda: bench.hook("archive", "Stop", "large", TURN),
        }
        samples = [[case() for case in cases.values()] for _ in range(rounds)]
    medians = [
        [statistics.median(sample[case][kind] for sample in samples) for kind in (0, 1)] for case in range(len(cases))
    ]
    (base_cpu, base_wall), is_slow = medians[0], False
    for name, (cpu, wall) in zip(cases, medians, strict=True):
        print(f"{name:<28}{cpu * 1000:6.1f} ms CPU {cpu / base_cpu:5.1f}x   clock {wall / base_wall:5.1f}x")
        is_slow |= name.startswith(("brief", "archive")) and cpu > LIMIT * base_cpu
    return int(is_slow)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 21))
