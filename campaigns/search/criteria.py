"""What is asked of either engine."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaigns.search.terms import Term


@dataclass(frozen=True, slots=True)
class AnyOf:
    """That a passage has one of these terms in one of these columns."""

    terms: Sequence[Term]
    columns: Sequence[str]


@dataclass(frozen=True, slots=True)
class Scope:
    """The passages that a caller may find."""

    ids: range
    sees_secrets: bool
    known_as: Collection[str]
