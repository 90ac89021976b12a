"""Takes each tool through the life of a project, and checks that it did the work."""

import os
import shutil
import sys
from collections import defaultdict

from timing.report import CHANGED, CHECK, CLONE, FIRST, SYNC, progress

LARGEST_FOR_ALL = 10  # Beyond this size the other tools take minutes, so they do one first sync and no more.
MARKER = "- A line that was added later.\n"


def measure(runner, ours, peers, scale, rounds):
    """Samples by work and tool. The tools take turns, so that a slow spell of the machine falls on all."""
    samples = defaultdict(list)
    for number in range(rounds):
        for tool in [ours, *peers]:
            is_brief = tool is not ours and scale > LARGEST_FOR_ALL
            if is_brief and number:
                continue
            progress(f"{scale}x, round {number + 1} of {rounds}: {tool.name}")
            folder = runner.scratch / f"work-{scale}-{number}"  # No record of an earlier round applies here.
            for work, sample in _one_round(runner, tool, folder, scale, tool is ours):
                samples[work, tool.name].append(sample._replace(output=""))
                if is_brief:
                    break
            shutil.rmtree(folder)
    return samples


def _one_round(runner, tool, folder, scale, is_ours):
    root = folder / "project"
    rule = tool.write_project(root, scale)
    runner.commit(root)
    first = runner.time(tool.sync, root)
    for output in (f".claude/skills/skill-{10 * scale - 1}/reference.md", ".claude/agents/agent-0.md", ".mcp.json"):
        _expect((root / output).exists(), f"{tool.name} did not write {output}")
    yield FIRST, first

    before = _stamps(root)
    yield SYNC, runner.time(tool.sync, root)
    if tool.check:
        yield CHECK, runner.time(tool.check, root)
    if is_ours:
        _expect(_stamps(root) == before, "a run with nothing to do rewrote a file")

    runner.commit(root)
    if tool.check:
        runner.git(folder, "clone", "-q", "project", "clone")
        yield CLONE, runner.time(tool.check, folder / "clone")

    rule.write_text(rule.read_text() + MARKER)
    changed = runner.time(tool.sync, root)
    copies = [root / name for name in ("AGENTS.md", ".claude/rules/rule-0.md")]
    _expect(
        any(copy.exists() and MARKER in copy.read_text() for copy in copies), f"{tool.name} did not pass the change on"
    )
    yield CHANGED, changed


def _stamps(root):
    """One number, since this process's memory is a floor under that of the processes that it starts."""
    paths = (os.path.join(top, name) for top, _, names in os.walk(root) for name in names if "/.git/" not in f"{top}/")
    return sum(hash((path, os.stat(path).st_ctime_ns)) for path in paths)


def _expect(is_so, otherwise):
    if not is_so:
        sys.exit(otherwise)
