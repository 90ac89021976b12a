"""Finds the orders in a request, such as "commit this" and "can you add a test".

The words of everyday tasks are so common that they are no evidence by themselves. As an order they are.
"""

from __future__ import annotations

from itertools import dropwhile, takewhile

from agnostic_ai.hints.terms import STOP_WORDS, words_in

_LEAD_IN_WORDS = """ahead also and can could first go help i id just let lets like me need no now ok okay please pls
should so then to us want we will would yeah yep yes you"""
_LEAD_INS = frozenset(_LEAD_IN_WORDS.split())
_DETERMINERS = frozenset(
    (
        "a",
        "all",
        "an",
        "another",
        "few",
        "me",
        "more",
        "my",
        "new",
        "our",
        "some",
        "the",
        "these",
        "this",
        "those",
        "your",
    )
)
MAKING_VERBS = frozenset(("add", "create", "generate", "get", "give", "make", "open", "update", "write"))
PLAIN_VERBS = MAKING_VERBS | {"build", "check", "fix", "run"}  # Alone, one of these names no task.
LONGEST_OBJECT = 3

Order = tuple[str, list[str]]  # These are the verb and its object, whose last word is the thing itself: `unit test`.


def orders_in(text: str) -> list[Order]:
    sentences = _split(text.lower(), (". ", "? ", "! ", ": ", "; "))
    return [order for sentence in sentences for order in _orders_in_sentence(sentence)]


def _orders_in_sentence(sentence: str) -> list[Order]:
    orders = []
    for clause in _split(sentence, (",", " and ", " then ")):
        words = list(dropwhile(_LEAD_INS.__contains__, words_in(clause)))
        if not words:
            continue
        verb, *rest = words
        is_verb = verb in MAKING_VERBS or verb not in STOP_WORDS
        if not is_verb or rest[:1] in (["is"], ["are"], ["has"], ["was"]):
            break  # The sentence is a question or a statement, and so are its later clauses.
        after_determiners = dropwhile(_DETERMINERS.__contains__, rest)
        thing = list(takewhile(lambda word: word not in STOP_WORDS, after_determiners))
        orders.append((verb, thing[:LONGEST_OBJECT]))
    return orders


def _split(text: str, separators: tuple[str, ...]) -> list[str]:
    """This also splits at line breaks. Compiling a pattern would take longer than all of the search."""
    for separator in separators:
        text = text.replace(separator, "\n")
    return text.splitlines()


def verb_forms(word: str) -> set[str]:
    """The verbs that a word of a name may stand for: `debugging` is `debug`, and `profiling` is `profile`."""
    if word.endswith("ing"):
        root = word.removesuffix("ing")
        return {root, root + "e", root[:-1]}
    return {word.removesuffix("s"), word}
