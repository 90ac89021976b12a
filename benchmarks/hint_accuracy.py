"""Top-3 hit rate and false suggestions of the skill hints on the model-labelled prompts.

usage: python benchmarks/hint_accuracy.py [SET...] [--chat DIR]

The sets are the files `data/hints-SET.yaml`; all by default. With --chat it also counts hints on social chat, where
none is wanted. DIR holds conversations of LoCoMo (Maharana et al., ACL 2024, CC BY-NC 4.0), which is not shipped.
"""

import argparse
import json
import os
import re
import tempfile
from pathlib import Path

import yaml
from recall import read_samples

from agnostic_ai.base.workspace import project_at
from agnostic_ai.hints.index import open_index
from agnostic_ai.hints.ranking import fitting_skills

DATA = Path(__file__).resolve().parent / "data"


def chat_turns(folder):
    dialogues = (sample.get("conversation", sample) for sample in read_samples(folder))
    sessions = (turns for one in dialogues for key, turns in one.items() if re.fullmatch(r"session_\d+", key))
    return [turn["text"] for turns in sessions for turn in turns]


def measure(name, root, chat):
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
    if chat:
        print(f"  social chat: a hint on {sum(bool(named(turn)) for turn in chat)} of {len(chat)} turns")
    for label, prompts in (("missed", misses), ("false", false)):
        for prompt in prompts:
            print(f"  {label}: {prompt!r} -> {named(prompt)}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument(
        "sets", nargs="*", default=[f.stem.removeprefix("hints-") for f in sorted(DATA.glob("hints-*"))]
    )
    parser.add_argument("--chat", type=Path)
    args = parser.parse_args()
    chat = chat_turns(args.chat) if args.chat else []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.clear()
        os.environ["HOME"] = str(Path(scratch, "home"))
        for name in args.sets:
            measure(name, Path(scratch, name), chat)


if __name__ == "__main__":
    main()
