"""Time agnostic-ai beside rulesync and ruler, and print the tables of docs/performance.md.

Needs Linux or macOS, git, and access to PyPI and npm. The method is described in docs/performance.md.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from timing import hooks, large, report, syncs, tools


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one round, at 1x and 10x only")
    parser.add_argument("--alone", action="store_true", help="leave out rulesync and ruler")
    parser.add_argument("--cpu", action="store_true", help="report CPU time, which suffers less on a busy machine")
    parser.add_argument("--cache", type=Path, default=tools.default_cache(), help="where the tools are installed")
    args = parser.parse_args()
    rounds = {1: 1, 10: 1} if args.quick else {1: 7, 10: 5, 100: 3}

    with tempfile.TemporaryDirectory(prefix="agnostic-ai-bench-") as temporary:
        scratch = Path(temporary).resolve()
        report.progress("installing")
        ours = tools.install_ours(args.cache.absolute(), scratch)
        peers, node = ([], "") if args.alone else tools.install_peers(args.cache.absolute())
        runner = tools.Runner(scratch, args.cpu)
        hook_samples = hooks.measure(runner, ours, 5 if args.quick else 101)
        large_samples = large.measure(runner, ours, 1 if args.quick else 7)
        samples = {scale: syncs.measure(runner, ours, peers, scale, count) for scale, count in rounds.items()}

    clock = "CPU" if args.cpu else "wall-clock"
    print(f"Medians of {clock} time. {platform.system()} on {platform.machine()}, {os.cpu_count()} cores, ", end="")
    print(f"Python {platform.python_version()}{node and f', Node {node}'}.\n")
    tables = [report.sync_table(samples), report.limits_table(samples), report.large_table(large_samples)]
    print("\n\n".join([*tables, report.hook_table(hook_samples)]))


if __name__ == "__main__":
    sys.exit(main())
