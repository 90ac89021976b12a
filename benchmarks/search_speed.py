"""Keyword search over 100,000 entries as a whole process, against a bare Python start.

Entries have 8 to 24 made-up words, drawn with Zipf frequencies from 20,000. Exits with 1 if a target is missed.
Needs Linux or macOS.

  python benchmarks/search_speed.py
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
import venv
from itertools import accumulate
from pathlib import Path
from statistics import median

MAX_RATIO = 10
MAX_MEGABYTES = 100
PROGRAM = Path(sys.executable).with_name("agnostic-ai")
# By each word's rank in frequency. The first is in about three entries of four, the tenth in one of seven.
QUERIES = {
    "one rare word": [5000],
    "four words, mixed": [10, 60, 400, 3000],
    "eight words, mixed": [2, 15, 30, 80, 200, 700, 2000, 9000],
    "three common words": [5, 10, 20],
    "the commonest word": [0],
    "the same, with a rare one": [0, 5000],
}


def write_entries(folder, total, files):
    chance = random.Random(1)
    words = ["".join(chance.choices("bcdfghklmnprtvz", k=3) + chance.choices("aiou", k=3)) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for file in range(files):
        path = folder / f"role{file % 10}" / f"category{file // 10}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w") as out:
            for number in range(file, total, files):
                text = " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(8, 24)))
                out.write(f"- [2026-01-01] {text} <!-- id:{number:08x} -->\n")
    return words


def cost(command, project):
    """CPU time in milliseconds, which a busy machine disturbs less than the clock; and peak memory in MB."""
    variables = os.environ | {"AGNOSTIC_AI_HOME": str(project / "home")}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    with subprocess.Popen(command, cwd=project, env=variables, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status or (command[0] == PROGRAM and not output):
        sys.exit(f"{command} failed, or found nothing")
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--files", type=int, default=50, help="how many role and category files hold them")
    parser.add_argument("--runs", type=int, default=9)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temp:
        project, search = Path(temp), [PROGRAM, "memory", "search"]
        (project / "agnostic-ai.yaml").write_text("targets: [claude]\n")
        venv.create(project / "bare", symlinks=True)  # an editable install slows every start, flattering the ratio
        entries = project / ".agnostic-ai/memory/entries"
        words = write_entries(entries, args.entries, args.files)
        milliseconds, megabytes = cost([*search, "--refresh"], project)
        print(f"first index of {args.entries:,} entries: {milliseconds / 1000:.1f} s, {megabytes:.0f} MB")

        def compared(label, arguments, before=lambda: None):
            ratios, times, peaks = [], [], []
            for _ in range(args.runs):
                before()
                bare, _ = cost([project / "bare/bin/python", "-c", "pass"], project)
                milliseconds, megabytes = cost([*search, *arguments], project)
                ratios.append(milliseconds / bare)
                times.append(milliseconds)
                peaks.append(megabytes)
            print(f"{label:<28}{median(ratios):5.1f} x{median(times):6.0f} ms{max(peaks):5.0f} MB")
            return median(ratios) <= MAX_RATIO and max(peaks) <= MAX_MEGABYTES

        def append():
            with (entries / "role0/category0.md").open("a") as out:
                out.write(f"- one more entry at {time.time()}\n")

        queries = {label: [words[rank] for rank in ranks] for label, ranks in QUERIES.items()}
        usual = queries["four words, mixed"]
        met = [compared(label, query) for label, query in queries.items()]
        met += [compared("four words, one role", [*usual, "--role", "role0"])]
        met += [compared("four words, after an append", usual, append)]
    print(f"targets: {MAX_RATIO} x a bare Python start, {MAX_MEGABYTES} MB: {'met' if all(met) else 'MISSED'}")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
