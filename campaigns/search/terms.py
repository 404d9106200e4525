"""What a query asks for."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from campaigns.search.words import ENGLISH, UNSPACED, Word, words

MOST_TERMS = 16
ROOT_LENGTH = 5

_WEIGHT_OF_A_NAME, _WEIGHT_IF_FAINT = 2.0, 0.25

_STOP_WORDS = frozenset(ENGLISH["stop_words"].split())
_FAINT_WORDS = frozenset(ENGLISH["faint_words"].split())
_KINDRED = [group.split() for group in ENGLISH["kindred"]]


@dataclass(frozen=True, slots=True)
class Term:
    """One thing that a query asks for: a word, or neighbouring characters of an unspaced script."""

    text: str
    prefix: bool = False
    weight: float = field(default=1.0, compare=False)


def terms(query: str) -> list[Term]:
    """Stop words count only in a query that has no others."""
    asked = list(dict.fromkeys(_weighed(term, query[run[0].start]) for run in _runs(query) for term in _terms_of(run)))
    return ([term for term in asked if term.text not in _STOP_WORDS] or asked)[:MOST_TERMS]


def kin_of(term: Term) -> list[Term]:
    """Words of like meaning."""
    if term.prefix:
        return []
    stem = re.sub("(ing|ed|e?s)$", "", term.text)
    forms = {term.text, stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)}
    return [
        Term(word) for word in sorted({word for group in _KINDRED if not forms.isdisjoint(group) for word in group})
    ]


def roots_of(term: Term) -> list[Term]:
    """What finds long words that begin alike though no stemmer joins them: descent and descendant."""
    return [Term(term.text[:ROOT_LENGTH], prefix=True)] if len(term.text) > ROOT_LENGTH and not term.prefix else []


def _weighed(term: Term, initial: str) -> Term:
    """A question may put its subject in other words than the record's, but it gives names as they are."""
    if term.text in _FAINT_WORDS:
        return replace(term, weight=_WEIGHT_IF_FAINT)
    return replace(term, weight=_WEIGHT_OF_A_NAME) if initial.isupper() else term


def _runs(query: str) -> list[list[Word]]:
    runs: list[list[Word]] = []
    for word in words(query):
        last = runs[-1][-1] if runs else None
        if last and last.end == word.start and UNSPACED.match(last.form) and UNSPACED.match(word.form):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _terms_of(run: list[Word]) -> list[Term]:
    if len(run) > 1:
        return [Term(f"{first.form} {second.form}") for first, second in pairwise(run)]
    form = run[0].form
    if form.isascii() or len(form) < 4:
        return [Term(form)]
    # The engine stems only English. Most other alphabets inflect at the end, so the last letters are left open.
    return [Term(form[: max(4, len(form) - 2)], prefix=True)]
