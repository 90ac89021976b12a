"""The files beside this one: how common each word is in talk about code, and which words go together."""

from __future__ import annotations

from functools import reduce
from pathlib import Path

from agnostic_ai.hints.terms import STOP_WORDS, joined, stem

UNSEEN = 5e-6  # This share of all talk is granted to every term, since the table is only a sample.
PHRASE_HABIT = 2.0  # Two words of a phrase meet this much more often than chance would have it.


class Vocabulary:
    def __init__(self) -> None:
        self.shares: dict[str, float] = {}
        for line in _lines("background"):
            per_million, *stems = line.split()
            self.shares |= dict.fromkeys(stems, int(per_million) / 1e6)
        self.synonyms: dict[str, set[str]] = {}
        for line in _lines("related"):
            group = _terms(line)
            for term in group:
                self.synonyms.setdefault(term, set()).update(group - {term})
        self.cues: dict[str, set[str]] = {}
        for line in _lines("topics"):
            topics, cues = line.split(":")
            for topic in _terms(topics):
                self.cues.setdefault(topic, set()).update(_terms(cues))
        self._phrase_shares: dict[str, float] = {}
        for entry in " ".join([*_lines("related"), *_lines("topics")]).replace(":", " ").split():
            if "-" in entry:
                self.phrase(*map(stem, entry.split("-")))

    def phrase(self, first: str, second: str) -> str:
        """The term for two neighbouring stems. The table has no phrases, so its share is estimated here."""
        term = joined(first, second)
        self._phrase_shares[term] = PHRASE_HABIT * self.shares.get(first, 0.0) * self.shares.get(second, 0.0)
        return term

    def share(self, term: str) -> float:
        """The chance that a word of ordinary talk is this term."""
        return UNSEEN + self.shares.get(term, 0.0) + self._phrase_shares.get(term, 0.0)


def _terms(line: str) -> set[str]:
    entries = [entry.split("-") for entry in line.split()]
    return {reduce(joined, map(stem, words)) for words in entries if STOP_WORDS.isdisjoint(words)}


def _lines(name: str) -> list[str]:
    text = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]
