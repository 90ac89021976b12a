"""The skills that fit a prompt."""

from __future__ import annotations

from agnostic_ai.hints.index import SkillIndex
from agnostic_ai.hints.terms import terms_of, words_in

MOST = 3
THRESHOLD = 0.75  # a little under one word that only this skill's description has
SHARE_OF_BEST = 0.55
USUAL_WORDS = 20  # a longer prompt meets more skills by chance, so it needs a higher score
EDGE_WORDS = 40  # of a long prompt, only the start and the end are read: the middle is mostly pasted


def fitting_skills(index: SkillIndex, prompt: str) -> list[list[str]]:
    """Name and file of each, the best first."""
    words = words_in(prompt if len(prompt) < 4000 else f"{prompt[:2000]} {prompt[-2000:]}")
    del words[EDGE_WORDS:-EDGE_WORDS]
    scores: dict[int, float] = {}
    for term in terms_of([word[:40] for word in words]):
        for position, weight in index.weights(term).items():
            scores[position] = scores.get(position, 0.0) + weight
    needed = THRESHOLD * max(1.0, len(words) / USUAL_WORDS) ** 0.5
    needed = max(needed, SHARE_OF_BEST * max(scores.values(), default=0.0))
    ranked = sorted(scores, key=lambda position: (-round(scores[position], 2), position))
    return [index.skills[position] for position in ranked[:MOST] if scores[position] >= needed]
