"""The ways in which a player may read a text, any of which could be a quote of a secret."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise, permutations, product

import disarm

from campaigns.search.excerpts import plain
from campaigns.search.wording import LIST_MARK, RUN, SHORTEST_SECRET, Wording

_UNSHOWN_MARKUP = re.compile(r"&|\]\(|```|~~~")
_SHOWN_BACKWARDS = re.compile("\u202e([^\u202c\n]*)")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
# Only in such a word is I taken for l, or a digit for a letter.
_ODDLY_SPELLED = re.compile(r"\b(?=\w*?(?:[a-z][I01]|[01][a-z]))\w+")


def readings_of(text: str) -> list[Wording]:
    readings = map(Wording.of, dict.fromkeys(_ways_to_read(text)))
    return list({tuple(each.spelled): each for each in readings}.values())


def stretches_of(text: str) -> set[str]:
    return {stretch for reading in readings_of(text) for stretch in reading.stretches()}


def stretches_across(arguments: Sequence[Sequence[str]]) -> set[str]:
    """Those that run from one text into another, with all of them in order or any two arguments end to end."""
    if sum(map(len, arguments)) < 2:
        return set()
    found = set[str]()
    for read_one_way in set(zip(*map(_ways_to_read, chain(*arguments)), strict=True)):
        in_order = [list(filter(None, Wording.of(text).spelled)) for text in read_one_way]
        for at, words in enumerate(in_order, 1):
            found.update(_running_on(words, chain(*in_order[at : at + RUN])))
        spans = pairwise(accumulate(map(len, arguments), initial=0))
        for first, second in permutations((in_order[start:end] for start, end in spans), 2):
            found.update(_running_on(first[-1], chain(*second[:RUN])))
    return found


def _running_on(words: list[str], following: Iterable[str]) -> Iterator[str]:
    """The stretches that begin among these words and end among those that follow."""
    beginnings = [each for each in accumulate(words[:-RUN:-1], lambda tail, word: word + tail) if len(each) < RUN]
    endings = {each[:RUN] for each in accumulate(islice(following, RUN))}
    stretches = ((beginning + ending)[:RUN] for beginning, ending in product(beginnings, endings))
    return (each for each in stretches if len(each) >= SHORTEST_SECRET)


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
