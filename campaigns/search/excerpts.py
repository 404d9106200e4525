"""The part of a text that shows why it was found."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from html import unescape

from django.utils.html import strip_tags

from campaigns.markdown import render_markdown
from campaigns.search.words import Word, words

LONGEST = 300
_LEAD = 60
_UNSTOPPED_PARAGRAPH = re.compile(r"(?<=\w)(?=</(p|li)>\n<(p|li)>)")


@dataclass(frozen=True)
class Excerpt:
    pieces: list[tuple[str, bool]]
    """Each with whether it matched."""
    cut: bool

    def __str__(self) -> str:
        return "".join(piece for piece, _ in self.pieces)

    def __bool__(self) -> bool:
        return bool(self.pieces)


def plain(markdown: str) -> str:
    """Without its markup, and punctuated so that its paragraphs can be run together."""
    return unescape(strip_tags(_UNSTOPPED_PARAGRAPH.sub(".", render_markdown(markdown))))


def excerpt(text: str, matched: Callable[[str], bool]) -> Excerpt:
    text = " ".join(text.split())
    every = list(words(text))
    hits = [word for word in every if matched(word.form)]
    start, end = _window(text, every, hits)
    pieces, at = [("…", False)] * (start > 0), start
    for word in hits:
        if start <= word.start and word.end <= end:
            pieces += [(text[at : word.start], False), (text[word.start : word.end], True)]
            at = word.end
    pieces += [(text[at:end], False), ("…" * (end < len(text)), False)]
    return Excerpt([piece for piece in pieces if piece[0]], cut=end - start < len(text))


def _window(text: str, every: list[Word], hits: list[Word]) -> tuple[int, int]:
    """The stretch with the most different matches, cut between words."""
    if len(text) <= LONGEST:
        return 0, len(text)
    starts = [word.start for word in hits]

    def variety(index: int) -> int:
        return len({word.form for word in hits[index : bisect_left(starts, starts[index] + LONGEST - _LEAD)]})

    focus = starts[max(range(len(hits)), key=variety)] if hits else 0
    earliest = min(focus - _LEAD, len(text) - LONGEST)
    start = next((word.start for word in every if word.start >= earliest), 0) if earliest > 0 else 0
    ends = (word.end for word in every if start < word.end <= start + LONGEST)
    return start, len(text) if len(text) <= start + LONGEST else max(ends, default=start + LONGEST)
