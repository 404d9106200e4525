"""Separates notation from what people type around it. Every character keeps its offset, for the sake of errors."""

import re
import unicodedata
from dataclasses import dataclass

from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.numeric import KeepMode

_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width forms
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2796\ufe63", "-")
    | dict.fromkeys("\u00b7\u00d7\u2217\u22c5\u2715\u2716\u2a2f", "*")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0f\ufeff", " ")
    | {"\u2795": "+", "\u00f7": "/", "\u2797": "/"}
)
_COMMAND = re.compile(r"\s*[/!.](?!df?\b|dis|adv)[a-z]+(?=\s)|\s*[/!.](?:roll|r)|\s*roll\b", re.ASCII)
# Chat markup around the whole roll, and the full stop that a phone adds.
_WRAPPING = re.compile(r"^\s*(?:\[\[(?=.*\]\]\s*$)|`+)|(?:`+|(?<!\.)\.)\s*$|\]\]\s*$", re.DOTALL)
_ASIDE = re.compile(r"\[([^\[\]]*)\]|#(.*)|\(([^\W\d_][^()\d%+*/]{2,})\)", re.DOTALL)
_EDGE = re.compile(
    r"(?<![^\W\d])(?:(?P<denied>no|not|without|vs)[\s-]+|with\s+|w/\s*|at\s+)?"
    r"(?P<word>(?:dis)?adv(?:antage)?|dis)(?![\w'-]*[^\W\d])"
)
_SPACED_WORD = re.compile(r"(?<!\S)(?:[^\W\d]+|[^\x00-\x7f\s\d\u2264\u2265]|[\"'])")
_NOTATION_WORD = re.compile(r"[dkhlrxf]+")
_ARITHMETIC = re.compile(r"(?<![^\W\d])(?:(?<!\d)\d*d(?:\d|%|f\b)|[x\u0445]\s*\d)|[-+*/]\s*\d")
_IN_WORDS = re.compile(r"\b(?:(?:plus|minus|times|reroll)\s+\d|(?:keep|drop)\s+(?:the\s+)?(?:\d|highest|lowest))")
_ONLY_AN_INSTRUCTION = re.compile(
    r"(?:(?:take|keep|drop)\s+)?(?:the\s+)?(?:high|low)e(?:r|st)|best|worst|half|halved|twice|doubled?|explod(?:e|ing)"
    r"|(?:plus|minus|times|reroll)\s+\w+|(?:min|max|dc|tn|vs|[-+])\s*\d+"
)


@dataclass(frozen=True, slots=True)
class Typed:
    notation: str
    """As long as the text that was sent, in plain lower case, with all that is not notation blanked out."""
    label: str | None
    edge: KeepMode | None
    edge_position: int


def read_typed(text: str) -> Typed:
    for position, char in enumerate(text):
        if unicodedata.category(char) in ("Cc", "Cs") and char not in "\t\r\n":
            raise NotationError("this is a control character", position)
    plain = "".join(char.lower() if char.isascii() else char for char in text.translate(_PLAIN))
    if command := _COMMAND.match(plain):
        plain = _blank(plain, command.span())
    plain = _blank(plain, *(mark.span() for mark in _WRAPPING.finditer(plain)))
    asides = list(_ASIDE.finditer(plain))
    worded = [aside for aside in asides if not _EDGE.fullmatch(aside[aside.lastindex or 0].strip())]
    labels = [(aside.start(), text[slice(*aside.span(aside.lastindex or 0))]) for aside in worded]
    edges = list(_EDGE.finditer(_blank(plain, *(aside.span() for aside in worded))))
    spans = [match.span() for match in (*asides, *edges)]
    plain = _blank(plain, *spans)

    if (start := _label_start(plain)) is not None:
        if lost := _ARITHMETIC.search(plain, start):
            raise NotationError(
                "dice or arithmetic cannot follow a label; put the label last, or after #", lost.start()
            )
        if spelled := _IN_WORDS.search(plain, start):
            raise NotationError("these words would be only a label; use signs, kh, dl or r", spelled.start())
        labels.append((start, _blank(text, *spans)[start : len(plain.rstrip())]))
        plain = _blank(plain, (start, len(plain)))
    _require_mere_labels(labels, plain, text)
    label = ", ".join(filter(None, (" ".join(words.split()) for _, words in sorted(labels))))
    return Typed(plain, label or None, _edge(edges), edges[0].start() if edges else 0)


def _require_mere_labels(labels: list[tuple[int, str]], notation: str, text: str) -> None:
    for position, words in labels:
        if "d" not in notation and _ARITHMETIC.search(words.lower()):
            raise NotationError("the dice are in a label, so nothing would be rolled", position)
        if text[position] != "#" and _ONLY_AN_INSTRUCTION.fullmatch(words.strip().lower()):
            raise NotationError("these words would be only a label; use notation or dc, or put them after #", position)


def _label_start(plain: str) -> int | None:
    """Where the first word begins that stands apart from the dice and cannot be part of them."""
    for word in _SPACED_WORD.finditer(plain):
        if not _NOTATION_WORD.fullmatch(word[0]):
            before = plain[: word.start()].rstrip()
            # Where dice or a number is due, the word is the fault, and the parser should point at it.
            return word.start() if before and before[-1] not in "+-*/x(" else None
    return None


def _edge(edges: list[re.Match[str]]) -> KeepMode | None:
    if not edges:
        return None
    if len(edges) > 1 or edges[0]["denied"]:
        raise NotationError("say adv or dis once, or not at all", edges[-1].start())
    return "lowest" if edges[0]["word"].startswith("dis") else "highest"


def _blank(text: str, *spans: tuple[int, int]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
