"""Text as the index holds it and as a query asks for it. The engine adds the stemming of regular English forms."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

MOST_TERMS = 16
ROOT_LENGTH = 5

_NAME, _FAINT = 2.0, 0.25

_ENGLISH = tomllib.loads((files("campaigns.search") / "english.toml").read_text("utf-8"))
_STOP_WORDS = frozenset(_ENGLISH["stop_words"].split())
_FAINT_WORDS = frozenset(_ENGLISH["faint_words"].split())
_KINDRED = [group.split() for group in _ENGLISH["kindred"]]
_BASE_FORMS: dict[str, str] = {form: base for base, forms in _ENGLISH["forms"].items() for form in forms.split()}

# Accents, Hebrew and Arabic vowel points, and variation selectors. The marks of Indic scripts spell vowels, and stay.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"})
# Thai, Lao, Burmese, Khmer, kana, Han and Hangul, in which spaces do not show where a word ends.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U0003ffff]"
)
_WORD_SHAPE = re.compile(r"l[lm]*|[up]m*")


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Term:
    """One thing that a query asks for: a word, or neighbouring characters of an unspaced script."""

    text: str
    prefix: bool = False
    weight: float = field(default=1.0, compare=False)


def words(text: str) -> Iterator[Word]:
    """Each word without its case and accents. A picture, or a character of an unspaced script, is a word of its own."""
    return (Word(form, start, end) for start, end in _spans(text) if (form := _form(text[start:end])))


def indexed(*texts: str) -> str:
    return " ".join([form for text in texts for start, end in _spans(text) if (form := _form(text[start:end]))])


def terms(query: str) -> list[Term]:
    """What a query asks for. Its stop words count only if it has no others."""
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


def _spans(text: str) -> Iterator[tuple[int, int]]:
    return map(re.Match.span, _WORD_SHAPE.finditer("".join(map(_character_class, text))))


def _weighed(term: Term, initial: str) -> Term:
    """A question may put its subject in other words than the record's, but it gives names as they are."""
    if term.text in _FAINT_WORDS:
        return replace(term, weight=_FAINT)
    return replace(term, weight=_NAME) if initial.isupper() else term


def _runs(query: str) -> list[list[Word]]:
    runs: list[list[Word]] = []
    for word in words(query):
        last = runs[-1][-1] if runs else None
        if last and last.end == word.start and _UNSPACED.match(last.form) and _UNSPACED.match(word.form):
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


@cache
def _character_class(character: str) -> str:
    """l for a letter or digit, u for one that is unspaced, m for a mark, p for a picture, or else a space."""
    category = unicodedata.category(character)
    if category[0] in "LN":
        return "u" if _UNSPACED.match(character) else "l"
    return "m" if category[0] == "M" else "p" if category == "So" else " "


@lru_cache(maxsize=20_000)
def spelling(word: str) -> str:
    """A word's bare letters. A character of an unspaced script says about as much as two, and is doubled."""
    if _character_class(word[0]) == "p":
        return ""
    return _bare(word) * (2 if _UNSPACED.match(word) else 1)


@lru_cache(maxsize=20_000)
def _form(word: str) -> str:
    form = _bare(word)
    return _BASE_FORMS.get(form, form)


def _bare(word: str) -> str:
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", word).casefold()).translate(_PLAIN_LETTERS)
    return "".join(each for each in unicodedata.normalize("NFC", bare) if _character_class(each) != " ")
