"""Top-3 hit rate and false suggestions of the skill hints on the model-labelled prompts.

usage: python benchmarks/hint_accuracy.py [development | held-out]
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import yaml

from agnostic_ai.hints.index import open_index
from agnostic_ai.hints.ranking import fitting_skills
from agnostic_ai.workspace import project_at

DATA = Path(__file__).resolve().parent / "data"


def measure(name, root):
    labelled = yaml.safe_load((DATA / f"hints-{name}.yaml").read_text("utf-8"))
    for skill, description in labelled["skills"].items():
        file = root / ".claude/skills" / skill / "SKILL.md"
        file.parent.mkdir(parents=True)
        file.write_text(f"---\ndescription: {json.dumps(description)}\n---\n")
    index = open_index(project_at(root), "claude")

    def named(prompt):
        return [skill for skill, _ in fitting_skills(index, prompt)]

    wanted = [(prompt, skill) for skill, prompts in labelled["prompts"].items() for prompt in prompts]
    misses = [prompt for prompt, skill in wanted if skill not in named(prompt)]
    unwanted = [str(prompt) for prompt in labelled["none"]]
    false = [prompt for prompt in unwanted if named(prompt)]
    hints = [skill == other for prompt, skill in wanted for other in named(prompt)]
    print(
        f"{name}: {len(labelled['skills'])} skills; hit {len(wanted) - len(misses)} of {len(wanted)}; "
        f"false on {len(false)} of {len(unwanted)}; {sum(hints)} of {len(hints)} named skills were the labelled one"
    )
    for label, prompts in (("missed", misses), ("false", false)):
        for prompt in prompts:
            print(f"  {label}: {prompt!r} -> {named(prompt)}")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.clear()
        os.environ["HOME"] = str(Path(scratch, "home"))
        for name in sys.argv[1:] or ("development", "held-out"):
            measure(name, Path(scratch, name))


if __name__ == "__main__":
    main()
