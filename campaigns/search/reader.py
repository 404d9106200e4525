"""The index as one caller may search it."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum

from campaigns.search.criteria import AnyOf, Scope
from campaigns.search.engines import engine
from campaigns.search.passages import NAME_MARK, ids_within
from campaigns.search.terms import Term

_HAS_A_NAME = AnyOf([Term(NAME_MARK)], ["name"])


class Part(StrEnum):
    """Where in a passage a word may be, the weakest first. The text is its body and, for a referee, its secret."""

    PLACE = "place"
    TEXT = "text"
    NAME = "name"


class Reader:
    def __init__(self, campaign_id: int, *, sees_secrets: bool = False, known_as: Collection[str] = ()) -> None:
        self._scope = Scope(ids_within(campaign_id), sees_secrets, known_as)
        text = ["body", "secret"] if sees_secrets else ["body"]
        self._columns = {Part.PLACE: ["place"], Part.TEXT: text, Part.NAME: ["name"]}
        self._anywhere = ["place", *text, "name"]

    def matching(self, part: Part, terms: Sequence[Term], *also: Sequence[Term], limit: int) -> list[int]:
        """The highest ids with one of these terms in this part and, in any part, one from each group in `also`."""
        conditions = [AnyOf(terms, self._columns[part]), *(AnyOf(group, self._anywhere) for group in also)]
        return engine.matching(self._scope, conditions + [_HAS_A_NAME] * (part is Part.NAME), limit)

    def having_all(self, terms: Sequence[Term], *, in_name: bool = False, limit: int) -> list[int]:
        conditions = [AnyOf([term], self._columns[Part.NAME] if in_name else self._anywhere) for term in terms]
        return engine.matching(self._scope, conditions + [_HAS_A_NAME] * in_name, limit)

    def highlighter(self, terms: Sequence[Term], passages: Sequence[int]) -> Callable[[str], bool]:
        """Tells whether a word of these passages is one that the terms found."""
        whole = [term for term in terms if not term.prefix]
        forms = engine.matched_words(AnyOf(whole, self._anywhere), passages) if whole and passages else set()
        # For a beginning, the engine would gather all of its matches afresh for each passage.
        beginnings = tuple(word for term in terms if term.prefix for word in term.text.split())
        return lambda form: form in forms or form.startswith(beginnings)


def is_public(campaign_id: int, phrase: str) -> bool:
    """Whether the whole table can read these indexed words somewhere, in this order."""
    return any(Reader(campaign_id).matching(part, [Term(phrase)], limit=1) for part in (Part.TEXT, Part.NAME))
