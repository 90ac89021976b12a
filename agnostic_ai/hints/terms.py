"""Text to stemmed terms."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise

from agnostic_ai.base.partial_imports import import_alone

_STEMMER = import_alone("snowballstemmer", "english_stemmer").EnglishStemmer()
_VOWELS = frozenset("aeiouy")
_NO_PLURALS = ("cms", "https", "tls")  # their shorter forms mean something else


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower().replace("'", "").replace("\u2019", ""))


def terms_of(words: list[str]) -> set[str]:
    return {*map(stem, words), *map(exact, words), *(joined(*pair) for pair in pairwise(words))}


@cache
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(_singular(_american(word))))


def _singular(word: str) -> str:
    """The stemmer takes no `s` from a word without a vowel, so `PDFs` would not meet `PDF`."""
    is_plural = len(word) > 2 and word[-1] == "s" != word[-2] and word not in _NO_PLURALS
    if is_plural and _VOWELS.isdisjoint(word):
        return word[:-1]
    return word


def _american(word: str) -> str:
    """British and American spellings meet: `summarise` and `summarize`."""
    for ending in ("ise", "ises", "ised", "ising", "isation"):
        if len(word) > len(ending) + 4 and word.endswith(ending):
            word = word[: -len(ending)] + ending.replace("is", "iz", 1)
    return word


def exact(word: str) -> str:
    """A term for a word whose stem would lose its meaning, as `presentation` does in `present`."""
    return "=" + _american(word).removesuffix("s")


def joined(first: str, second: str) -> str:
    """Two neighbours as one term, so that a phrase counts for more and `time zones` meets `timezone`."""
    return stem(stem(first) + second)
