"""Counts how common each word is in talk about code, and prints agnostic_ai/hints/background.txt.

usage: python benchmarks/hint_background.py DIR...

Each DIR holds the transcripts of one project. Never give it a project on which the hints are measured as held out.
"""

import math
import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from hint_data import texts_of, typed_prompts

from agnostic_ai.hints.request import prose_paragraphs
from agnostic_ai.hints.terms import stems_in

HEADER = """\
# How often a stem occurs in a million words of talk about code, stop words aside. benchmarks/hint_background.py
# counts this in public transcripts, which docs/skill-hints.md credits. Do not edit it by hand."""
REPLY_WEIGHT = 0.3  # The agent's replies widen the sample, but it is prompts that are judged.
LEAST_PROJECTS = 2  # A word of only one project is that project's jargon, or a name.
LEAST_PER_MILLION = 10


def stem_counts(texts):
    paragraphs = {" ".join(words) for text in texts for words in prose_paragraphs(text)}
    return Counter(stem for paragraph in paragraphs for stem in set(stems_in(paragraph)))


def background(projects):
    """A sample counts by the root of its size, so that the largest project does not drown the others."""
    shares, total, seen_in = Counter(), 0.0, Counter()
    for prompts, replies in projects:
        seen_in.update({*prompts, *replies})
        for counts, weight in ((prompts, 1.0), (replies, REPLY_WEIGHT)):
            size = counts.total()
            total += weight * math.sqrt(size)
            for stem, count in counts.items():
                shares[stem] += weight * count / math.sqrt(size)
    return {stem: share / total for stem, share in shares.items() if seen_in[stem] >= LEAST_PROJECTS}


def main():
    folders = map(Path, sys.argv[1:])
    projects = [(stem_counts(typed_prompts(each)), stem_counts(texts_of("assistant", each))) for each in folders]
    by_count = defaultdict(list)
    for stem, share in sorted(background(projects).items()):
        if share * 1e6 >= LEAST_PER_MILLION and stem.isascii():
            by_count[int(float(f"{share * 1e6:.2g}"))].append(stem)
    print(HEADER)
    for count in sorted(by_count, reverse=True):
        for line in textwrap.wrap(" ".join(by_count[count]), 110):
            print(count, line)


if __name__ == "__main__":
    main()
