"""How much each term speaks for each skill. All of this is worked out once, when the index is built."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from agnostic_ai.hints.terms import exact, joined, stem, words_in

NAME, DESCRIPTION = 1.6, 1.0  # the worth of a word in each
PHRASE = 0.6  # of two neighbours, on top of their own
COMMON = 0.3  # the share left to a word that prompts use whatever they are about
RELATED = 0.85  # the share that a word passes on to those of like meaning
USUAL_LENGTH = 16  # of a description, in words that count; each word of a longer one says less
_EXCLUSION = r"(?i)\b(do not use|don't use|do not trigger|never use|not for|not when|skip (for|when))\b.*?(\.\s|\Z)"

Postings = dict[str, dict[int, float]]  # by term, then by the skill's position


class Vocabulary:
    def __init__(self) -> None:
        self.stop = {word for line in _lines("stop") for word in line}
        common = {word for line in _lines("common") for word in line}
        self.common = set(map(stem, common | self.stop))
        self.related: dict[str, set[str]] = {}
        for line in _lines("related"):
            group = {joined(*word.split("-")) if "-" in word else stem(word) for word in line}
            group |= {exact(word) for word in line if stem(word) in self.common and word not in common}
            for term in group:
                self.related.setdefault(term, set()).update(group)

    def worth(self, term: str) -> float:
        return COMMON if term in self.common or term.isdigit() else 1.0

    def terms(self, text: str, worth: float) -> dict[str, float]:
        words = words_in(text)
        counting = [word for word in words if word not in self.stop and len(word) > 1]
        worth *= min(1.0, USUAL_LENGTH / max(1, len(counting))) ** 0.2
        found = {}
        for first, second in pairwise(words):
            if (term := joined(first, second)) in self.related:
                found[term] = worth
            elif first not in self.stop and second not in self.stop:
                found[term] = worth * PHRASE
        found |= {term: worth * self.worth(term) for term in map(stem, counting)}
        found |= {term: worth for term in map(exact, counting) if term in self.related}
        for term, own in list(found.items()):
            # A common word in a description is as likely meant in another sense; in a name it is the topic.
            passed = RELATED * (worth if worth > DESCRIPTION else own)
            for other in self.related.get(term, set()) - {term}:
                found[other] = max(found.get(other, 0.0), passed * self.worth(other))
        return found


def weigh(skills: Sequence[tuple[str, str]]) -> Postings:
    """From names and descriptions. A term that many skills share says less about each."""
    vocabulary = Vocabulary()
    postings: Postings = {}
    for position, (name, description) in enumerate(skills):
        in_name = vocabulary.terms(name, NAME)
        in_description = vocabulary.terms(re.sub(_EXCLUSION, "", description[:2000]), DESCRIPTION)
        for term in in_name | in_description:
            postings.setdefault(term, {})[position] = max(in_name.get(term, 0.0), in_description.get(term, 0.0))
    size = max(len(skills), 40) + 1
    for weights in postings.values():
        sharing = sum(weights.values()) / max(weights.values())
        rarity = math.log(size / sharing) / math.log(size)
        weights.update({position: weight * rarity for position, weight in weights.items()})
    return postings


def _lines(name: str) -> list[list[str]]:
    text = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    return [line.split() for line in text.splitlines() if not line.startswith("#")]
