"""The ways in which a player may read a text, any of which could be a quote of a secret."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, islice, pairwise, permutations

import disarm

from campaigns.search.excerpts import plain
from campaigns.search.wording import LIST_MARK, RUN, SHORTEST_SECRET, Wording

_UNSHOWN_MARKUP = re.compile(r"&|\]\(|```|~~~")
_SHOWN_BACKWARDS = re.compile("\u202e([^\u202c\n]*)")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
# Only in such a word is I taken for l, or a digit for a letter.
_ODD_SPELLING = r"[a-z][I01]|[01][a-z]"
_ODDLY_SPELLED = re.compile(rf"\b(?=\w*?(?:{_ODD_SPELLING}))\w+")
_PERHAPS_DISGUISED = re.compile(
    "|".join([r"[^\x00-\x7f]", _UNSHOWN_MARKUP.pattern, LIST_MARK.pattern, _ODD_SPELLING]), LIST_MARK.flags
)


class Readings:
    def __init__(self, text: str) -> None:
        ways = _ways_to_read(text) if _PERHAPS_DISGUISED.search(text) else [text]
        wordings = {each: Wording.of(each) for each in set(ways)}
        self.ways = [wordings[each] for each in ways]
        """One wording for a plain text. For any other, one for each way of reading, always in the same order."""
        self.distinct = list({tuple(each.spelled): each for each in wordings.values()}.values())
        self.stretches = {stretch for each in self.distinct for stretch in each.stretches()}

    def words(self, way: int) -> tuple[str, ...]:
        return tuple(filter(None, self.ways[way % len(self.ways)].spelled))


def stretches_across(arguments: Sequence[Sequence[Readings]]) -> set[str]:
    """Those that run from one text into another, with all of them in order or any two arguments end to end."""
    texts = list(chain(*arguments))
    if len(texts) < 2:
        return set()
    starts = list(accumulate(map(len, arguments), initial=0))
    seams = {(at - 1, at, len(texts)) for at in range(1, len(texts))}
    seams |= {(end - 1, *second) for (_, end), second in permutations(pairwise(starts), 2)}
    ways = range(max(len(text.ways) for text in texts))
    return {
        stretch
        for words in {tuple(text.words(way) for text in texts) for way in ways}
        for before, start, end in seams
        for stretch in _running_on(words[before], chain(*words[start:end][:RUN]))
    }


def _running_on(words: Sequence[str], following: Iterable[str]) -> list[str]:
    """The stretches that begin among these words and end among those that follow."""
    beginnings = [each for each in accumulate(words[:-RUN:-1], lambda tail, word: word + tail) if len(each) < RUN]
    endings = {each[:RUN] for each in accumulate(islice(following, RUN))}
    return [whole[:RUN] for start in beginnings for end in endings if len(whole := start + end) >= SHORTEST_SECRET]


def _ways_to_read(text: str) -> list[str]:
    """As it was typed and as a page shows it, and each of those as it looks to the eye."""
    shown = [text, LIST_MARK.sub("", text), plain(text) if _UNSHOWN_MARKUP.search(text) else text]
    return [*shown, *map(_as_latin, shown), *map(_as_cyrillic, shown)]


def _as_latin(text: str) -> str:
    if not text.isascii():
        text = disarm.strip_obfuscation(_left_to_right(text))
    return _ODDLY_SPELLED.sub(lambda word: disarm.skeleton_key(word[0], digit_policy="tr39"), text)


def _as_cyrillic(text: str) -> str:
    if not _CYRILLIC.search(text):
        return text
    return disarm.normalize_confusables(disarm.strip_format(_left_to_right(text)), target_script="cyrillic")


def _left_to_right(text: str) -> str:
    return _SHOWN_BACKWARDS.sub(lambda run: run[1][::-1], text)
