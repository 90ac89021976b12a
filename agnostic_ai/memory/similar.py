"""Finds texts that may repeat or contradict each other. No measure can tell which: a correction looks like a repeat."""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from agnostic_ai.memory.search.words import STOP_WORDS, unspaced_pairs
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import slug

SIMILAR = 0.5  # Such an overlap is worth showing to someone who is storing a text.
CLOSE = 0.75  # Such an overlap is worth reporting unasked.
SAME_MEANING = 0.6  # This is a cosine of embeddings.
SHOWN = 3
_RECENT, _COMPARED = 20, 12  # These bound the work for each text in a very large file.
_FILLER = STOP_WORDS | {"no", "not", "never", "dont", "always", "apply"}


def words(text: str) -> frozenset[str]:
    """Stems without filler. Negations are filler, so that a statement meets its opposite."""
    return frozenset(chain.from_iterable(map(_stems, text.split())))


@cache
def _stems(token: str) -> tuple[str, ...]:
    parts: list[str] = []
    for word in slug(token).split("-"):
        parts += [word] if word.isascii() else unspaced_pairs(word)
    return tuple(stem(word) for word in parts if word and word not in _FILLER)


def stem(word: str) -> str:
    shorter = re.sub("e?(?:ed)?(?:ing)?s?$", "", word, count=1)
    return shorter if len(shorter) > 1 else word


def overlap(left: frozenset[str], right: frozenset[str]) -> float:
    """Dice's coefficient: 1 for the same words in any order."""
    return 2 * len(left & right) / (len(left) + len(right) or 1)


def gist(text: str) -> str:
    """A fact without its reasons, which would drown a clash in its first sentence."""
    if "**" not in text:
        return text
    return re.split(r"\*\*(?:Why|How to apply)\b", text, maxsplit=1)[0].strip() or text


def most_similar(stores: Stores, text: str, others: Sequence[str]) -> list[int]:
    """The positions of the few closest texts, by shared words and, with semantic search on, by meaning."""
    if not others:
        return []
    own = words(gist(text))
    overlaps = ((place, overlap(own, words(gist(others[place])))) for place in _sharing_words(own, others))
    scores = {place: score for place, score in overlaps if score >= SIMILAR}
    for place, score in enumerate(_by_meaning(stores, text, others)):
        if score >= SAME_MEANING:
            scores[place] = max(score, scores.get(place, 0))
    return sorted(scores, key=lambda place: (-scores[place], -place))[:SHOWN]


def _sharing_words(own: frozenset[str], others: Sequence[str]) -> Iterator[int]:
    """A cheap first pass. A stem is part of its word, and a similar text has a third of the stems or more."""
    least = len(own) * SIMILAR / (2 - SIMILAR)
    for place, other in enumerate(others):
        if not other.isascii() or sum(map(other.lower().replace("'", "").__contains__, own)) >= least:
            yield place


def close_pairs(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """For each text, the closest earlier one. Only texts that share rare words are compared, which keeps this fast."""
    sets = [words(gist(text)) for text in texts]
    frequency = Counter(chain.from_iterable(sets))
    rank = {word: place for place, word in enumerate(sorted(frequency, key=lambda word: (frequency[word], word)))}
    holders: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_RECENT))
    for place, own in enumerate(sets):
        # Two sets this close share two words among the rarest two fifths of each and one more.
        rarest = sorted(own, key=rank.__getitem__)[: len(own) * 2 // 5 + 2]
        shared = Counter(chain.from_iterable(map(holders.__getitem__, rarest)))
        needed = min(2, len(rarest))
        candidates = [other for other, times in shared.items() if times >= needed]
        candidates = sorted(candidates, key=shared.__getitem__)[-_COMPARED:]
        score, best = max(((overlap(own, sets[other]), other) for other in candidates), default=(0, 0))
        if score >= CLOSE:
            yield best, place
        for word in rarest:
            holders[word].append(place)


def _by_meaning(stores: Stores, text: str, others: Sequence[str]) -> Sequence[float]:
    from agnostic_ai.memory.search.semantic import similarities

    return similarities(stores, gist(text), list(map(gist, others))) or ()
