"""Text as the index holds it. The engine adds the stemming of regular English forms."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

ENGLISH = tomllib.loads((files("campaigns.search") / "english.toml").read_text("utf-8"))
_BASE_FORMS: dict[str, str] = {form: base for base, forms in ENGLISH["forms"].items() for form in forms.split()}

# Accents, Hebrew and Arabic vowel points, and variation selectors. The marks of Indic scripts spell vowels, and stay.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\ufe00-\ufe0f]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"})
# Thai, Lao, Burmese, Khmer, kana, Han and Hangul, in which spaces do not show where a word ends.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U0003ffff]"
)
_WORD_SHAPE = re.compile(r"l[lm]*|[up]m*")


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    start: int
    end: int


def words(text: str) -> Iterator[Word]:
    """Each word without its case and accents. A picture, or a character of an unspaced script, is a word of its own."""
    return (Word(form, start, end) for start, end in _spans(text) if (form := _form(text[start:end])))


def indexed(*texts: str) -> str:
    return " ".join([form for text in texts for start, end in _spans(text) if (form := _form(text[start:end]))])


def _spans(text: str) -> Iterator[tuple[int, int]]:
    return map(re.Match.span, _WORD_SHAPE.finditer("".join(map(_character_class, text))))


@cache
def _character_class(character: str) -> str:
    """l for a letter or digit, u for one that is unspaced, m for a mark, p for a picture, or else a space."""
    category = unicodedata.category(character)
    if category[0] in "LN":
        return "u" if UNSPACED.match(character) else "l"
    return "m" if category[0] == "M" else "p" if category == "So" else " "


@lru_cache(maxsize=20_000)
def spelling(word: str) -> str:
    """A word's bare letters. A character of an unspaced script says about as much as two, and is doubled."""
    if _character_class(word[0]) == "p":
        return ""
    return _bare(word) * (2 if UNSPACED.match(word) else 1)


@lru_cache(maxsize=20_000)
def _form(word: str) -> str:
    form = _bare(word)
    return _BASE_FORMS.get(form, form)


def _bare(word: str) -> str:
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", word).casefold()).translate(_PLAIN_LETTERS)
    return "".join(each for each in unicodedata.normalize("NFC", bare) if _character_class(each) != " ")
