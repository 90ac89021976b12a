"""Time agnostic-ai beside rulesync and ruler, and print the tables of docs/performance.md.

Needs Linux or macOS, git, and access to PyPI and npm. The method is described in docs/performance.md.
"""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from timing import hooks, large, report, switch, syncs, tools

SCALES = {"1x": 1, "10x": 10, "100x": 100}
ROUNDS = {"1x": 7, "10x": 5, "100x": 3, "large": 7, "hooks": 101, "switch": 31}
QUICK_ROUNDS = {"1x": 1, "10x": 1, "100x": 1, "large": 1, "hooks": 5, "switch": 5}


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(ROUNDS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="one round of each section, and 100x only if it is named")
    parser.add_argument("--alone", action="store_true", help="leave out rulesync and ruler")
    parser.add_argument("--cpu", action="store_true", help="report CPU time, which suffers less on a busy machine")
    parser.add_argument("--cache", type=Path, default=tools.default_cache(), help="where the tools are installed")
    args = parser.parse_args()
    for section in args.sections:
        if section not in ROUNDS:
            parser.error(f"there is no section `{section}`; choose from {', '.join(ROUNDS)}")
    if not args.sections:
        args.sections = list(ROUNDS)
        if args.quick:
            args.sections.remove("100x")
    return args


def measure(sections, rounds, runner, ours, peers):
    """The tables of these sections, in the order of docs/performance.md."""
    last_tables = []
    if "hooks" in sections:
        last_tables.append(report.hook_table(hooks.measure(runner, ours, rounds["hooks"])))
    if "switch" in sections:
        last_tables.append(report.switch_table(switch.measure(runner, ours, rounds["switch"])))
    if "large" in sections:
        last_tables.insert(0, report.large_table(large.measure(runner, ours, rounds["large"])))
    samples = {}
    for section, scale in SCALES.items():
        if section in sections:
            samples[scale] = syncs.measure(runner, ours, peers, scale, rounds[section])
    if not samples:
        return last_tables
    return [report.sync_table(samples), report.limits_table(samples), *last_tables]


def heading(counts_cpu, node):
    clock = "CPU" if counts_cpu else "wall-clock"
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    if node:
        machine += f", Node {node}"
    return f"Medians of {clock} time. {machine}."


def main():
    args = parse_arguments()
    rounds = QUICK_ROUNDS if args.quick else ROUNDS
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="agnostic-ai-bench-") as temporary:
        scratch = Path(temporary).resolve()
        report.progress("installing")
        ours = tools.install_ours(args.cache.absolute(), scratch)
        peers, node = [], ""
        if not args.alone and SCALES.keys() & args.sections:
            peers, node = tools.install_peers(args.cache.absolute())
        tables = measure(args.sections, rounds, tools.Runner(scratch, args.cpu), ours, peers)
    report.progress(f"done in {(time.monotonic() - start) / 60:.1f} minutes")
    print("\n\n".join([heading(args.cpu, node), *tables]))


if __name__ == "__main__":
    sys.exit(main())
