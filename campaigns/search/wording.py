"""What counts as quoting a secret. Only letters and digits are compared, so spacing and punctuation change nothing."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate, pairwise

from campaigns.search.words import spelling, words

# In letters. Anything shorter than these turns up by chance.
SHORTEST_SECRET, SHORTEST_SENTENCE = 8, 12
FEWEST_WORDS_OF_A_SENTENCE = 4
RUN = 48
"""About eleven English words, which are a quote wherever in a secret they begin."""

_SENTENCE_END = re.compile(r"\n|(?<=[.!?:;…\u0964\u061f])\s|(?<=[.!?][\"'\u201d\u2019*_)])\s|(?<=[\u3002\uff01\uff1f])")
LIST_MARK = re.compile(r"^\s*(?:[-*+>]|\d+[.)])\s+", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Wording:
    """A text as its bare words."""

    words: list[str]
    spelled: list[str]

    @classmethod
    def of(cls, text: str) -> "Wording":
        text = unicodedata.normalize("NFKC", text)
        found = list(words(text))
        return cls([word.form for word in found], [spelling(text[word.start : word.end]) for word in found])

    @property
    def letters(self) -> str:
        return "".join(self.spelled)

    @property
    def edges(self) -> list[int]:
        """Where in `letters` each word begins, and the last one ends."""
        return list(accumulate(map(len, self.spelled), initial=0))

    def within(self, start: int, end: int) -> "Wording":
        """The whole words between two positions in `letters`."""
        kept = [index for index, (left, right) in enumerate(pairwise(self.edges)) if start <= left and right <= end]
        return Wording([self.words[index] for index in kept], [self.spelled[index] for index in kept])

    def stretches(self) -> Iterator[str]:
        """Every stretch that could be one of some secret's `telltales`."""
        letters, edges = self.letters, self.edges
        for index, start in enumerate(edges):
            for end in edges[index + 1 : index + RUN + 1]:
                if end - start >= SHORTEST_SECRET:
                    yield letters[start : min(end, start + RUN)]
                if end - start >= RUN:
                    break


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    wording: Wording
    start: int
    end: int


class Secret:
    def __init__(self, text: str) -> None:
        self.text = text
        self.sentences: list[Sentence] = []
        at = 0
        for sentence in _SENTENCE_END.split(LIST_MARK.sub("", text)):
            wording = Wording.of(sentence)
            if length := len(wording.letters):
                self.sentences.append(Sentence(sentence.strip(), wording, at, at + length))
                at += length
        self.letters = "".join(each.wording.letters for each in self.sentences)

    def telltales(self) -> Iterator[tuple[int, str]]:
        """The stretches that give it away, each with its position: the whole, a sentence, or a long run."""
        letters = self.letters
        starts = [each.start + edge for each in self.sentences for edge in each.wording.edges[:-1]]
        if len(letters) >= (SHORTEST_SECRET if len(starts) > 1 else SHORTEST_SENTENCE):
            yield 0, letters[:RUN]
        for each in self.sentences:
            if each.end - each.start >= SHORTEST_SENTENCE and len(each.wording.words) >= FEWEST_WORDS_OF_A_SENTENCE:
                yield each.start, each.wording.letters[:RUN]
        runs = [start for start in starts if start + RUN <= len(letters)]
        # One more, a little short, takes in the last word.
        runs += [start for start in starts[len(runs) : len(runs) + 1] if runs and len(letters) - start >= RUN * 3 // 4]
        yield from ((start, letters[start : start + RUN]) for start in runs)

    @property
    def wholes(self) -> set[str]:
        """Its letters and each sentence's, which tell it from secrets that are worded much alike."""
        return {self.letters, *(each.wording.letters for each in self.sentences)}

    def is_told_by(self, letters: str) -> bool:
        """Whether these are the letters of one or more of its sentences, in a row and with nothing added."""
        ends = {each.end for each in self.sentences}
        return any(
            self.letters.startswith(letters, each.start) and each.start + len(letters) in ends
            for each in self.sentences
        )


def mark(stretch: str) -> int:
    return int.from_bytes(blake2b(stretch.encode(), digest_size=8).digest(), signed=True)
