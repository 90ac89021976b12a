"""Times a check of what is staged beside a plain one, in a repository that holds much else."""

from collections import defaultdict

from timing import projects
from timing.report import CLONE, STAGED, progress

FOLDERS, FILES_IN_EACH = 3000, 4


def measure(runner, ours, rounds):
    progress("a large repository")
    root, clone = runner.scratch / "large", runner.scratch / "large-clone"
    ours.write_project(root, 1)
    for number in range(FOLDERS * FILES_IN_EACH):
        folder = number // FILES_IN_EACH
        projects.write(root / f"src/part{folder % 50}/unit{folder}/file{number}.py", projects.prose(number, 2000))
    runner.time(ours.sync, root)
    runner.commit(root)
    runner.git(runner.scratch, "clone", "-q", root, clone)
    samples = defaultdict(list)
    for _ in range(rounds):
        runner.forget_records()  # Without this, every check but the first would find that nothing has changed.
        samples[CLONE].append(runner.time(ours.check, clone))
        samples[STAGED].append(runner.time([*ours.check, "--against", "index"], clone))
    return samples
