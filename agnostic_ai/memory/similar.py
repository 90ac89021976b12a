"""Finds texts that may repeat or contradict each other. No measure can tell which: a correction looks like a repeat."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import slug

SIMILAR = 0.5  # worth showing to someone who is storing a text
CLOSE = 0.75  # worth reporting unasked
SAME_MEANING = 0.6  # cosine of embeddings
SHOWN = 3
_RECENT, _COMPARED = 20, 12  # bound the work for each text in a very large file
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be by do does dont for from has have how i if in is it its no not of on or our so that "
        "the their there this to was we were when why will with you your always never apply",
    )
)
_UNSPACED = "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"


def words(text: str) -> frozenset[str]:
    """Stems without filler. Negations are filler, so that a statement meets its opposite."""
    found: set[str] = set()
    for word in slug(text).split("-"):
        if not word.isascii() and re.search(_UNSPACED, word):
            found.update(word[start : start + 2] for start in range(max(len(word) - 1, 1)))
        elif word and word not in _FILLER:
            stem = word.removesuffix("s").removesuffix("ing").removesuffix("ed").removesuffix("e")
            found.add(stem if len(stem) > 1 else word)
    return frozenset(found)


def overlap(left: frozenset[str], right: frozenset[str]) -> float:
    """Dice's coefficient: 1 for the same words in any order."""
    return 2 * len(left & right) / (len(left) + len(right) or 1)


def gist(text: str) -> str:
    """A fact without its reasons, which would drown a clash in its first sentence."""
    return re.split(r"\*\*(?:Why|How to apply)\b", text, maxsplit=1)[0].strip() or text


def most_similar(stores: Stores, text: str, others: Sequence[str]) -> list[int]:
    """The positions of the few closest texts, by shared words and, with semantic search on, by meaning."""
    own = words(gist(text))
    scores = {
        place: score for place, other in enumerate(others) if (score := overlap(own, words(gist(other)))) >= SIMILAR
    }
    for place, score in enumerate(_by_meaning(stores, text, others) if others else ()):
        if score >= SAME_MEANING:
            scores[place] = max(score, scores.get(place, 0))
    return sorted(scores, key=lambda place: (-scores[place], -place))[:SHOWN]


def close_pairs(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """For each text, the closest earlier one. Only texts that share a rare word are compared, which keeps this fast."""
    sets = [words(gist(text)) for text in texts]
    frequency = Counter(word for each in sets for word in each)
    holders: dict[str, list[int]] = defaultdict(list)
    for place, own in enumerate(sets):
        # Two sets this close share a word among the rarest two fifths of each.
        rarest = sorted(own, key=lambda word: (frequency[word], word))[: len(own) * 2 // 5 + 1]
        shared = Counter(chain.from_iterable(holders[word][-_RECENT:] for word in rarest))
        candidates = sorted(shared, key=shared.__getitem__)[-_COMPARED:]
        score, best = max(((overlap(own, sets[other]), other) for other in candidates), default=(0, 0))
        if score >= CLOSE:
            yield best, place
        for word in rarest:
            holders[word].append(place)


def _by_meaning(stores: Stores, text: str, others: Sequence[str]) -> Sequence[float]:
    from agnostic_ai.memory.search.semantic import similarities

    return similarities(stores, gist(text), [gist(other) for other in others]) or ()
