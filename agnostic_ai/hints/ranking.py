"""The skills that fit a prompt. Scores are in the units of `weights.py`: logarithms of likelihood ratios."""

from __future__ import annotations

import math
from collections.abc import Iterable

from agnostic_ai.hints.imperatives import MAKING_VERBS, PLAIN_VERBS, orders_in
from agnostic_ai.hints.index import DESCRIBED, NAME_SHARES, VERBS, SkillIndex
from agnostic_ai.hints.request import passages
from agnostic_ai.hints.terms import pairs_of, stem, stems_in

MOST = 3
THRESHOLD = 4.6  # A lower one gives more hits and more false hints.
SHARE_OF_BEST = 0.4  # A skill with less of the best one's evidence than this is only its shadow.
WORD_COST = 0.48  # Each word of a prompt counts this much against a skill, so only words that it explains add up.
BODY_WORD_COST = 0.32  # This is added for a full body, which has more words to explain a prompt with.
CHANCE_COST = 1.2  # The longer a prompt is, the more of a body's many terms it meets by chance.
FEWEST_COUNTED, MOST_COUNTED = 4, 20  # That cost grows between these lengths, in words.
WHOLE_NAME = 4.0  # This is added when the prompt has every word of the skill's name.
PASTE_COST = 0.5  # The less of a prompt a passage is, the less likely it is the request.
LONGEST_COUNTED = 500  # A paste of more words than this casts no more doubt on the request.
CROWD_COST = 0.5  # Among more skills, one fits by chance more often.
ORDER = 3.5  # This is added for the skill that an order names.
ORDER_NAME = 3.0  # This is added on top if the order has all of the name.
ORDER_LENGTH_COST = 0.8  # An order in a long prompt is more often one step among many.
ORDER_NAME_SHARE = 0.27  # An order must have this much of the name.
MEANING = 10.0  # This much is added for each unit of cosine above the neutral one, and taken away below it.
NEUTRAL_COSINE = 0.21
DECISIVE_MEANING = 20.0  # Beyond the two cosines below, each unit counts this much more.
CLOSE_COSINE = 0.5
FAR_COSINE = 0.15

Scores = dict[int, float]  # The keys are the skills' positions.
Cosines = dict[str, list[float]]  # For a passage, these are its cosines with all skills.


def fitting_skills(index: SkillIndex, prompt: str, cosines: Cosines | None = None) -> list[list[str]]:
    """Name and file of each, the best first."""
    scores = scores_of(index, prompt, cosines or {})
    needed = max(THRESHOLD, SHARE_OF_BEST * max(scores.values(), default=0.0))
    fitting = [position for position, score in scores.items() if score >= needed]
    fitting.sort(key=lambda position: -round(scores[position], 2))
    return [index.skills[position] for position in fitting[:MOST]]


def scores_of(index: SkillIndex, prompt: str, cosines: Cosines) -> Scores:
    """Each skill's score in the passage that suits it best."""
    best: Scores = {}
    length = min(len(prompt.split()), LONGEST_COUNTED)
    for passage in passages(prompt):
        scores = _word_scores(index, stems_in(passage))
        for verb, thing in orders_in(passage):
            for position, score in _order_score(index, verb, thing).items():
                scores[position] = max(scores[position], score - ORDER_LENGTH_COST * math.log(length))
        for position, cosine in zip(scores, cosines.get(passage, ()), strict=False):
            scores[position] += _meaning_score(cosine)
        cost = PASTE_COST * math.log(max(1.0, length / max(1, len(passage.split()))))
        cost += CROWD_COST * math.log(max(12, len(index.skills)) / 12)
        for position, score in scores.items():
            best[position] = max(best.get(position, -math.inf), score - cost)
    chance = _chance_cost(length)
    return {position: score - chance * index.fullness[position] for position, score in best.items()}


def _chance_cost(length: int) -> float:
    counted = min(MOST_COUNTED, max(FEWEST_COUNTED, length))
    return CHANCE_COST * math.log(counted / FEWEST_COUNTED)


def _word_scores(index: SkillIndex, stems: list[str]) -> Scores:
    distinct = len(set(stems))
    word_costs = [WORD_COST + BODY_WORD_COST * fullness for fullness in index.fullness]
    scores = {position: -cost * distinct for position, cost in enumerate(word_costs)}
    terms = {*stems, *pairs_of(stems)}
    for term in terms:
        for position, weight in index.weights(term).items():
            scores[position] += weight
    for position, share in _name_shares(index, terms).items():
        scores[position] += WHOLE_NAME * share**2
    return scores


def _meaning_score(cosine: float) -> float:
    beyond = max(0.0, cosine - CLOSE_COSINE) - max(0.0, FAR_COSINE - cosine)
    return MEANING * (cosine - NEUTRAL_COSINE) + DECISIVE_MEANING * beyond


def _name_shares(index: SkillIndex, terms: Iterable[str]) -> Scores:
    """How much of each skill's name the terms have."""
    shares: Scores = {}
    for term in terms:
        for position, share in index.weights(term, NAME_SHARES).items():
            shares[position] = min(1.0, shares.get(position, 0.0) + share)
    return shares


def _order_score(index: SkillIndex, verb: str, thing: list[str]) -> Scores:
    """The best skill for an order, if any. The order is judged by its own words, whatever else the prompt says."""
    stems = [stem(word) for word in (verb, *thing)]
    shares = {position: share for position, share in _name_shares(index, stems).items() if share >= ORDER_NAME_SHARE}
    if not shares:
        return {}
    named = set()
    if verb not in PLAIN_VERBS:
        named = shares.keys() & index.weights(verb, VERBS)
    if named:
        stems = stems[:1]  # What is to be committed or reviewed could be anything.
    elif thing:
        named = shares.keys() & _named_for_object(index, verb, thing)
    if not named:
        return {}
    words = _word_scores(index, stems)
    scores = {position: words[position] + ORDER + ORDER_NAME * shares[position] for position in sorted(named)}
    best = max(scores, key=scores.__getitem__)
    return {best: scores[best]}


def _named_for_object(index: SkillIndex, verb: str, thing: list[str]) -> set[int]:
    """The skill's description must have the verb too, unless the order is to make just what the skill is named."""
    verbs = MAKING_VERBS if verb in MAKING_VERBS else {verb}
    described = {position for each in verbs for position in index.weights(stem(each), DESCRIBED)}
    named = described & index.weights(stem(thing[-1]), NAME_SHARES).keys()
    if verb in MAKING_VERBS:
        named |= {position for position, share in _name_shares(index, map(stem, thing)).items() if share > 0.95}
    return named
