"""Hits and false hints of the skill hints.

usage: python benchmarks/hint_accuracy.py [-v] [--model DIR] [--sets SET...] [--skills DIR...] [--transcripts DIR...]

--sets         The model-written files `data/hints-SET.yaml`. With no other option, all of them.
--skills       Checkouts of skill collections. Each is installed by itself and asked its authors' test prompts.
--transcripts  Folders of real sessions. Their prompts are put to each collection, pasted around its test prompts, and
               judged by data/hint-labels.yaml.
--model        A folder with an embedding model, to match by meaning too.
"""

import argparse
import hashlib
import os
import tempfile
from functools import cache
from itertools import cycle
from pathlib import Path

import yaml
from hint_data import labelled_collection, published_collection, typed_prompts

from agnostic_ai.base.workspace import project_at
from agnostic_ai.hints.index import open_index
from agnostic_ai.hints.meaning import telling_passages
from agnostic_ai.hints.ranking import fitting_skills

DATA = Path(__file__).resolve().parent / "data"
LONG_PROMPT = 100  # This is in words.


class Installed:
    """A project that has one collection's skills."""

    def __init__(self, collection, root, model):
        for name, text in collection.skills.items():
            file = root / ".claude/skills" / name / "SKILL.md"
            file.parent.mkdir(parents=True)
            file.write_text(text, "utf-8")
        self.index = open_index(project_at(root), "claude")
        self.vectors = None
        if model:
            from agnostic_ai.hints.vectors import SkillVectors

            self.vectors = SkillVectors(project_at(root), "claude", model)

    def named(self, prompt):
        cosines = {}
        if self.vectors:
            cosines = {text: self.vectors.cosines(text) for text in telling_passages(prompt)}
        return [name for name, _ in fitting_skills(self.index, prompt, cosines)]


def report(label, installed, cases, is_verbose):
    """A case is a prompt with the skills that fit it. This counts those that get one, or any hint where none fits."""
    count = 0
    for prompt, fitting in cases:
        named = installed.named(prompt)
        is_counted = bool(set(named) & set(fitting or named))
        count += is_counted
        if is_verbose and is_counted != bool(fitting):
            print(f"    {prompt[:160]!r} wants {fitting}, gets {named}")
    if cases:
        print(f"  {label}: {count} of {len(cases)} ({count / len(cases):.1%})")


def measure(collection, installed, real, is_verbose):
    long = [prompt for prompt in real if len(prompt.split()) > LONG_PROMPT]
    wanted = [(prompt, [skill]) for prompt, skill in collection.wanted]
    print(f"{collection.name}: {len(installed.index.skills)} skills")
    report("hits", installed, wanted, is_verbose)
    report("hints where no skill fits", installed, [(prompt, []) for prompt in collection.unwanted], is_verbose)
    report("hits with a long paste", installed, with_pastes(wanted, long), False)
    report("hints on real prompts", installed, [(prompt, []) for prompt in real], False)
    report("hints on long real prompts", installed, [(prompt, []) for prompt in long], False)


def with_pastes(cases, pastes):
    """Each request stands by turns before and after a long real prompt."""
    layouts = cycle(("{request}\n\n{paste}", "{paste}\n\n{request}"))
    return [
        (layout.format(request=request, paste=paste), fitting)
        for (request, fitting), paste, layout in zip(cases, cycle(pastes), layouts, strict=False)
    ]


def measure_labelled(real, root, model, is_verbose):
    """Real prompts against skills for everyday programming, many of which do fit."""
    labels = yaml.safe_load((DATA / "hint-labels.yaml").read_text("utf-8"))
    fitting = {}
    for skill, digests in labels.items():
        for each in digests.split():
            fitting.setdefault(each, []).append(skill)
    cases = [(prompt, fitting[digest(prompt)]) for prompt in real if digest(prompt) in fitting]
    installed = Installed(labelled_collection(DATA / "hints-development.yaml"), root, model)
    print("labelled real prompts:")
    report("hits", installed, [case for case in cases if case[1] != ["none"]], is_verbose)
    unwanted = [(prompt, []) for prompt, skills in cases if skills == ["none"]]
    report("hints where no skill fits", installed, unwanted, is_verbose)


def digest(prompt):
    return hashlib.sha256(prompt.encode(errors="replace")).hexdigest()[:10]


def open_model(folder):
    from agnostic_ai.memory.search.embedder import load_embedder

    model = load_embedder(folder.resolve(), may_download=False)
    model.embed = cache(model.embed)  # Every collection is asked the same real prompts.
    return model


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("-v", dest="is_verbose", action="store_true")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--sets", nargs="+", default=[])
    parser.add_argument("--skills", nargs="+", type=Path, default=[])
    parser.add_argument("--transcripts", nargs="+", type=Path, default=[])
    args = parser.parse_args()
    for folder in (*args.skills, *args.transcripts):
        if not folder.is_dir():
            parser.error(f"{folder} is no folder")
    files = [DATA / f"hints-{name}.yaml" for name in args.sets]
    if not (files or args.skills or args.transcripts):
        files = sorted(DATA.glob("hints-*.yaml"))
    real = [prompt for folder in args.transcripts for prompt in typed_prompts(folder)]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.clear()
        os.environ["HOME"] = os.environ["USERPROFILE"] = str(Path(scratch, "home"))
        model = args.model and open_model(args.model)
        collections = [*map(labelled_collection, files), *map(published_collection, args.skills)]
        for number, collection in enumerate(collections):
            measure(collection, Installed(collection, Path(scratch, str(number)), model), real, args.is_verbose)
        if real:
            measure_labelled(real, Path(scratch, "labelled"), model, args.is_verbose)


if __name__ == "__main__":
    main()
