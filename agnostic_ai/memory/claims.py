"""Tells a statement's reversal from a statement that is only like it. The cue words are English."""

from __future__ import annotations

import re
from typing import NamedTuple

from agnostic_ai.memory.similar import stem

_CLAUSE_END = r"[,;:.!?](?:\s+|$)|\n|[()]|\s(?:but|and|because|since|so|-+|\u2013|\u2014)\s"
_NEGATIONS = frozenset(("no", "not", "never", "avoid"))
_SPELLINGS = {
    r"\b(?:cannot|can't)\b": "can not",
    r"\bwon't\b": "will not",
    r"n't\b|(?<=\bdo)nt\b": " not",
    r"\b(?:instead of|rather than|no longer)\b": "not",
    r"\b(prefers? \S+) over\b": r"\1 not",
    r"\bdisable": "not enable",
    r"\b(?:forbidden|prohibited|disallowed)\b": "not allowed",
    r"\boptional\b": "not required",
    r"\bany ?(?:more|longer)\b": "",
}
# Words such as "before", "on" and "only" change what is claimed, so this list is far shorter than search's.
_FILLER = frozenset(("the", "do", "does", "always", "we", "please", "must", "should", "is", "are", "be", "now"))


class Claim(NamedTuple):
    words: frozenset[str]
    denied: frozenset[str]  # These words stand only after a negation in their clause.

    def reverses(self, other: Claim) -> bool:
        """Whether both have the very same words, and each affirms what the other denies."""
        return self.words == other.words and self.contradicts(other)

    def contradicts(self, other: Claim) -> bool:
        """As `reverses`, but one of the two may say more. A word that takes another's place changes the subject."""
        if not (self.words <= other.words or other.words <= self.words):
            return False
        shared = self.words & other.words
        ours, theirs = self.denied & shared, other.denied & shared
        return ours != theirs and ours.isdisjoint(theirs)


def plainly(text: str) -> str:
    """The text with each denial spelled as "not", so that it shares its words with its opposite."""
    text = re.sub(r"[*`\"]", "", text.casefold().replace("\u2019", "'"))
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    return text


def claim_of(text: str) -> Claim:
    affirmed: set[str] = set()
    negated: set[str] = set()
    for clause in re.split(_CLAUSE_END, plainly(text)):
        side = affirmed
        for word in re.findall(r"\w+(?:[./+#-]+\w+)*[+#]*", clause):
            if word in _NEGATIONS:
                side = negated
            elif word not in _FILLER:
                side.add(stem(word))
    return Claim(frozenset(affirmed | negated), frozenset(negated - affirmed))
