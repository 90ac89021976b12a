"""How much each term speaks for each skill. All of this is worked out once, when the index is built."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from agnostic_ai.hints.terms import exact, joined, stem, terms_of, words_in
from agnostic_ai.hints.vocabulary import Vocabulary

WHOLE_NAME, NAME, DESCRIPTION = 2.0, 1.6, 1.0  # the worth of a word that is the name, is in it, or is in the text
PHRASE = 0.6  # of two neighbours, on top of their own
RELATED_TO_NAME, RELATED = 0.85, 0.7  # the share that a word passes on to those of like meaning
CUE, RARE_CUE = 0.5, 0.75  # a topic's terms and symptoms; half of this if only the description has the topic
USUAL_LENGTH = 16  # of a description, in words that count; each word of a longer one says less
_EXCLUSION = r"(?i)\b(do not use|don't use|do not trigger|never use|not for|not when|skip (for|when))\b.*?(\.\s|\Z)"

Weights = dict[str, float]  # by term
Postings = dict[str, dict[int, float]]  # by term, then by the skill's position


def weigh(skills: Sequence[tuple[str, str]]) -> Postings:
    """From names and descriptions. A term that many skills share says less about each."""
    vocabulary = Vocabulary()
    postings: Postings = {}
    for position, (name, description) in enumerate(skills):
        in_name, in_text = words_in(name), words_in(re.sub(_EXCLUSION, "", description[:2000]))
        for found in (
            _own_and_related(vocabulary, in_name, WHOLE_NAME if len(in_name) == 1 else NAME),
            _own_and_related(vocabulary, in_text, DESCRIPTION),
            _cues(vocabulary, in_name, 1.0),
            _cues(vocabulary, in_text, 0.5),
        ):
            for term, weight in found.items():
                weights = postings.setdefault(term, {})
                weights[position] = max(weights.get(position, 0.0), weight)
    return {term: _by_rarity(weights, max(len(skills), 40) + 1) for term, weights in postings.items()}


def _by_rarity(weights: dict[int, float], size: int) -> dict[int, float]:
    """Skills that only touch on a term take little from the one that is about it."""
    counts = Counter(weights.values())
    sharing = {own: sum(count * min(1.0, other / own) ** 2 for other, count in counts.items()) for own in counts}
    return {position: own * math.log(size / sharing[own], size) for position, own in weights.items()}


def _own_and_related(vocabulary: Vocabulary, words: list[str], worth: float) -> Weights:
    stop, related = vocabulary.stop, vocabulary.related
    counting = [word for word in words if word not in stop and len(word) > 1]
    worth *= min(1.0, USUAL_LENGTH / max(1, len(counting))) ** 0.2
    found = {}
    for first, second in pairwise(words):
        if (term := joined(first, second)) in related:
            found[term] = worth
        elif first not in stop and second not in stop:
            found[term] = worth * PHRASE
    found |= {term: worth * vocabulary.worth(term) for term in map(stem, counting)}
    found |= {term: worth for term in map(exact, counting) if term in related}
    for term, own in list(found.items()):
        # A common word in a description is as likely meant in another sense; in a name it is the topic.
        if worth > DESCRIPTION:
            passed = RELATED_TO_NAME * worth
        else:
            passed = RELATED * own
        for other in related.get(term, set()) - {term}:
            found[other] = max(found.get(other, 0.0), passed * vocabulary.worth(other))
    return found


def _cues(vocabulary: Vocabulary, words: list[str], share: float) -> Weights:
    cues = {cue for term in terms_of(words) for cue in vocabulary.cues.get(term, ())}
    return {cue: share * (RARE_CUE if vocabulary.worth(cue) == 1 else CUE) for cue in sorted(cues)}
